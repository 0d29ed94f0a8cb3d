//! The rows under the header: whose turn it is, and the odds of victory over the fight.

use super::FightView;
use super::odds::rounded;
use crate::engine::Outcome;
use crate::narrate::{KeyMoment, sparkline};
use crate::tui::canvas::Canvas;
use crate::tui::cells::{cut, right};
use crate::tui::click::Click;
use crate::tui::theme::{ACCENT, ALERT, BAD, FAINT, GOOD, HEADING, LOUD, NOTABLE, PLAIN, STRONG};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

impl FightView<'_> {
    pub(super) fn draw_timeline(&self, canvas: &mut Canvas, area: Rect) {
        let (cursor, end) = (self.playtest.cursor(), self.playtest.recording().end());
        let policy = self.playtest.player().policy.to_string();
        let figures = format!(" step {end} of {end} ").len().max(22 + policy.len()) as u16;
        let [turn, strip, odds] =
            Layout::horizontal([Length((area.width * 2 / 5).min(60)), Fill(1), Length(figures)])
                .areas(area);
        self.draw_turn(canvas, turn);
        self.draw_strip(canvas, strip);

        let is_over = self.playtest.fight().outcome().is_some() && self.way_on().is_none();
        let victory = match self.odds.at(self.playtest.recording(), cursor) {
            _ if is_over => String::new(),
            Some(rate) => format!("{} {} ({policy}) ", self.success(), rounded(rate, true)),
            None if self.odds.failure.is_some() => "pack error ".into(),
            None if self.odds.has_given_up => "too long for odds ".into(),
            None => format!("{} … ({policy}) ", self.success()),
        };
        canvas.line(odds, right(&victory, odds.width.into(), STRONG));
        if area.height > 1 {
            let style = if cursor < end { LOUD } else { FAINT };
            let step = right(&format!("step {cursor} of {end} "), odds.width.into(), style);
            canvas.line(below(odds), step);
        }
    }

    /// The tick, who acts, and who is next.
    fn draw_turn(&self, canvas: &mut Canvas, turn: Rect) {
        let (fight, scene, is_tall) = (self.playtest.fight(), self.scene(), turn.height > 1);
        let stage = self.campaign().map(|run| (run.position() + 1, run.campaign().stages.len()));
        let is_rest = self.is_rest();
        let tick = match stage {
            Some((stage, of)) if is_rest => format!(" stage {stage} of {of}  "),
            Some((stage, of)) if turn.width > 40 => {
                format!(" stage {stage} of {of}, tick {}  ", scene.tick())
            }
            Some((stage, of)) => format!(" stage {stage}/{of} t{} ", scene.tick()),
            None => format!(" tick {}  ", scene.tick()),
        };
        let room = usize::from(turn.width).saturating_sub(tick.len() + 1);
        let mut upcoming = fight.upcoming().map(|who| scene.name(who));
        let status = match fight.outcome() {
            _ if is_rest => Span::styled("REST", GOOD.patch(STRONG)),
            Some(outcome) => {
                let style = if outcome == Outcome::Victory { GOOD.patch(STRONG) } else { ALERT };
                Span::styled(outcome.to_string().to_uppercase(), style)
            }
            None => {
                let actor = cut(upcoming.next().unwrap_or_default(), room.saturating_sub(7));
                Span::styled(format!("{actor} to act"), STRONG)
            }
        };
        let next: Vec<_> = upcoming.take(8).filter(|_| fight.outcome().is_none()).collect();
        let then =
            if next.is_empty() { String::new() } else { format!("then {}", next.join(", ")) };
        let beside = Some(room.saturating_sub(status.width() + 2))
            .filter(|&cells| cells > 8 && !is_tall && !then.is_empty());
        let beside = beside.map(|cells| format!(", {}", cut(&then, cells))).unwrap_or_default();
        canvas.line(turn, vec![Span::raw(tick), status, Span::styled(beside, FAINT)]);
        if is_tall {
            let then = cut(&format!(" {then}"), usize::from(turn.width) - 1);
            canvas.line(below(turn), Span::styled(then, FAINT));
        }
    }

    /// One column for each moment or, in a long fight, for each run of moments.
    fn draw_strip(&self, canvas: &mut Canvas, area: Rect) {
        let (recording, cursor) = (self.playtest.recording(), self.playtest.cursor());
        let moments = recording.end() + 1;
        let columns = moments.min(area.width.into());
        canvas.line(area, Span::styled("┄".repeat(area.width.into()), FAINT));
        for (column, place) in area.columns().take(columns).enumerate() {
            let run = column * moments / columns..(column + 1) * moments / columns;
            let is_now = run.contains(&cursor);
            let position = if is_now { cursor } else { run.end - 1 };
            let block = self
                .odds
                .near(recording, position)
                .map_or("·".into(), |rate| sparkline([rate.share()]));
            let steps = recording.choices(run.start.saturating_sub(1)..run.end - 1);
            let gravest = steps.filter_map(|choice| choice.key_moment).max();
            let span = match position.cmp(&cursor) {
                _ if is_now && area.height == 1 && cursor < recording.end() => {
                    Span::styled("┃", LOUD.not_dim())
                }
                // With one row the marks stand among the odds, and interceptions would crowd them out.
                _ if area.height == 1 && !is_now && gravest > Some(KeyMoment::Interception) => {
                    marker(gravest).patch_style(PLAIN.not_dim())
                }
                std::cmp::Ordering::Less => Span::styled(block, ACCENT.not_dim()),
                std::cmp::Ordering::Equal => Span::styled(block, NOTABLE.not_dim()),
                std::cmp::Ordering::Greater => Span::styled(block, FAINT),
            };
            canvas.line(place, span);
            canvas.target(place, Click::Seek(position));
            if area.height > 1 {
                let mark = if is_now { Span::styled("▲", HEADING) } else { marker(gravest) };
                canvas.line(below(place), mark);
            }
        }
    }
}

fn below(row: Rect) -> Rect {
    Rect { y: row.y + 1, ..row }
}

fn marker(moment: Option<KeyMoment>) -> Span<'static> {
    match moment {
        None => Span::styled(" ", PLAIN),
        Some(KeyMoment::Interception) => Span::styled("◆", ACCENT),
        Some(KeyMoment::Arrival) => Span::styled("+", NOTABLE),
        Some(KeyMoment::WindUp) => Span::styled("*", ALERT),
        Some(KeyMoment::Stage) => Span::styled("│", STRONG),
        Some(KeyMoment::Upset) => Span::styled("!", LOUD),
        Some(KeyMoment::Defeat) => Span::styled("✕", BAD),
    }
}
