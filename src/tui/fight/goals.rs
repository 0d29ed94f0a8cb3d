//! What the fight is heading for: wind-ups, objectives, and those who are still to come.

use super::FightView;
use crate::model::{Objective, Presence, Scene};
use crate::narrate::about;
use crate::text::count;
use crate::tui::cells::cut;
use crate::tui::keymap::{Command, key};
use crate::tui::theme::{ALERT, BAD, FAINT, GOOD, NOTABLE, PLAIN};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// Goals that share a row have at least this much of it each.
const NARROWEST: usize = 36;

struct GoalLine {
    kind: (&'static str, Style),
    what: String,
    how_near: String,
}

impl GoalLine {
    fn width(&self) -> usize {
        self.kind.0.len() + self.what.width() + self.how_near.width() + 4
    }

    /// What it is gives way first, as it never changes.
    fn spans(&self, width: usize) -> [Span<'static>; 3] {
        let room = width.saturating_sub(self.kind.0.len() + 4);
        let what = cut(&self.what, room.saturating_sub(self.how_near.width()).max(room * 2 / 5));
        let how_near = cut(&self.how_near, room - what.width());
        let colon = if how_near.is_empty() { "" } else { ": " };
        [
            Span::styled(format!(" {} ", self.kind.0), self.kind.1),
            Span::styled(what, PLAIN),
            Span::styled(format!("{colon}{how_near}"), FAINT),
        ]
    }
}

/// One for each status, number of turns and side, however many bear it. The soonest is first.
fn wind_ups(scene: &Scene) -> impl Iterator<Item = GoalLine> {
    let mut bearers = BTreeMap::<_, Vec<_>>::new();
    for who in scene.fighting().iter() {
        for (status, held) in scene.statuses(who) {
            if let Some(turns) = held.turns.filter(|_| scene.content().is_wind_up(status)) {
                bearers.entry((turns, status, scene[who].side)).or_default().push(who);
            }
        }
    }
    bearers.into_iter().map(|((turns, status, _), bearers)| {
        let (first, status) = (scene.name(bearers[0]), &scene.content()[status].name);
        GoalLine {
            kind: ("soon", ALERT),
            what: match bearers.len() - 1 {
                0 => format!("{status} on {first}"),
                others => format!("{status} on {first} and {others} more"),
            },
            how_near: format!("goes off in {}", count(turns.into(), "turn")),
        }
    })
}

fn objectives(scene: &Scene) -> impl Iterator<Item = GoalLine> {
    let goal = |kind| {
        move |objective: &Objective| GoalLine {
            kind,
            what: objective.words.clone(),
            how_near: objective.condition.nearness(scene),
        }
    };
    let (victory, defeat) = (&scene.encounter().victory, &scene.encounter().defeat);
    victory.iter().map(goal(("win ", GOOD))).chain(defeat.iter().map(goal(("lose", BAD))))
}

fn arrivals(scene: &Scene) -> impl Iterator<Item = GoalLine> {
    scene.encounter().arrivals.iter().filter_map(|arrival| {
        let first = arrival.members.iter().find(|&who| scene[who].presence == Presence::Waiting)?;
        let (who, zone) = (about::newcomers(scene.encounter(), arrival), scene[first].zone);
        Some(GoalLine {
            kind: ("next", NOTABLE),
            what: format!("{who} at {}", scene.zone(zone).name),
            how_near: about::due(scene, arrival),
        })
    })
}

impl FightView<'_> {
    /// One row for each goal or, if there are too few rows, for several.
    pub(super) fn goals(&self, width: usize, most_rows: usize) -> Vec<Line<'static>> {
        let scene = self.scene();
        // Wind-ups must not push out the rest. The list has them all.
        let goals = wind_ups(scene).take(most_rows.div_ceil(2));
        let goals: Vec<_> = goals.chain(objectives(scene)).chain(arrivals(scene)).collect();
        let goals = if self.playtest.fight().outcome().is_some() { &[] } else { &goals[..] };
        let abreast = goals.len().div_ceil(most_rows).clamp(1, (width / NARROWEST).max(1));
        let left_out = goals.len().saturating_sub(abreast * most_rows);
        let more = format!(" +{left_out} ({})", key(Command::Zoom));
        let rows = goals.chunks(abreast).take(most_rows).enumerate().map(|(row, goals)| {
            let more = if left_out > 0 && row + 1 == most_rows { more.as_str() } else { "" };
            let mut line = Line::default();
            for (index, goal) in goals.iter().enumerate() {
                let (room, later) = (width - more.len() - line.width(), &goals[index + 1..]);
                let kept = later.iter().map(|own| own.width().min(room / (later.len() + 1)));
                line.extend(goal.spans(room - kept.sum::<usize>()));
            }
            line.push_span(Span::styled(more.to_owned(), FAINT));
            line
        });
        let mut rows: Vec<_> = rows.collect();
        if rows.len() < most_rows && most_rows > 2 {
            rows.extend(self.route(width));
        }
        rows
    }
}
