//! Keeps the manual true.

use super::{Desk, edited, number};
use clap::CommandFactory;
use shieldwall::internal::Cli;
use shieldwall::internal::Constant;
use shieldwall::internal::Happening;
use std::fs;
use std::path::{Path, PathBuf};

const DUNGEON: &str = "crawl/dungeon.yaml";
const BESTIARY: &str = "crawl/bestiary.csv";

fn page(name: &str) -> String {
    fs::read_to_string(format!("docs/{name}.md")).unwrap()
}

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Runs a shown command. One that opens the sandbox can only be asked whether it gets that far.
fn try_out(desk: &Desk, shown: &str) {
    let Some(line) = shown.trim().strip_prefix("shieldwall ") else { return };
    let (line, file) =
        line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
    if line.starts_with("play") || line == "replay fight.jsonl" {
        return assert!(desk.run(line, 1).err.contains("needs a terminal"), "{line}");
    }
    let is_batch = ["sim", "compare", "sweep", "tune", "review", "roster"]
        .iter()
        .any(|batch| line.starts_with(batch));
    let printed = desk.out(&format!("{line}{}", if is_batch { " --runs 200" } else { "" }));
    file.into_iter().for_each(|file| _ = desk.write(file, &printed));
}

/// Does as the reader is told: runs each command, and puts each shown line in its file.
fn walk_through(desk: &Desk) {
    const BRIDGE: &str = "      - { party: heroes, zone: span }\n";
    for block in page("walkthrough").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("csv", row) => _ = desk.write(BESTIARY, desk.read(BESTIARY) + row),
            ("yaml", line) => {
                let lines = format!("{BRIDGE}      {line}");
                desk.write(DUNGEON, edited(&desk.read(DUNGEON), BRIDGE, &lines));
            }
            (_, lines) => lines.lines().for_each(|line| match line.split(' ').nth(1) {
                Some("test" | "report") => try_out(desk, &format!("{line} --runs 200")),
                _ => try_out(desk, line),
            }),
        }
    }
}

#[test]
fn the_walk_through_ends_with_a_tuned_dungeon_and_every_command_shown_works() {
    let desk = Desk::new();
    walk_through(&desk);
    let tuned = desk.json(&format!("sim {DUNGEON} barrow --runs 500"));
    assert!((60.0..80.0).contains(&number(&tuned["rates"]["victory"]["percent"])));
    assert!(desk.read("barrow.html").contains("Bridge Troll"));

    for text in ["commands", "replays"].map(page) {
        blocks(&text, "sh").flat_map(str::lines).for_each(|line| try_out(&desk, line));
    }
    for command in Cli::command().get_subcommands() {
        assert!(page("commands").contains(&format!("`{}", command.get_name())), "{command}");
        command
            .get_after_help()
            .expect("examples")
            .to_string()
            .lines()
            .for_each(|line| try_out(&desk, line));
    }
}

#[test]
fn the_packs_in_the_manual_are_clean_and_every_key_is_named() {
    fn keys(schema: &serde_json::Value, found: &mut Vec<String>) {
        found.extend(
            schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()),
        );
        // The keys under `rules` are listed by the command of that name.
        let inner = schema["properties"].as_object().into_iter().flatten();
        let inner = inner.filter(|&(key, _)| key != "rules").map(|(_, schema)| schema);
        inner.chain(schema.get("items")).for_each(|schema| keys(schema, found));
    }

    let (desk, text) = (Desk::new(), page("packs"));
    desk.write("shown.yaml", blocks(&text, "yaml").next().unwrap());
    assert_eq!(desk.run("test shown.yaml --runs 1000", 0).err, "");
    desk.write("recipe.yaml", blocks(&page("recipes"), "yaml").next().unwrap());
    assert_eq!(desk.run("test recipe.yaml --runs 1000", 0).err, "");
    let mut all = Vec::new();
    keys(&shieldwall::internal::schema(), &mut all);
    let text = text + &page("rules") + &page("replays") + &page("content");
    all.iter().for_each(|key| assert!(text.contains(key), "{key}"));
}

#[test]
fn the_manual_lists_every_key_and_event() {
    let table = shieldwall::internal::key_table();
    assert!(page("sandbox").ends_with(&table), "docs/sandbox.md should end with:\n{table}");
    let text = page("replays") + &page("packs");
    Happening::all().for_each(|happening| {
        assert!(text.contains(&format!("`{}`", happening.name())), "{happening:?}")
    });
}

/// Set `UPDATE_MANUAL` to write the tables anew.
#[test]
fn the_page_of_numbers_is_their_declaration() {
    let mut sections = indexmap::IndexMap::<_, String>::new();
    for number in
        Constant::all().filter(|number| number.default() != 0 || !number.name().contains(".bias."))
    {
        let parts: Vec<_> = number.name().split('.').collect();
        let heading = parts[..if parts[0] == "ai" && parts.len() > 2 { 2 } else { 1 }].join(".");
        *sections.entry(heading).or_default() +=
            &format!("| `{number}` | {} | {} |\n", number.default(), number.meaning());
    }
    let written = page("numbers");
    let mut text = written.split("\n## ").next().unwrap().to_owned();
    for (heading, rows) in sections {
        text += &format!("\n## {heading}\n\n| Name | Default | Meaning |\n|---|--:|---|\n{rows}");
    }
    match std::env::var_os("UPDATE_MANUAL") {
        Some(_) => fs::write("docs/numbers.md", text).unwrap(),
        None => assert_eq!(written, text),
    }
}

#[test]
fn every_link_leads_somewhere() {
    for file in files(Path::new("docs")).into_iter().chain(["README.md".into()]) {
        for link in fs::read_to_string(&file)
            .unwrap()
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
        {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { file.clone() } else { file.with_file_name(path) };
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace(['.', ','], "")
                        == anchor
            };
            let is_there = || {
                anchor.is_empty() || fs::read_to_string(&target).unwrap().lines().any(is_heading)
            };
            // The package leaves the pictures out.
            let is_picture = path.ends_with(".png") && !Path::new("screenshots").exists();
            assert!(is_picture || (target.exists() && is_there()), "{}: {link}", file.display());
        }
    }
}

#[test]
fn a_module_uses_only_those_above_it_in_the_architecture() {
    let text = page("architecture");
    let modules: Vec<_> = text
        .split("##")
        .next()
        .unwrap()
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    assert!(modules.len() >= 12, "the table of modules was not found");
    for (rank, module) in modules.iter().enumerate() {
        let path = Path::new("src").join(module);
        for file in if path.is_dir() { files(&path) } else { vec![path.with_extension("rs")] } {
            let source = fs::read_to_string(&file).unwrap();
            for below in &modules[rank + 1..] {
                assert!(
                    !source.contains(&format!("crate::{below}")),
                    "{} uses {below}",
                    file.display()
                );
            }
        }
    }
}
