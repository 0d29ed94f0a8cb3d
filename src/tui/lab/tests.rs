use super::*;
use crate::lab::{Batch, Direction, Trial};
use crate::pack::Pack;

/// Two orcs on lines of their own, with this much added to the vigor of each.
fn orcs(more: i32) -> Setup {
    let [weak, strong] = [2 + more, 14 + more];
    let yaml = format!(
        "entities: [{{ id: hero, tags: [player], maxHp: 12 }}, {{ id: orc, maxHp: 4 }}]\n\
         encounters:\n\
         - id: e\n  \
           zones: [{{ id: z }}]\n  \
           combatants:\n  \
           - {{ entity: hero, zone: z }}\n  \
           - {{ entity: orc, zone: z, stats: {{ vigor: {weak} }} }}\n  \
           - {{ entity: orc, zone: z, stats: {{ vigor: {strong} }} }}"
    );
    Setup::new(Pack::from_yaml(&yaml, "orcs.yaml").unwrap(), None, 0).unwrap()
}

/// Lets the tab work until its study and its curve are whole.
fn settle(tab: &mut LabTab, setup: &Setup) {
    let (outbox, inbox) = std::sync::mpsc::channel();
    loop {
        tab.follow(setup, &outbox);
        let study = tab.study.as_ref().unwrap();
        assert_eq!(study.failure, None);
        let is_whole = |curve: &study::Curve| curve.rows.len() == curve.variation.points();
        if study.is_done && study.curve.as_ref().is_some_and(is_whole) {
            return;
        }
        match inbox.recv().unwrap() {
            Message::Lab(control, news) if !control.is_stopped() => tab.receive(news),
            _ => {}
        }
    }
}

#[test]
fn the_tabs_figures_are_those_of_the_edited_file() {
    let (mut tab, setup) = (LabTab::default(), orcs(0));
    let assert_plays_as = |trial: &Trial, more| {
        let edited = Batch::of(trial.runs).victory(&orcs(more).campaign).unwrap();
        assert_eq!(trial.victory(), edited, "{more}");
    };
    settle(&mut tab, &setup);
    assert_eq!(tab.review().unwrap().players.len(), crate::lab::quick_policies().count());
    let row =
        tab.values.iter().position(|own| own.reading.knob.to_string() == "orc.vigor").unwrap();
    for &direction in Direction::VARIANTS {
        assert_plays_as(tab.values[row].trials[direction].as_ref().unwrap(), direction.step());
    }

    tab.click(Click::SectionRow(Section::Values, row));
    settle(&mut tab, &setup);
    let curve = tab.study.unwrap().curve.unwrap();
    assert!(curve.variation.to_string().starts_with("orc.vigor+=-2.."));
    curve.rows.iter().for_each(|row| assert_plays_as(&row.trial, row.settings[0].value));
}

#[test]
fn a_turned_value_is_played_and_then_written_unless_the_file_has_changed() {
    let (folder, outbox) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel().0);
    let (path, yaml) = (folder.path().join("orcs.yaml"), orcs(0).pack.to_yaml());
    std::fs::write(&path, &yaml).unwrap();
    let (mut tab, setup) =
        (LabTab::default(), Setup::new(Pack::open(&path).unwrap(), None, 0).unwrap());
    settle(&mut tab, &setup);
    let row =
        tab.values.iter().position(|own| own.reading.knob.to_string() == "orc.vigor").unwrap();
    tab.click(Click::SectionRow(Section::Values, row));
    for points in [1, 1, -1, 1] {
        tab.command(Command::Turn(points), &outbox);
    }
    settle(&mut tab, &setup);
    let victory = tab.review().unwrap().victory();
    let edited = orcs(2).campaign;
    assert_eq!(victory, Batch::of(victory.runs).victory(&edited).unwrap());

    let touched = format!("{yaml}# mine\n");
    for (saved, expected) in [(&touched, &touched), (&yaml, &orcs(2).pack.to_yaml())] {
        std::fs::write(&path, saved).unwrap();
        tab.command(Command::Write, &outbox);
        assert_eq!(&std::fs::read_to_string(&path).unwrap(), expected);
    }
}
