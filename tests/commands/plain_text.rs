//! Names stay text in the terminal, in CSV and in Markdown, wherever they come from.

use crate::{DUEL, Desk, edited};

/// Commands that print the ogre's id or name, once it is renamed in `p.yaml`.
const REPORTS: [&str; 7] = [
    "run p.yaml --seed 1",
    "run p.yaml --seed 1 --format markdown",
    "run p.yaml --seed 1 --format jsonl",
    "sim p.yaml --runs 5",
    "sim p.yaml --runs 5 --json",
    "sweep p.yaml --runs 5 --csv",
    "explain p.yaml --formula ai --actor hero",
];

#[track_caller]
fn assert_no_controls(desk: &Desk, line: &str, status: i32) {
    let printed = desk.run(line, status);
    let obeyed = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
    let all = printed.out + &printed.err;
    assert!(!all.contains(obeyed), "{line}: {all:?}");
}

#[test]
fn control_characters_in_a_pack() {
    let desk = Desk::new();
    desk.write("p.yaml", DUEL.replace("ogre", r#""o\e[2J\a\r\x9b\x7f\u202e""#));
    REPORTS.iter().for_each(|line| assert_no_controls(&desk, line, 0));
    desk.write("p.yaml", edited(DUEL, "id: ogre", r#"id: ogre, "\e[2J": 1, tags: "\e[2J""#));
    assert_no_controls(&desk, "check p.yaml", 1);
}

#[test]
fn control_characters_in_a_replay() {
    let desk = Desk::new();
    let log = desk.out("run duel.yaml --seed 1 --format jsonl");
    for key in ["name", "description", "detail", "type", "verb", "actorId", "by", "encounter"] {
        let key = format!("\"{key}\":\"");
        desk.write("r.jsonl", log.replace(&key, &format!(r"{key}\u001b[2J\u009b\u007f")));
        for options in ["--verify", "--json", "--format text", "--format jsonl", "--with duel.yaml"]
        {
            let line = format!("replay r.jsonl {options}");
            let status = desk.command(&line).output().unwrap().status.code().unwrap();
            assert!(status <= 1, "{line}");
            assert_no_controls(&desk, &line, status);
        }
    }
}

#[test]
fn control_characters_in_arguments() {
    let desk = Desk::new();
    for (line, status) in [
        ("check X", 1),
        ("check X --json", 1),
        ("replay X", 1),
        ("new missing/X", 1),
        ("run duel.yaml X", 1),
        ("run duel.yaml --set X.hp=1", 1),
        ("find duel.yaml --event flight:X", 1),
        ("explain duel.yaml --formula flee --actor X", 1),
        ("run duel.yaml --seed X", 2),
        ("X", 2),
    ] {
        assert_no_controls(&desk, &line.replace('X', "a\u{1b}[2J\u{7}\u{9b}"), status);
    }
}

#[test]
fn a_name_is_never_a_formula_in_csv() {
    let desk = Desk::new();
    for name in ["=1+1", "+a", "-a", "@SUM(A1)", "=a,\"b\""] {
        let pack = format!(
            "name: ogre\nformulas: {{ damage: {{ ogre: 3 }} }}\n{DUEL}    expect: {{ ticks: [0, 99] }}"
        );
        desk.write(
            "p.yaml",
            pack.replace("id: duel", "id: ogre").replace("ogre", &format!("'{name}'")),
        );
        for line in [
            "sim p.yaml --runs 5".into(),
            "sweep p.yaml --runs 5".into(),
            "test p.yaml --runs 5".into(),
            format!("sweep p.yaml --runs 5 '--vary={name}.will=1..2'"),
            format!("explain p.yaml --formula damage --actor hero '--target={name}'"),
        ] {
            let table = desk.out(&format!("{line} --csv"));
            let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
            let rows: Vec<_> = rows.into_records().map(Result::unwrap).collect();
            let mut named = rows.iter().flatten().filter(|cell| cell.contains(name)).peekable();
            assert!(named.peek().is_some(), "{line}");
            assert!(named.all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{line}: {table}");
        }
    }
}

#[test]
fn a_name_is_never_markup_in_markdown() {
    let desk = Desk::new();
    for (name, escaped) in [
        ("<b>x", "&lt;b>x"),
        ("[a](b)", r"\[a\](b)"),
        ("*a* | `b`", r"\*a\* \| \`b\`"),
        ("# a", r"\# a"),
        ("> a", r"\> a"),
        ("1. a", r"1\. a"),
        ("www.a.example", r"www\.a.example"),
    ] {
        desk.write("p.yaml", edited(DUEL, "id: ogre", &format!("id: ogre, name: '{name}'")));
        let page = desk.run("run p.yaml --seed 1 --format markdown", 0);
        page.says(&format!("\n- {escaped} ")).says(&format!("\n| {escaped} |"));
    }
}

#[test]
fn a_placeholder_in_a_name_is_not_expanded() {
    let pack = edited(DUEL, "id: ogre", "id: ogre, name: '{target} {name}', tags: [big], maxHp: 1");
    let pack = format!("packFlavor: {{ big: ['{{name}} topples'] }}\n{pack}");
    Desk::new()
        .write("p.yaml", pack)
        .run("run p.yaml --seed 1", 0)
        .says("! {target} {name} topples\n");
}
