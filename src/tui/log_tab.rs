//! The Log tab: engine events, reloads and workers, by target and level.

use super::canvas::Canvas;
use super::chrome::Hint;
use super::keymap::Command;
use super::theme::{ALERT, CURRENT, FAINT, LOUD};
use log::LevelFilter;
use ratatui::layout::Rect;
use ratatui::widgets::{BorderType, Widget};
use tui_logger::{
    Drain, TuiLoggerLevelOutput, TuiLoggerSmartWidget, TuiWidgetEvent, TuiWidgetState,
};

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
        TuiLoggerSmartWidget::default()
            .title_target(" Targets ")
            .title_log(" Log ")
            .border_type(BorderType::Rounded)
            .highlight_style(CURRENT)
            .style_error(ALERT)
            .style_warn(LOUD)
            .style_debug(FAINT)
            .output_separator(' ')
            .output_timestamp(Some("%H:%M:%S".into()))
            .output_level(Some(TuiLoggerLevelOutput::Abbreviated))
            .output_target(false)
            .output_file(false)
            .output_line(false)
            .state(&self.0)
            .render(area, canvas.buffer);
        vec![
            (Command::Down, "target"),
            (Command::Right, "level"),
            (Command::FocusTarget, "only this"),
            (Command::PageUp, "older"),
            (Command::Confirm, "latest"),
        ]
    }
}
