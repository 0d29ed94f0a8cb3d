//! The summary that takes the menu's place when the fight is over.

use super::{FightView, Panel, roster};
use crate::engine::Mechanic;
use crate::narrate::Page;
use crate::tui::canvas::{Canvas, inside};
use crate::tui::cells::{left, pointer};
use crate::tui::click::Click;
use crate::tui::keymap::{Command, Tab, key};
use crate::tui::table::{Cell, Table, exactly};
use crate::tui::theme::{self, FAINT, HEADING, PLAIN};
use ratatui::layout::Constraint::Max;
use ratatui::layout::Rect;
use strum::VariantArray;

impl FightView<'_> {
    pub(super) fn summary_height(&self) -> u16 {
        roster::listed(self.scene()).len() as u16 + u16::from(self.way_on().is_some())
    }

    pub(super) fn draw_summary(&self, canvas: &mut Canvas, panel: Rect) {
        let (scene, tally) = (self.scene(), self.tab.past().map(|past| &past.tally));
        let mut area = inside(panel);
        let (title, width) = if self.is_rest() { ("Rested", 0) } else { ("Summary", 6) };
        let table = Table::default()
            .left("", exactly(2))
            .left("", Max(23))
            .right("", exactly(11))
            .right("dealt", exactly(width))
            .right("taken", exactly(width))
            .right("saves", exactly(width));
        table.name_columns(canvas, area, panel.y);
        canvas.title(panel, title, self.is_focused(Panel::Actions));
        if let Some(next) = self.way_on() {
            let text = format!("{}: on to {next}", key(Command::Confirm));
            let text = left(&text, usize::from(area.width) - 1, HEADING);
            canvas.line(area, vec![pointer(self.leads(Panel::Actions)), text]);
            canvas.target(Rect { height: 1, ..area }, Click::Command(Command::Confirm));
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
        let has_pointer = self.leads(Panel::Actions) && self.way_on().is_none();
        let rows = roster::arrived(scene).into_iter().enumerate().map(|(row, who)| {
            let (glyph, style) = theme::side_now(scene, who);
            let mut cells = vec![
                Cell::pointer(has_pointer && row == self.tab.summary_row, glyph, style),
                Cell::name(scene.name(who), style),
                match &scene[who] {
                    own if own.is_fighting() => {
                        Cell::text(&format!("{}/{} HP", own.hp, own.max_hp), PLAIN)
                    }
                    own => Cell::text(&own.presence.to_string(), FAINT),
                },
            ];
            cells.extend(match tally.and_then(|tally| tally.combatants.get(who.index())) {
                Some(own) => [own.damage_dealt, own.damage_taken, own.interceptions_made]
                    .map(|total| Cell::text(&total.to_string(), PLAIN)),
                None => [Cell::BLANK; 3],
            });
            (cells, Some(Click::SummaryRow(row)))
        });
        table.draw_around(canvas, area, rows.collect(), self.tab.summary_row);
    }

    pub(super) fn summary_page(&self) -> Page {
        let mut page = Page::new(self.playtest.fight().ending());
        let firings = |mechanic| self.tab.past().map_or(0, |past| past.tally.firings(mechanic));
        let counts = Mechanic::VARIANTS.iter().map(|&mechanic| (mechanic, firings(mechanic)));
        let fired = counts.filter(|&(_, count)| count > 0);
        fired.for_each(|(mechanic, count)| page.figure(mechanic.to_string(), format!("× {count}")));
        page.heading("What next");
        for (command, what) in [
            (Command::Restart, "the same seed again"),
            (Command::NewSeed, "a new seed"),
            (Command::Swing, "where it was decided"),
            (Command::Show(Tab::Lab), "how hard it is, in the lab"),
            (Command::Back, "another encounter"),
        ] {
            page.figure(what, key(command));
        }
        page
    }
}
