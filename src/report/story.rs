//! One run, played again turn by turn, with all that the page needs to step through it.

use super::board::Board;
use super::panel::length;
use crate::ai::{Player, Stop};
use crate::campaign::Run;
use crate::engine::Fight;
use crate::lab::Review;
use crate::model::{Presence, Scene, Who};
use crate::narrate::{Entry, Row, Weight, about, inspect};
use crate::replay::{Input, PlayError, Step};
use indexmap::IndexSet;
use serde::Serialize;

/// These bound the page's size. A longer story skips from there to its end.
const MOST_STEPS: usize = 500;
const MOST_LINES: usize = 10_000;
const MOST_LINES_IN_A_STEP: usize = 100;
const MOST_HIGHLIGHTS: usize = 40;

#[derive(Default, Serialize)]
pub struct StoryOfFight {
    title: &'static str,
    seed: u64,
    outcome: String,
    /// One for each stage that is reached.
    boards: Vec<Board>,
    /// The lines that matter most, which paper has room for.
    highlights: Vec<Highlight>,
    /// The points of two curves: the party's share of its HP, and that of its enemies.
    curves: [String; 2],
    /// Where each later stage starts along them, with its name.
    stages: Vec<(f64, String)>,
    script: StoryData,
}

#[derive(Serialize)]
struct Highlight {
    step: usize,
    when: String,
    text: String,
}

/// What the page's script reads. Looks and rows repeat often, so steps give their positions.
#[derive(Default, Serialize)]
struct StoryData {
    steps: Vec<StoryStep>,
    looks: IndexSet<Look>,
    rows: IndexSet<(RowKind, String, String)>,
}

/// The start of a stage, or a turn.
#[derive(Serialize)]
struct StoryStep {
    when: String,
    board: usize,
    lines: Vec<Line>,
    /// Everyone who has come, as the step leaves them.
    cast: Vec<usize>,
    /// The position in `cast` of the one who acts.
    actor: Option<usize>,
    #[serde(skip)]
    hp: [f64; 2],
}

#[derive(Serialize)]
struct Line {
    text: String,
    weight: u8,
    /// Its breakdown.
    rows: Vec<usize>,
}

/// One combatant on the map.
#[derive(Hash, PartialEq, Eq, Serialize)]
struct Look {
    name: String,
    party: bool,
    zone: usize,
    hp: [i32; 2],
    /// Its states and statuses, or how it left.
    note: String,
    out: bool,
}

#[derive(Hash, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum RowKind {
    Heading,
    Text,
    Figure,
    Total,
}

struct StoryWriter {
    story: StoryOfFight,
    player: Player,
    lines: usize,
}

impl StoryOfFight {
    pub fn play(
        title: &'static str,
        review: &Review,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, PlayError> {
        let story = Self { title, seed, ..Self::default() };
        let player = Player { controls: review.controls, policy: review.player };
        let (mut writer, mut run) =
            (StoryWriter { story, player, lines: 0 }, Run::new(review.campaign.clone(), seed));
        while run.outcome().is_none() {
            stop.check()?;
            if writer.story.script.steps.len() == MOST_STEPS || writer.lines >= MOST_LINES {
                let outcome = run.play_out(player, stop)?;
                writer.begin_board(run.fight.scene());
                let line = Line::plain(format!(
                    "The turns in between are left out. It ends in {outcome}."
                ));
                writer.add_step("the end".into(), vec![line], None, run.fight.scene());
                break;
            }
            run.advance();
            let (before, input) = (run.fight.clone(), Input::next_in(&run, player, stop)?);
            let step = Step::take(&mut run, input)?;
            if !before.is_open() {
                writer.begin_board(run.fight.scene());
            }
            writer.tell(&before, &step.entries, &run);
        }
        writer.story.outcome = run.outcome().map(|own| own.to_string()).unwrap_or_default();
        Ok(writer.finish())
    }
}

impl Line {
    fn plain(text: String) -> Self {
        Self { text, weight: Weight::Normal as u8, rows: Vec::new() }
    }
}

impl StoryWriter {
    fn begin_board(&mut self, scene: &Scene) {
        self.story.boards.push(Board::new(scene));
        self.story
            .stages
            .push((self.story.script.steps.len() as f64, scene.encounter().name.clone()));
    }

    /// `run` is as these entries have left it.
    fn tell(&mut self, before: &Fight, entries: &[Entry], run: &Run) {
        let (story, scene) = (&mut self.story, run.fight.scene());
        let moment = if before.is_open() {
            format!("tick {}", before.scene().tick())
        } else {
            "the start".into()
        };
        let when = if run.campaign().is_lone() {
            moment
        } else {
            format!("{}, {moment}", scene.encounter().name)
        };
        let mut told =
            entries.iter().enumerate().filter_map(|(index, own)| Some((index, own, own.line()?)));
        let mut lines = Vec::new();
        for (index, entry, text) in told.by_ref().take(MOST_LINES_IN_A_STEP) {
            if entry.weight() == Weight::High {
                let step = story.script.steps.len();
                story.highlights.push(Highlight { step, when: when.clone(), text: text.clone() });
            }
            let page = inspect::past(before, entries, index, self.player);
            let rows = page
                .rows
                .into_iter()
                .filter_map(row)
                .map(|own| story.script.rows.insert_full(own).0);
            lines.push(Line { text, weight: entry.weight() as u8, rows: rows.collect() });
        }
        lines.extend(told.next().map(|_| Line::plain("The rest of this turn is left out.".into())));
        self.add_step(when, lines, before.actor().filter(|_| before.is_open()), scene);
    }

    fn add_step(&mut self, when: String, lines: Vec<Line>, actor: Option<Who>, scene: &Scene) {
        self.lines += lines.len();
        let script = &mut self.story.script;
        let present =
            scene.encounter().everyone().filter(|&who| scene[who].presence != Presence::Waiting);
        script.steps.push(StoryStep {
            when,
            board: self.story.boards.len() - 1,
            lines,
            actor: present.clone().position(|who| Some(who) == actor),
            cast: present.map(|who| script.looks.insert_full(look(scene, who)).0).collect(),
            hp: [true, false].map(|is_party| hp_share(scene, is_party)),
        });
    }

    fn finish(self) -> StoryOfFight {
        let mut story = self.story;
        let steps = &story.script.steps;
        let along = |step: f64| length(100.0 * step / (steps.len() - 1).max(1) as f64);
        story.curves = [0, 1].map(|side| {
            let points = steps.iter().enumerate().map(|(index, step)| {
                format!("{},{}", along(index as f64), length(100.0 - step.hp[side]))
            });
            points.collect::<Vec<_>>().join(" ")
        });
        story.stages.iter_mut().for_each(|(step, _)| *step = along(*step));
        story.highlights.drain(..story.highlights.len().saturating_sub(MOST_HIGHLIGHTS));
        story
    }
}

fn row(row: Row) -> Option<(RowKind, String, String)> {
    let kind = match row {
        Row::Gap | Row::Curve { .. } => return None,
        Row::Heading(_) => RowKind::Heading,
        Row::Total(..) => RowKind::Total,
        Row::Term(_) | Row::Figure(..) => RowKind::Figure,
        _ => RowKind::Text,
    };
    let (label, value) = row.lines(usize::MAX).into_iter().next()?;
    Some((kind, label, value))
}

fn look(scene: &Scene, who: Who) -> Look {
    let own = &scene[who];
    let states = own.states.iter().filter(|state| state.is_combat()).map(|state| state.to_string());
    let notes: Vec<_> = states
        .chain(scene.statuses(who).map(|(_, held)| about::held(scene.content(), held)))
        .collect();
    Look {
        name: scene.name(who).into(),
        party: own.side == scene.encounter().party,
        zone: own.zone.index(),
        hp: [own.hp, own.max_hp],
        note: if own.is_fighting() { notes.join(" · ") } else { own.presence.to_string() },
        out: !own.is_fighting(),
    }
}

/// The percentage of the HP of those who have come that is still in the fight.
fn hp_share(scene: &Scene, is_party: bool) -> f64 {
    let side = scene.fighters().iter().filter(|own| {
        own.presence != Presence::Waiting && (own.side == scene.encounter().party) == is_party
    });
    let left: f64 = side.clone().filter(|own| own.is_fighting()).map(|own| f64::from(own.hp)).sum();
    100.0 * left / side.map(|own| f64::from(own.max_hp)).sum::<f64>().max(1.0)
}
