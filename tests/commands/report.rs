//! `report`: one page, which holds the review's figures and is safe to open.

use super::{DUEL, Desk, edited, items, number};
use serde_json::Value;

/// Every text that a pack can give, each with markup.
const MARKUP: &str = r#"
name: &evil "</script><xss a='b'>\"&<!--"
description: *evil
extraStats: { "<xss>": 1 }
statuses: [{ id: "<xss>s", name: *evil, description: *evil, duration: 2, threat: 1 }]
abilities:
  - { id: "<xss>a", name: *evil, description: *evil, target: enemy, effects: [{ say: *evil }, { apply: "<xss>s" }, { damage: 4 }] }
  - { id: "<xss>idle", name: *evil, target: fallen, effects: [{ revive: 1 }] }
entities:
  - { id: "<xss>h", name: *evil, tags: [player, "<xss>"], abilities: ["<xss>a", "<xss>idle"], tactics: [{ do: "<xss>a" }] }
  - { id: "<xss>o", name: *evil, side: "<xss>" }
encounters:
  - id: "<xss>e"
    name: *evil
    description: *evil
    zones: [{ id: "<xss>z", name: *evil, threat: 1 }]
    combatants: [{ entity: "<xss>h", zone: "<xss>z" }, { entity: "<xss>o", zone: "<xss>z" }, { entity: "<xss>o", zone: "<xss>z", arrives: 9 }]
    defeat: { "<xss>": tick > 12 }
campaigns: [{ id: "<xss>c", name: *evil, description: *evil, stages: [{ fight: "<xss>e" }, { rest: [{ heal: 5 }] }] }]
"#;

fn page(desk: &Desk, arguments: &str) -> String {
    desk.run(&format!("report {arguments} --output page.html"), 0).says("Wrote page.html");
    desk.read("page.html")
}

/// What the page's script reads, for each story.
fn stories(html: &str) -> Vec<Value> {
    let scripts = html.split(r#"<script type="application/json">"#).skip(1);
    scripts
        .map(|rest| serde_json::from_str(rest.split("</script>").next().unwrap()).unwrap())
        .collect()
}

#[test]
fn a_page_has_the_reviews_findings_first_and_needs_no_network() {
    let desk = Desk::new();
    desk.write("slow.yaml", edited(DUEL, "id: duel", "id: duel\n    tickLimit: 2"));
    let (html, review) =
        (page(&desk, "slow.yaml --runs 200"), desk.json("review slow.yaml --runs 200"));
    let finding = review["encounters"][0]["findings"][0]["text"].as_str().unwrap();
    let places = [finding, "<h3>Map", "<h3>Players", "<h3>A typical loss", "<h3>Cast"]
        .map(|part| html.find(part).expect(part));
    assert!(places.is_sorted(), "{places:?}");
    for outside in ["://", "src=", "url(", "@import", "<link"] {
        assert!(!html.contains(outside), "{outside}");
    }
    assert_eq!(page(&desk, "slow.yaml --runs 200 --threads 1"), html);
}

#[test]
fn the_stories_are_the_reviews_typical_runs_with_their_breakdowns() {
    let desk = Desk::new();
    let (html, review) =
        (page(&desk, "benchmark.yaml --runs 50"), desk.json("review benchmark.yaml --runs 50"));
    let stories = stories(&html);
    assert_eq!(stories.len(), 2);
    for (story, key) in stories.iter().zip(["typicalWin", "typicalLoss"]) {
        let events =
            desk.events(&format!("benchmark.yaml --seed {}", review["encounters"][0][key]["seed"]));
        let actions = events.iter().filter(|event| event["type"] == "action").count();
        assert_eq!(items(&story["steps"]).len(), actions + 1);
        let end = items(&story["steps"]).last().unwrap();
        let looks = items(&end["cast"]).iter().map(|look| &story["looks"][number(look) as usize]);
        let standing: Vec<_> =
            looks.filter(|look| look["out"] == false).map(|look| &look["hp"][0]).collect();
        assert_eq!(
            standing,
            Vec::from_iter(
                items(&events.last().unwrap()["combatants"]).iter().map(|own| &own["hp"])
            )
        );
        assert!(
            items(&story["rows"]).iter().any(|row| row[0] == "total" && row[1] == "hit chance")
        );
    }
}

#[test]
fn a_campaign_has_its_stages_and_its_content_in_words() {
    let desk = Desk::new();
    let content = "
statuses: [{ id: dazed, description: Seeing stars., duration: 1, forbids: [guard] }]
abilities: [{ id: thump, target: enemy, effects: [{ damage: 2d4 }, { apply: dazed }] }]
campaigns: [{ id: day, stages: [{ fight: duel }, { rest: [{ heal: 9 }] }, { fight: duel }] }]";
    desk.write(
        "day.yaml",
        edited(DUEL, "tags: [player]", "tags: [player], maxHp: 90, abilities: [thump]") + content,
    );
    let html = page(&desk, "day.yaml day --runs 20");
    for part in ["<h3>Stages", "<dt>Thump</dt>", "2d4", "<dt>Dazed</dt>", "Seeing stars."] {
        assert!(html.contains(part), "{part}");
    }
    assert_eq!(items(&stories(&html)[0]["steps"]).last().unwrap()["board"], 2);
}

#[test]
fn a_long_story_skips_to_its_end() {
    let desk = Desk::new();
    let long = edited(DUEL, "id: duel", "id: duel\n    tickLimit: 300");
    desk.write(
        "long.yaml",
        format!("{long}formulas: {{ hitChance: 5 }}\neveryone: {{ resist: {{ attack: 100 }} }}"),
    );
    let story = &stories(&page(&desk, "long.yaml --runs 1"))[0];
    assert_eq!(items(&story["steps"]).len(), 501);
    assert!(
        story["steps"][500]["lines"][0]["text"]
            .as_str()
            .unwrap()
            .ends_with("It ends in stalemate.")
    );
}

#[test]
fn names_and_descriptions_stay_text() {
    let desk = Desk::new();
    desk.write("new.yaml", MARKUP).write("old.yaml", edited(MARKUP, "tick > 12", "tick > 11"));
    let html = page(&desk, "new.yaml --with old.yaml --runs 50");
    assert!(html.contains("&lt;xss") && !html.contains("<xss"));
    assert_eq!(html.matches("</script>").count(), stories(&html).len() + 1);
    assert_eq!(stories(&html)[0]["looks"][0]["name"], "</script><xss a='b'>\"&<!--");
}

#[test]
fn with_an_older_pack_it_says_what_changed_and_what_that_did() {
    let desk = Desk::new();
    desk.write("new.yaml", edited(DUEL, "{ id: ogre }", "{ id: ogre, maxHp: 40 }"));
    let html = page(&desk, "new.yaml --with duel.yaml --runs 400");
    let compared = desk.json("compare duel.yaml --with new.yaml --runs 400");
    let change = number(&compared["victoryDifference"]);
    let [hp_lost, ticks] = ["hpLostDifference", "ticksDifference"]
        .map(|key| format!("<td>{:+.1} ", number(&compared[key]["mean"])));
    for part in [
        "Changes since duel.yaml",
        "ogre.maxHp unset → 40",
        "<small>harder</small>",
        &format!("<td>{change:+.1} "),
        &hp_lost,
        &ticks,
    ] {
        assert!(html.contains(part), "{part}");
    }
    assert!(
        page(&desk, "duel.yaml --with duel.yaml --runs 20").contains("<small>unchanged</small>")
    );
}

#[test]
fn only_a_report_is_ever_written_over() {
    let desk = Desk::new();
    desk.write("mine.html", "<!doctype html><p>Mine");
    for (file, kept) in [("duel.yaml", DUEL), ("mine.html", "<!doctype html><p>Mine")] {
        desk.run(&format!("report duel.yaml --output {file}"), 1).says("is not a report");
        assert_eq!(desk.read(file), kept);
    }
    desk.run("report duel.yaml --output .", 1).says("is not a file");
    desk.run("report duel.yaml --output nowhere/page.html", 1).says("there is no folder nowhere");
    let earlier = page(&desk, "duel.yaml --runs 10");
    desk.run("report missing.yaml --output page.html", 1);
    assert_eq!(desk.read("page.html"), earlier);
    assert_ne!(page(&desk, "duel.yaml --runs 20"), earlier);
}

#[test]
fn a_ban_binds_the_figures_and_the_stories_and_is_named() {
    let desk = Desk::new();
    let html = page(&desk, "duel.yaml --ban attack --runs 20 --quick");
    assert!(html.contains("With these forbidden: attack") && html.contains("A quick review"));
    assert!(!html.contains("shieldwall play"));
    // Nobody else can hurt the ogre.
    for story in stories(&html) {
        let mut ogre =
            items(&story["looks"]).iter().filter(|look| look["party"] == false).peekable();
        assert!(ogre.peek().is_some() && ogre.all(|look| look["hp"][0] == 20));
    }
    assert!(!stories(&html).is_empty());
}

#[test]
fn each_row_of_content_has_its_own_name() {
    let desk = Desk::new();
    let idle = "[player], triggers: [{ when: turn-end, effects: [{ say: Hm }] }]";
    let thorns = "id: ogre, triggers: [{ when: struck, effects: [{ damage: 1, to: other }] }]";
    desk.write("p.yaml", edited(&edited(DUEL, "[player]", idle), "id: ogre", thorns));
    let review = desk.json("review p.yaml --runs 20 --quick");
    let [hidden, shown] =
        [0, 1].map(|row| review["encounters"][0]["usage"][row]["name"].as_str().unwrap());
    let html = page(&desk, "p.yaml --runs 20 --quick");
    let table = html.split("<h3>Content").nth(1).unwrap().split("</table>").next().unwrap();
    assert!(hidden != shown && table.contains(shown), "{table}");
}
