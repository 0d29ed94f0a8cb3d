//! The summary that takes the menu's place when the fight is over.

use super::{FightView, Panel, roster};
use crate::engine::Mechanic;
use crate::narrate::Page;
use crate::tui::canvas::{Canvas, Click, inside};
use crate::tui::cells::{self, left, pointer, right};
use crate::tui::keymap::{Command, Tab, key};
use crate::tui::theme::{self, FAINT, HEADING, PLAIN};
use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

impl FightView<'_> {
    pub(super) fn summary_height(&self) -> u16 {
        roster::listed(self.scene()).len() as u16 + u16::from(self.way_on().is_some())
    }

    pub(super) fn draw_summary(&self, canvas: &mut Canvas, panel: Rect) {
        let (scene, tally) = (self.scene(), self.tab.past().map(|past| &past.tally));
        let mut area = inside(panel);
        let names = (usize::from(area.width) - 33).min(26);
        let (title, tally) = if self.is_rest() { ("Rested", None) } else { ("Summary", tally) };
        canvas.title(panel, title, self.is_focused(Panel::Actions));
        for (column, label) in
            ["dealt", "taken", "saves"].into_iter().enumerate().filter(|_| !self.is_rest())
        {
            canvas.label(panel, names + 13 + 7 * column, label);
        }
        if let Some(next) = self.way_on() {
            let text = format!("{}: on to {next}", key(Command::Confirm));
            let text = left(&text, usize::from(area.width) - 1, HEADING);
            canvas.line(area, vec![pointer(self.leads(Panel::Actions)), text]);
            canvas.target(Rect { height: 1, ..area }, Click::Command(Command::Confirm));
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
        let mut listed = roster::listed(scene);
        listed.sort_by_key(|&who| (scene[who].side != scene.encounter().party(), who));
        let has_pointer = self.leads(Panel::Actions) && self.way_on().is_none();
        let rows = listed.into_iter().enumerate().map(|(row, who)| {
            let fate = match &scene[who] {
                own if own.is_fighting() => {
                    right(&format!("{}/{} HP", own.hp, own.max_hp), 11, PLAIN)
                }
                own => right(&own.presence.to_string(), 11, FAINT),
            };
            let (glyph, style) = theme::side_now(scene, who);
            let head = [
                pointer(has_pointer && row == self.tab.summary_row),
                left(&glyph.to_string(), 2, style),
                cells::name(scene.name(who), names - 2, style),
                fate,
            ];
            let own = tally.and_then(|tally| tally.combatants.get(who.index()));
            let totals =
                own.map(|own| [own.damage_dealt, own.damage_taken, own.interceptions_made]);
            let figures =
                totals.into_iter().flatten().map(|total| right(&total.to_string(), 7, PLAIN));
            (
                Line::from_iter(head.into_iter().chain(figures)),
                Some(Click::Row(Panel::Actions as usize, row)),
            )
        });
        canvas.list(area, rows.collect(), self.tab.summary_row);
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
