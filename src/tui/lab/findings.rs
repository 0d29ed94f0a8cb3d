//! The review's findings, and its sections that are plain tables.

use super::Section;
use super::table::ShownRow;
use super::view::LabView;
use crate::lab::Topic;
use crate::text::wrap;
use crate::tui::canvas::{Canvas, ListRow, inside, padded};
use crate::tui::cells::pointer;
use crate::tui::click::Click;
use crate::tui::theme::{ACCENT, BAD, FAINT, GOOD, LOUD, PLAIN};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

impl LabView<'_> {
    pub(super) fn finding_lines(&self, width: u16) -> Vec<ListRow> {
        let mut lines = Vec::new();
        for (index, finding) in self.review.findings.iter().enumerate() {
            let is_selected = self.pointed(Section::Findings) == Some(index);
            let (kind, click) =
                (format!("{}:", finding.kind), Some(Click::SectionRow(Section::Findings, index)));
            let wrapped = wrap(&format!("{kind} {}", finding.text), width.into(), "  ");
            for (number, line) in wrapped.into_iter().enumerate() {
                let (head, rest) =
                    line.split_at(if number == 0 { kind.len().min(line.len()) } else { 0 });
                let spans = vec![
                    pointer(is_selected && number == 0),
                    Span::styled(head.to_owned(), LOUD),
                    rest.to_owned().into(),
                ];
                lines.push((Line::from(spans), click));
            }
        }
        if lines.is_empty() {
            let words = if self.study.is_reviewed {
                Span::styled(" Nothing seems wrong with it.", GOOD)
            } else {
                Span::styled(" None so far.", FAINT)
            };
            lines.push((words.into(), None));
        }
        lines
    }

    pub(super) fn draw_findings(&self, canvas: &mut Canvas, panel: Rect) {
        canvas.title(panel, "Findings", self.is_focused(Section::Findings));
        let lines = self.finding_lines(padded(panel).width);
        let selected = Some(Click::SectionRow(Section::Findings, self.tab.row(Section::Findings)));
        let anchor = lines.iter().rposition(|(_, click)| *click == selected).unwrap_or(0);
        canvas.list(inside(panel), lines, anchor);
    }

    pub(super) fn draw_topic(&self, canvas: &mut Canvas, panel: Rect, topic: Topic) {
        let Some(table) = self.study.table(topic) else { return };
        let style = if matches!(topic, Topic::Endings | Topic::FirstFalls) { BAD } else { ACCENT };
        let figure = |text: &String| {
            let is_slight = text.starts_with('~') || text == "0" || text == "-";
            Span::styled(text.clone(), if is_slight { FAINT } else { PLAIN })
        };
        let rows = table.rows.iter().map(|row| ShownRow {
            label: row.label.clone(),
            bar: row.share.map(|share| (share, style)),
            figures: row.figures.iter().map(figure).collect(),
            ..ShownRow::default()
        });
        self.table(canvas, panel, Section::Table(topic), &table.columns, rows.collect());
    }
}
