//! Draws the picker.

use super::preview::{self, date};
use super::{Item, Picker, PickerPane};
use crate::pack::Pack;
use crate::playtest::folders::{ReplayFile, SavedFight};
use crate::tui::canvas::{Canvas, beside, inside, padded, stack};
use crate::tui::chrome::Hint;
use crate::tui::click::Click;
use crate::tui::keymap::Command;
use crate::tui::overlay::report_lines;
use crate::tui::table::{Cell, Row, Table, exactly, widest};
use crate::tui::theme::{FAINT, HEADING, PLAIN, STRONG};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

/// From this width a row has room for both the day and the time.
const WITH_WHOLE_DATE: u16 = 52;

impl Picker {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, has_fight: bool) -> Vec<Hint> {
        let [top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let about = Span::raw("  Pick an encounter to play, or a fight to open");
        canvas.line(top, vec![Span::styled(" shieldwall", HEADING), about]);
        let has_fights = self.items.iter().any(|(_, item)| item.file().is_some());
        let width = if has_fights {
            (body.width * 2 / 5).clamp(42, 64)
        } else {
            (body.width / 4).clamp(24, 44)
        };
        let [items, details] = beside(body, [Length(width), Fill(1)]);
        let listed = self.encounters().clamp(1, usize::from(body.height) / 3) as u16;
        let introduction = |pack| preview::introduction(pack, padded(details).width.into());
        let intro: Vec<_> = self.pack.iter().flatten().flat_map(introduction).take(6).collect();
        let [encounters, preview] =
            stack(details, [Length(listed + intro.len() as u16 + 2), Fill(1)]);

        let focused = Some(if self.focus == PickerPane::Items { items } else { encounters });
        match &self.pack {
            Some(Ok(pack)) => {
                canvas.borders(&[items, encounters, preview], focused);
                self.draw_encounters(canvas, encounters, pack, intro);
                let chosen = pack.listings().nth(self.encounter);
                if let Some(campaign) = chosen.and_then(|own| pack.campaign(Some(own.id)).ok()) {
                    preview::draw_campaign(canvas, preview, &campaign);
                }
            }
            Some(Err(error)) => {
                canvas.borders(&[items, details], Some(items));
                canvas.title(details, "This pack has errors", false);
                let area = padded(details);
                canvas.text(area, report_lines(&error.to_string(), area.width.into()), 0);
            }
            None if let Some(branch) = self.branch() => {
                canvas.borders(&[items, encounters, preview], focused);
                self.draw_branches(canvas, encounters);
                preview::draw_saved(canvas, preview, branch);
            }
            None if let Some(fight) = self.item().file() => {
                canvas.borders(&[items, details], Some(items));
                preview::draw_saved(canvas, details, fight);
            }
            None => {}
        }
        self.draw_items(canvas, items);
        self.hints(has_fight)
    }

    fn hints(&self, has_fight: bool) -> Vec<Hint> {
        let verb = match self.item() {
            Item::Pack(_) if self.focus == PickerPane::Items && self.encounters() > 1 => "choose",
            Item::Pack(_) => "play",
            _ if self.branch().is_some_and(|branch| branch.outcome.is_none()) => "resume",
            Item::Autosaved(_) | Item::Replay(_) => "open",
        };
        let back = if self.focus == PickerPane::Encounters {
            Some(if self.branches.is_empty() { "packs" } else { "fights" })
        } else {
            has_fight.then_some("back to the fight")
        };
        let hints =
            [(Command::Down, "select"), (Command::Confirm, verb), (Command::Search, "search")];
        let has_branches = self.focus == PickerPane::Items && self.branches.len() > 1;
        let branches = has_branches.then_some((Command::Right, "branches"));
        let delete = self.branch().map(|_| (Command::Delete, "delete"));
        let back = back.map(|word| (Command::Back, word));
        hints.into_iter().chain(branches).chain(delete).chain(back).collect()
    }

    fn draw_items(&self, canvas: &mut Canvas, panel: Rect) {
        canvas.title(panel, "Open", self.focus == PickerPane::Items);
        let (area, mut rows, mut anchor) = (inside(panel), Vec::<Row>::new(), 0);
        for (index, (heading, item)) in self.items.iter().enumerate() {
            if index == 0 || self.items[index - 1].0 != *heading {
                rows.extend((index > 0).then(Row::default));
                rows.push((vec![Cell::text(&format!(" {heading}"), HEADING)], None));
            }
            let is_selected = index == self.selected;
            anchor = if is_selected { rows.len() } else { anchor };
            let style = if is_selected { STRONG } else { PLAIN };
            let name = match item {
                Item::Pack(lineage) => lineage.origin.label(),
                Item::Autosaved(all) if all.branch_count() > 1 => {
                    format!("{}× {}", all.branch_count(), all.newest.encounter)
                }
                Item::Autosaved(SavedFight { newest: fight, .. }) | Item::Replay(fight) => {
                    fight.encounter.clone()
                }
            };
            let mut cells = vec![Cell::pointer(is_selected, "", style), Cell::text(&name, style)];
            if let Some(fight) = item.file() {
                cells.extend([
                    Cell::text(&format!("#{}", fight.seed), style),
                    Cell::text(&fight.ending(), style),
                    Cell::text(&short_date(fight, area.width), FAINT),
                ]);
            }
            rows.push((cells, Some(Click::Item(index))));
        }
        let fitted = |column| exactly(widest(&rows, column));
        let table = Table::default()
            .left("", exactly(1))
            .left("", Fill(1))
            .right("", fitted(2))
            .left("", fitted(3))
            .right("", fitted(4));
        table.with_margin().draw_around(canvas, area, rows, anchor);
    }

    fn draw_branches(&self, canvas: &mut Canvas, panel: Rect) {
        let is_focused = self.focus == PickerPane::Encounters;
        canvas.title(panel, "Branches", is_focused);
        let area = inside(panel);
        let rows = self.branches.iter().enumerate().map(|(row, branch)| {
            let is_selected = is_focused && row == self.encounter;
            let style = if is_selected { STRONG } else { PLAIN };
            let cells = vec![
                Cell::pointer(is_selected, "", style),
                Cell::text(&format!("#{}", branch.seed), style),
                Cell::text(&branch.ending(), style),
                Cell::text(branch.branch.as_deref().unwrap_or_default(), style),
                Cell::text(&short_date(branch, area.width), FAINT),
            ];
            (cells, Some(Click::Encounter(row)))
        });
        let rows: Vec<_> = rows.collect();
        let fitted = |column| exactly(widest(&rows, column));
        let date = if area.width >= WITH_WHOLE_DATE { fitted(4) } else { exactly(0) };
        let table = Table::default()
            .left("", exactly(1))
            .left("", fitted(1))
            .left("", fitted(2))
            .left("", Fill(1))
            .right("", date);
        table.with_margin().draw_around(canvas, area, rows, self.encounter);
    }

    fn draw_encounters(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        pack: &Pack,
        intro: Vec<Line<'static>>,
    ) {
        canvas.title(panel, pack.name(), self.focus == PickerPane::Encounters);
        let [about, list] =
            Layout::vertical([Length(intro.len() as u16), Fill(1)]).areas(padded(panel));
        canvas.text(about, intro, 0);
        let rows = pack.listings().enumerate().map(|(index, listing)| {
            let is_selected = index == self.encounter;
            let kind = if index < pack.campaigns().count() { "campaign " } else { "" };
            let cells = vec![
                Cell::pointer(is_selected && self.focus == PickerPane::Encounters, "", PLAIN),
                Cell::text(listing.name, if is_selected { STRONG } else { PLAIN }),
                Cell::text(&format!("{kind}{}", listing.id), FAINT),
            ];
            (cells, Some(Click::Encounter(index)))
        });
        let mut rows: Vec<_> = rows.collect();
        rows.extend(
            rows.is_empty().then(|| (vec![Cell::text("It has no encounters.", FAINT)], None)),
        );
        let names = exactly(widest(&rows, 1).min(usize::from(list.width) - 2));
        let table = Table::default().left("", exactly(1)).left("", names).right("", Fill(1));
        table.draw_around(canvas, list, rows, self.encounter);
    }
}

/// As much of the date as there is room for in a row.
fn short_date(fight: &ReplayFile, width: u16) -> String {
    let is_today = fight.saved.elapsed().is_ok_and(|age| age.as_secs() < 12 * 3600);
    let format = match width {
        WITH_WHOLE_DATE.. => " %b %d %H:%M",
        _ if is_today => " %H:%M",
        _ => " %b %d",
    };
    date(fight, format)
}
