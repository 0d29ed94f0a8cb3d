//! Plays a `.cases` file. A case starts with `== its title`, and what stands before the first is
//! common to all. One titled like a recipe of the cookbook includes that recipe, from the page.
//!
//! | Set-up | |
//! |---|---|
//! | `cast …`, `map …` | As for `harness::pack`. Turns go in the order listed until it is settled anew. |
//! | `ability ID KEYS`, `status ID KEYS`, `pack YAML` | The rest of the pack. |
//! | `x EFFECTS` | Short for the ability `x`, aimed at an enemy. |
//! | `play ID` | The encounter or campaign, if it is not the cast's. |
//!
//! | Step | Gives |
//! |---|---|
//! | `start -> …` | The events before the first action. |
//! | `a use x b [hit+ d6=4] -> …` | The events up to the next choice, with exactly these rolls. The others wait until it is a's turn. Kinds not in `ALWAYS` count only if they are mentioned. |
//! | `a use x b !! …`, `a chooses !! …` | A part of the fault's message. |
//! | `stage -> …` | The events with which the next stage opens. |
//! | `a is -> hp 3, GUARDED` | Facts that hold. `no X` is one that does not. |
//! | `a may x -> …` | The actions of that kind, or the refusal. |
//! | `a chooses -> …` | What the AI does. |
//! | `a favours x` | That the AI uses it in most fights. |

use crate::ai::{self, Player, Stop};
use crate::campaign::Run;
use crate::engine::{ActError, Event, Fight};
use crate::model::{Action, At, Choice};
use crate::pack::Pack;
use crate::tests::harness::{self, Bout};
use indexmap::IndexMap;
use std::path::Path;
use std::{fs, panic};

const ALWAYS: &str =
    "damage healed revived applied resisted removed fired arrived said moved escaped defeated";

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

/// The YAML under each heading of the cookbook.
pub fn recipes() -> IndexMap<String, String> {
    let recipe = |section: &str| {
        let yaml = section.split_once("```yaml\n").and_then(|(_, rest)| rest.split_once("```"));
        (section.lines().next().unwrap().to_owned(), yaml.expect("a recipe").0.to_owned())
    };
    read("docs/cookbook.md").split("\n### ").skip(1).map(recipe).collect()
}

/// Returns the titles of the cases.
pub fn play_all(name: &str) -> Vec<String> {
    let text = read(&format!("src/tests/content/{name}.cases"));
    let recipes = if name == "cookbook" { recipes() } else { IndexMap::new() };
    let mut cases = text.split("\n== ");
    let common = cases.next().unwrap();
    let (mut titles, mut failed) = (Vec::new(), Vec::new());
    for (title, own) in cases.map(|case| case.split_once('\n').unwrap()) {
        let lines = common.lines().chain(own.lines());
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with('#')));
        if panic::catch_unwind(|| play(&lines, recipes.get(title))).is_err() {
            eprintln!("in the case: {title}\n");
            failed.push(title);
        }
        titles.push(title.to_owned());
    }
    assert!(failed.is_empty(), "{failed:#?}");
    titles
}

fn play(lines: &[&str], recipe: Option<&String>) {
    let (mut cast, mut map, mut id, mut rules) = ("", harness::MAP, "e", String::new());
    let (mut abilities, mut statuses, mut steps) = (IndexMap::new(), IndexMap::new(), Vec::new());
    for &line in lines {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (name, keys) = rest.split_once(' ').unwrap_or((rest, ""));
        match word {
            "cast" => cast = rest,
            "map" => map = rest,
            "play" => id = rest,
            "pack" => rules += &format!("{rest}\n"),
            "x" => _ = abilities.insert("x", format!("target: enemy, effects: [{rest}]")),
            "ability" => _ = abilities.insert(name, keys.to_owned()),
            "status" => _ = statuses.insert(name, keys.to_owned()),
            _ => steps.push(line),
        }
    }
    for (key, items) in [("abilities", abilities), ("statuses", statuses)] {
        let items =
            Vec::from_iter(items.iter().map(|(id, keys)| format!("{{ id: {id}, {keys} }}")));
        rules += &format!("{key}: [{}]\n", items.join(", "));
    }
    let pack = load(&harness::pack(&rules, map, cast), recipe);
    let mut run = Run::new(pack.campaign(Some(id)).unwrap().into(), 0);
    let unopened = run.fight.clone();
    let mut bout = open(&mut run);
    assert!(!steps.is_empty(), "a case with no steps");
    for step in steps {
        take(step, &mut bout, &mut run, &unopened);
    }
}

fn load(yaml: &str, recipe: Option<&String>) -> Pack {
    let Some(recipe) = recipe else {
        return Pack::from_yaml(yaml, "case.yaml").unwrap_or_else(|error| panic!("{error}"));
    };
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("case.yaml");
    fs::write(folder.path().join("recipe.yaml"), recipe).unwrap();
    fs::write(&root, format!("include: [recipe.yaml]\n{yaml}")).unwrap();
    let pack = Pack::open(root).unwrap_or_else(|error| panic!("{error}"));
    let mut warnings = pack.warnings().iter().map(ToString::to_string);
    assert_eq!(warnings.find(|warning| warning.contains("recipe.yaml")), None);
    pack
}

fn open(run: &mut Run) -> Bout {
    let listed = Vec::from_iter(run.fight.scene().encounter().everyone());
    let listed = listed.into_iter().filter(|who| run.fight.order().contains(who));
    run.fight.adopt_order(&Vec::from_iter(listed));
    let mut events = Vec::new();
    run.open(&mut events).unwrap();
    Bout { fight: run.fight.clone(), events }
}

fn take(step: &str, bout: &mut Bout, run: &mut Run, unopened: &Fight) {
    if let Some((turn, part)) = step.split_once(" !! ") {
        let (id, words) = turn.split_once(' ').unwrap();
        if words == "chooses" {
            let who = bout.until(id).who(id);
            let fault = ai::choose(bout.scene(), who).expect_err(step);
            return assert!(fault.to_string().contains(part), "{step}: {fault}");
        }
        let (action, before) = (bout.until(id).action(words), bout.fight.clone());
        let Err(ActError::Fault(fault)) = bout.fight.act(action) else {
            panic!("{step}: no fault")
        };
        assert!(fault.to_string().contains(part), "{step}: {fault}");
        return assert!(bout.fight == before, "{step}: the fight has changed");
    }
    let (deed, expected) =
        step.split_once(" ->").map_or((step, None), |(a, b)| (a, Some(b.trim())));
    let (deed, rolls) = deed.split_once(" [").unwrap_or((deed, ""));
    let told = |bout: &Bout| {
        let kinds =
            expected.unwrap_or("").split(',').filter_map(|one| one.split_whitespace().next());
        let all = bout.told(&Vec::from_iter(kinds.chain([ALWAYS, "end"])).join(" "));
        Vec::from_iter(all.split(", ").filter(|&one| one != "end of tick")).join(", ")
    };
    let got = match Vec::from_iter(deed.split(' '))[..] {
        ["start"] => told(bout),
        ["stage"] => {
            run.fight = bout.fight.clone();
            assert!(run.is_between_stages(), "no stage follows");
            run.advance();
            *bout = open(run);
            told(bout)
        }
        ["outcome"] => {
            run.fight = bout.fight.clone();
            run.outcome().map_or("none".into(), |outcome| outcome.to_string())
        }
        [id, "is"] => {
            let facts = facts(bout, id);
            let holds = |fact: &str| match fact.strip_prefix("no ") {
                Some(word) => !facts.iter().any(|own| own.starts_with(word)),
                None => facts.iter().any(|own| own == fact),
            };
            return assert!(expected.unwrap().split(", ").all(holds), "{step}: {facts:?}");
        }
        [id, "may", kind] => {
            let fight = &bout.until(id).fight;
            let is_meant = |&choice: &Choice| match choice {
                Choice::Plain(verb) => verb.to_string() == kind,
                Choice::Ability(ability) => fight.scene().content()[ability].id == kind,
            };
            let choice = fight.choices().find(is_meant);
            match choice.map(|choice| fight.options(choice)) {
                Some(Ok(all)) => Vec::from_iter(all.iter().map(|&one| words(bout, one))).join(", "),
                Some(Err(refusal)) => refusal.to_string(),
                None => "not its own".into(),
            }
        }
        [id, "chooses"] => {
            let action = bout.until(id).choice(id);
            words(bout, action)
        }
        [id, "favours", ability] => {
            let uses = (0..20).filter(|&seed| is_used(bout, unopened, seed, id, ability)).count();
            return assert!(uses > 10, "{step}: only in {uses} of 20 fights");
        }
        _ => told(bout.play(deed, rolls.trim_end_matches(']'))),
    };
    assert_eq!(got, expected.unwrap_or(&got), "{deed}");
}

fn is_used(bout: &Bout, unopened: &Fight, seed: u64, id: &str, ability: &str) -> bool {
    let (mut fight, mut events) = (unopened.clone(), Vec::<Event<()>>::new());
    fight.restart(unopened, seed);
    ai::play_out(&mut fight, Player::AI, &mut events, &Stop::default()).unwrap();
    events.iter().any(|event| {
        matches!(*event, Event::Action { actor, action: Action::Use { ability: used, .. }, .. }
            if bout.id(actor) == id && bout.scene().content()[used].id == ability)
    })
}

/// An action as `Bout::action` reads it.
fn words(bout: &Bout, action: Action) -> String {
    let scene = bout.scene();
    let ability = action.ability().map(|ability| scene.content()[ability].id.as_str());
    let aim = match action {
        Action::Move { to } | Action::Disengage { to } | Action::Use { at: At::Zone(to), .. } => {
            Some(scene.zone(to).id.as_str())
        }
        _ => action.target().map(|who| bout.id(who)),
    };
    let verb = action.verb().to_string();
    Vec::from_iter([Some(verb.as_str()), ability, aim].into_iter().flatten()).join(" ")
}

fn facts(bout: &Bout, id: &str) -> Vec<String> {
    let (scene, who, own) = (bout.scene(), bout.who(id), &bout[id]);
    let mut facts = vec![
        format!("hp {}", own.hp),
        format!("morale {}", own.morale),
        format!("vigor {}", own.stats.vigor),
        format!("in {}", scene.zone(own.zone).id),
        format!("side {}", scene.encounter().sides[own.side.index()]),
        format!("{:?}", own.presence).to_lowercase(),
    ];
    facts.extend(bout.states(id).split(' ').map(String::from));
    for (resource, amount) in scene.holdings(who) {
        facts.push(format!("{} {amount}", scene.rules().resources[resource.index()].name));
    }
    for (status, held) in scene.statuses(who) {
        let turns = held.turns.map_or(String::new(), |turns| format!(" for {turns}"));
        facts.push(format!("{} {}{turns}", scene.content()[status].id, held.stacks));
    }
    facts
}
