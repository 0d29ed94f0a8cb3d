//! The summary that takes the menu's place when the fight is over.

use super::{FightView, Panel};
use crate::engine::Mechanic;
use crate::narrate::Page;
use crate::tui::canvas::{Canvas, Click, inside};
use crate::tui::cells::{self, left, pointer, right};
use crate::tui::keymap::{Command, Tab, key};
use crate::tui::theme::{self, FAINT, PLAIN};
use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

impl FightView<'_> {
    pub(super) fn draw_summary(&self, canvas: &mut Canvas, panel: Rect) {
        let (scene, tally) = (self.scene(), self.tab.past().map(|past| &past.tally));
        let names = (usize::from(inside(panel).width) - 31).min(26);
        canvas.title(panel, "Summary", self.is_focused(Panel::Actions));
        for (column, label) in ["dealt", "taken", "saves"].into_iter().enumerate() {
            canvas.label(panel, names + 11 + 7 * column, label);
        }
        let rows = scene.encounter().everyone().map(|who| {
            let is_selected = who.index() == self.tab.action && self.leads(Panel::Actions);
            let fate = left(
                &format!(" {}", scene[who].presence),
                9,
                if scene[who].is_fighting() { PLAIN } else { FAINT },
            );
            let (glyph, style) = theme::side(scene.encounter(), who);
            let head = [
                pointer(is_selected),
                left(&glyph.to_string(), 2, style),
                cells::name(scene.name(who), names - 2, style),
                fate,
            ];
            let own = tally.map(|tally| &tally.combatants[who.index()]);
            let totals =
                own.map(|own| [own.damage_dealt, own.damage_taken, own.interceptions_made]);
            let figures =
                totals.into_iter().flatten().map(|total| right(&total.to_string(), 7, PLAIN));
            (
                Line::from_iter(head.into_iter().chain(figures)),
                Some(Click::Row(Panel::Actions as usize, who.index())),
            )
        });
        canvas.list(inside(panel), rows.collect(), self.tab.action);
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
