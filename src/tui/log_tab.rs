//! The Log tab: engine events, reloads and workers, by target and level.

use super::canvas::{Canvas, beside, inside, padded};
use super::chrome::Hint;
use super::keymap::Command;
use super::theme::{ALERT, CURRENT, FAINT, LOUD, PLAIN, STRONG};
use crate::text::wrap;
use log::{Level, LevelFilter};
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use tui_logger::{
    Drain, ExtLogRecord, LogFormatter, TuiLoggerTargetWidget, TuiLoggerWidget, TuiWidgetEvent,
    TuiWidgetState,
};

/// The widget does not clip, so this must hold the levels and the longest target.
const TARGETS_WIDTH: u16 = 30;

/// The library's own format breaks lines in the middle of words and numbers.
struct Wrapped;

impl LogFormatter for Wrapped {
    fn min_width(&self) -> u16 {
        20
    }

    fn format(&self, width: usize, record: &ExtLogRecord) -> Vec<Line<'_>> {
        let style = match record.level {
            Level::Error => ALERT,
            Level::Warn => LOUD,
            Level::Info => PLAIN,
            Level::Debug | Level::Trace => FAINT,
        };
        let time = if width > 70 {
            record.timestamp.strftime("%H:%M:%S ").to_string()
        } else {
            String::new()
        };
        let text = format!("{time}{:5} {}", record.level, record.msg());
        wrap(&text, width, &" ".repeat(time.len() + 6))
            .into_iter()
            .map(|line| Line::styled(line, style))
            .collect()
    }
}

/// Feeds the widget directly. The library's own logger wakes a thread a hundred times a second.
struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        Drain::new().log(record);
    }

    fn flush(&self) {}
}

pub fn install_logger() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Debug);
        tui_logger::set_default_level(LevelFilter::Debug);
    }
}

#[derive(Default)]
pub struct LogTab(TuiWidgetState);

impl LogTab {
    pub fn run(&self, command: Command) {
        self.0.transition(match command {
            Command::Up => TuiWidgetEvent::UpKey,
            Command::Down => TuiWidgetEvent::DownKey,
            Command::Left => TuiWidgetEvent::LeftKey,
            Command::Right => TuiWidgetEvent::RightKey,
            Command::PageUp => TuiWidgetEvent::PrevPageKey,
            Command::PageDown => TuiWidgetEvent::NextPageKey,
            Command::FocusTarget => TuiWidgetEvent::FocusKey,
            Command::Confirm => TuiWidgetEvent::EscapeKey,
            _ => return,
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [targets, lines] =
            beside(area, [Constraint::Length(TARGETS_WIDTH), Constraint::Fill(1)]);
        canvas.borders(&[targets, lines], Some(targets));
        canvas.title(targets, "Targets", true);
        canvas.title(lines, "Log", false);
        canvas.footnote(area, "Error Warn Info Debug");
        TuiLoggerTargetWidget::default()
            .style_show(STRONG)
            .style_hide(FAINT)
            .highlight_style(CURRENT)
            .state(&self.0)
            .render(inside(targets), canvas.buffer);
        TuiLoggerWidget::default()
            .formatter(Box::new(Wrapped))
            .state(&self.0)
            .render(padded(lines), canvas.buffer);
        vec![
            (Command::Down, "target"),
            (Command::Right, "level"),
            (Command::FocusTarget, "only this"),
            (Command::PageUp, "older"),
            (Command::Confirm, "latest"),
        ]
    }
}
