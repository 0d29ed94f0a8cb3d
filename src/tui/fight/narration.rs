//! The Narration panel. Out of focus it keeps to the main lines; in focus it shows every roll.

use super::{FightView, Panel};
use crate::ai::Stop;
use crate::engine::Event;
use crate::model::Cause;
use crate::narrate::{Entry, Weight, gist};
use crate::playtest::Playtest;
use crate::replay::{KeptStep, Recording, Step};
use crate::text::wrap;
use crate::tui::canvas::{Canvas, ListRow, inside, padded};
use crate::tui::cells::{pointer, right};
use crate::tui::click::Click;
use crate::tui::reply::SearchText;
use crate::tui::theme::{ACCENT, FAINT, LOUD, PLAIN, STRONG};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

/// A space that a line does not break at.
const GLUE: char = '\u{a0}';
/// From these widths the main lines show their ticks, their rolls, and their units.
const WITH_TICKS: usize = 26;
const WITH_ROLLS: usize = 40;
const ROOMY: usize = 60;
/// A search goes back by this many steps at a time.
const SEARCH_STRIDE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId {
    pub step: usize,
    pub entry: usize,
}

/// The narrated lines of some steps.
fn lines(
    playtest: &Playtest,
    steps: std::ops::Range<usize>,
) -> impl DoubleEndedIterator<Item = (LineId, Entry)> + Clone {
    steps.flat_map(move |step| narrated(step, playtest.recording().step(step).entries.clone()))
}

fn narrated(
    step: usize,
    entries: Vec<Entry>,
) -> impl DoubleEndedIterator<Item = (LineId, Entry)> + Clone {
    let narrated = entries.into_iter().enumerate().filter(|(_, entry)| entry.description.is_some());
    narrated.map(move |(entry, told)| (LineId { step, entry }, told))
}

fn before(playtest: &Playtest, line: LineId) -> impl Iterator<Item = (LineId, Entry)> + Clone {
    lines(playtest, 0..playtest.cursor().min(line.step + 1)).rev().filter(move |&(id, _)| id < line)
}

/// The line itself, and all after it up to the present moment.
fn onward(playtest: &Playtest, line: LineId) -> impl Iterator<Item = (LineId, Entry)> + Clone {
    lines(playtest, line.step..playtest.cursor()).filter(move |&(id, _)| id >= line)
}

/// The wanted line of the latest step, or else its first.
pub fn latest(playtest: &Playtest, is_wanted: &dyn Fn(&Event) -> bool) -> Option<LineId> {
    let mut lines = lines(playtest, playtest.cursor().saturating_sub(1)..playtest.cursor());
    lines.clone().find(|(_, entry)| is_wanted(&entry.event)).or(lines.next()).map(|(id, _)| id)
}

pub fn moved(playtest: &Playtest, line: LineId, rows: isize) -> LineId {
    let last = match rows {
        ..0 => before(playtest, line).take(rows.unsigned_abs()).last(),
        _ => onward(playtest, line).take(rows.unsigned_abs() + 1).last(),
    };
    last.map_or(line, |(id, _)| id)
}

/// The nearest match going back, and around through what is yet to come.
pub fn search(
    recording: &Recording,
    from: LineId,
    sought: &SearchText,
    stop: &Stop,
) -> Option<LineId> {
    let last_match = |end: usize, before: LineId| {
        (0..end).step_by(SEARCH_STRIDE).rev().take_while(|_| !stop.is_set()).find_map(|first| {
            let steps = (first..end).zip(recording.playback(first)).take(SEARCH_STRIDE);
            let lines = steps
                .take_while(|_| !stop.is_set())
                .flat_map(|(position, step)| narrated(position, step.entries));
            let matches = lines.filter(|(_, entry)| {
                entry.description.as_ref().is_some_and(|text| sought.is_in(text))
            });
            matches.map(|(id, _)| id).take_while(|&id| id < before).last()
        })
    };
    let end = recording.end();
    last_match(end.min(from.step + 1), from)
        .or_else(|| last_match(end, LineId { step: end, entry: 0 }))
}

impl FightView<'_> {
    pub(super) fn draw_narration(&self, canvas: &mut Canvas, panel: Rect) {
        canvas.title(panel, "Narration", self.is_focused(Panel::Narration));
        let (playtest, area) = (self.playtest, inside(panel));
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        let description = &playtest.run().campaign().description;
        if playtest.cursor() == 0 {
            let text =
                if description.is_empty() { "Nothing has happened yet." } else { description };
            canvas.paragraph(padded(panel), text, PLAIN);
            return;
        }
        let selected = self.tab.line.filter(|_| self.leads(Panel::Narration));
        let pivot = selected.unwrap_or(LineId { step: playtest.cursor(), entry: 0 });
        // Where the panel is narrow, an ability's own line also tells what it did.
        let is_brief = |step: &Step| {
            let is_here = step.stage.is_none_or(|stage| stage == playtest.run().position());
            selected.is_none() && width < WITH_ROLLS && is_here
        };
        let is_summed_up = |id: &LineId, entry: &Entry| {
            let step = playtest.recording().step(id.step);
            is_brief(&step) && is_in_gist(&step, entry)
        };
        let is_shown = |(id, entry): &(LineId, Entry)| {
            selected.is_some() || (entry.weight() > Weight::Detail && !is_summed_up(id, entry))
        };
        let mut shown: Vec<_> =
            before(playtest, pivot).filter(is_shown).take(height + 24).collect();
        let is_from_start = shown.len() < height + 24;
        shown.reverse();
        shown.extend(onward(playtest, pivot).take(height + 1));

        let (mut rows, mut anchor, mut tick) = (Vec::<ListRow>::new(), usize::MAX, 0);
        if is_from_start && !description.is_empty() {
            rows.extend(
                wrap(description, width - 2, "")
                    .into_iter()
                    .map(|line| (Line::styled(format!(" {line}"), FAINT), None)),
            );
        }
        for (id, entry) in shown {
            let is_selected = Some(id) == selected;
            anchor = if is_selected { rows.len() } else { anchor };
            let step = &playtest.recording().step(id.step);
            let text = if selected.is_some() {
                entry.line().unwrap_or_default()
            } else if id.entry == 0
                && is_brief(step)
                && let Some(gist) = gist(self.scene(), &step.entries)
            {
                format!("{}: {gist}", entry.line().unwrap_or_default())
            } else {
                with_damage(step, id.entry, width)
            };
            let style = match entry.weight() {
                Weight::High => LOUD,
                _ if is_selected => STRONG,
                Weight::Normal if !entry.is_lead() => ACCENT,
                Weight::Normal => PLAIN,
                Weight::Detail => FAINT,
            };
            let indent = match entry.weight() {
                Weight::High => "! ",
                _ if entry.is_lead() => "",
                _ => "  ",
            };
            let gutter = format!("{}{}", if width >= ROOMY { "tick " } else { "t" }, entry.tick);
            let margin = gutter.len().max(match width {
                ROOMY.. => 7,
                WITH_ROLLS.. => 3,
                _ => 2,
            });
            let margin = if width >= WITH_TICKS { margin } else { 0 };
            for (number, part) in
                wrap(&format!("{indent}{}", glued(&text)), width - margin - 1, "  ")
                    .into_iter()
                    .enumerate()
            {
                let opens_tick = std::mem::replace(&mut tick, entry.tick) != entry.tick;
                let gutter = right(if opens_tick { &gutter } else { "" }, margin, FAINT);
                let line = Line::from(vec![
                    gutter,
                    pointer(is_selected && number == 0),
                    Span::styled(part.replace(GLUE, " "), style),
                ]);
                rows.push((line, Some(Click::Line(id))));
            }
        }
        if selected.is_none() {
            self.pin_own_turn(&mut rows, height);
        }
        canvas.list(area, rows, anchor.min(usize::MAX / 2));
    }

    /// Keeps a busy tick from pushing the result of the user's own choice out of sight.
    fn pin_own_turn(&self, rows: &mut Vec<ListRow>, height: usize) {
        let steps = self.playtest.recording().choices(0..self.playtest.cursor());
        let is_in_stage = |(_, step): &(usize, KeptStep)| {
            step.time().stage == self.playtest.run().position() && !step.is_opening()
        };
        let this_stage = steps.enumerate().rev().take_while(is_in_stage);
        let mut this_round = this_stage.take(self.scene().fighters().len());
        let own =
            this_round.find(|(_, step)| self.playtest.controls(step.actor)).map(|(step, _)| step);
        let is_own =
            |row: &ListRow| matches!(row.1, Some(Click::Line(line)) if Some(line.step) == own);
        let hidden = rows.len().saturating_sub(height);
        let Some(first) = rows[..hidden].iter().position(is_own).filter(|_| height > 3) else {
            return;
        };
        // At least two rows of it stay, and end where a line does.
        let own_rows = rows[first..].iter().take(height - 2).take_while(|row| is_own(row)).count();
        let ends_line = |&kept: &usize| rows[first + kept].1 != rows[first + kept - 1].1;
        let kept = (2..own_rows).find(ends_line).unwrap_or(own_rows);
        // The tail of a line whose start has gone would read as part of the user's own.
        let cut = rows[hidden + kept - 1].1;
        let tail = rows[hidden + kept..].iter().take_while(|row| row.1 == cut).count();
        rows[hidden + kept..][..tail].fill_with(ListRow::default);
        if tail > 0 || height > 5 {
            rows[hidden + kept] = (Line::styled("      ⋯", FAINT), None);
        }
        rows.drain(first + kept..hidden + kept);
    }
}

/// Whether the few words on what an ability did can stand for this line.
fn is_in_gist(step: &Step, entry: &Entry) -> bool {
    let Some(Entry { event: Event::Action { action, .. }, .. }) = step.entries.first() else {
        return false;
    };
    action.ability().is_some_and(|ability| entry.cause == Some(Cause::Ability(ability)))
        && entry.weight() == Weight::Normal
        && !matches!(
            entry.event,
            Event::Roll { success: false, .. }
                | Event::Said { .. }
                | Event::Intercepted { .. }
                | Event::Ambush { .. }
        )
}

/// A main line, with the damage that directly follows from it.
fn with_damage(step: &Step, index: usize, width: usize) -> String {
    let mut details =
        step.entries[index + 1..].iter().take_while(|entry| entry.weight() == Weight::Detail);
    let entry = &step.entries[index];
    let is_blow = matches!(entry.event, Event::Roll { .. } | Event::Intercepted { .. });
    let damage = details.find_map(|entry| match entry.event {
        _ if !is_blow => None,
        Event::Damage { damage, .. } if width >= ROOMY => Some(format!("{GLUE}-{damage}{GLUE}HP")),
        Event::Damage { damage, .. } => Some(format!("{GLUE}-{damage}")),
        _ => None,
    });
    let line = if width >= WITH_ROLLS { entry.line() } else { entry.description.clone() };
    line.unwrap_or_default() + &damage.unwrap_or_default()
}

/// Keeps a roll and its chance on one line.
fn glued(text: &str) -> String {
    text.replace(" ≤ ", &format!("{GLUE}≤{GLUE}")).replace(" > ", &format!("{GLUE}>{GLUE}"))
}
