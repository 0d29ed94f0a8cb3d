//! The lab's figures for each combatant, and the selected one's morale and mix of actions.

use super::Section;
use super::chart::LineChart;
use super::table::ShownRow;
use super::view::LabView;
use crate::lab::Tally;
use crate::model::{Verb, Who};
use crate::text::percent;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::table::{Cell, Table, exactly};
use crate::tui::theme::{self, ACCENT, PLAIN};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use strum::VariantArray;

impl LabView<'_> {
    pub(super) fn draw_combatants(&self, canvas: &mut Canvas, panel: Rect) {
        let (tally, encounter) = (self.tally, self.encounter);
        let rows = tally.participants().map(|(index, own)| {
            let who = Who::at(index);
            let (glyph, style) = theme::side(encounter, who);
            let figures = tally.combatant_figures(own).map(Span::raw).into();
            let label = encounter[who].name.clone();
            ShownRow { glyph: Some(glyph), label, style, bar: None, figures }
        });
        self.table(canvas, panel, Section::Combatants, &Tally::COMBATANT_COLUMNS, rows.collect());
    }

    pub(super) fn draw_morale(&self, canvas: &mut Canvas, panel: Rect) {
        let row = self.tab.row(Section::Combatants);
        let Some((index, own)) = self.tally.participants().nth(row) else { return };
        let combatant = &self.encounter.cast[index];
        canvas.title(panel, &format!("{}: morale, and actions", combatant.name), false);
        let mix_width = match panel.width {
            71.. => 27,
            45.. => 15,
            _ => 0,
        };
        let [plot, mix] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(mix_width)])
            .spacing(2)
            .areas(padded(panel));
        // The last few ticks rest on too few fights to mean much.
        let means = self.tally.mean_morale(index).take(self.tally.ticks_percentile(95));
        let morale = [combatant.start.morale.into()].into_iter().chain(means);
        let points: Vec<_> = (0..).map(f64::from).zip(morale).collect();
        let ends = [0, points.len() as i32 - 1];
        LineChart { points: &points, marked: None, ends, across: "tick", unit: "" }
            .draw(canvas, plot);

        let mut verbs: Vec<_> =
            Verb::VARIANTS.iter().filter(|&&verb| own.actions[verb] > 0).collect();
        verbs.sort_by_cached_key(|&&verb| usize::MAX - own.actions[verb] as usize);
        let rows = verbs.into_iter().map(|&verb| {
            let share = own.action_share(verb);
            let [name, figure] =
                [verb.to_string(), percent(share, 0)].map(|text| Cell::text(&text, PLAIN));
            (vec![name, Cell::Bar(share, None, ACCENT), figure], None)
        });
        let bar = exactly(usize::from(mix_width).saturating_sub(16));
        let table = Table::default().left("", exactly(10)).left("", bar).right("", exactly(4));
        table.draw_around(canvas, mix, rows.collect(), 0);
    }
}
