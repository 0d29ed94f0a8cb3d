//! Styles from the terminal's own palette. Yellow, blue, black and white are left out, since each
//! is hard to read on some background.

use crate::model::{Encounter, Scene, SideId, State, Who};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dim();
pub const STRONG: Style = Style::new().bold();
pub const ACCENT: Style = Style::new().cyan();
pub const HEADING: Style = Style::new().cyan().bold();
pub const GOOD: Style = Style::new().green();
pub const BAD: Style = Style::new().red();
pub const ALERT: Style = Style::new().red().bold();
pub const NOTABLE: Style = Style::new().magenta();
pub const LOUD: Style = Style::new().magenta().bold();
pub const CURRENT: Style = Style::new().reversed().bold();
pub const WIND_UP: Style = Style::new().red().reversed().bold();

/// The glyph and style of the side that a combatant starts on.
pub fn side(encounter: &Encounter, who: Who) -> (&'static str, Style) {
    of_side(encounter, encounter[who].start.side)
}

/// Those of the side that it is on now. One who is summoned is on its summoner's.
pub fn side_now(scene: &Scene, who: Who) -> (&'static str, Style) {
    of_side(scene.encounter(), scene[who].side)
}

/// The party's are always the first.
fn of_side(encounter: &Encounter, side: SideId) -> (&'static str, Style) {
    const HOSTILE: [(&str, Style); 4] = [("○", BAD), ("◇", NOTABLE), ("△", ACCENT), ("□", PLAIN)];
    let (own, party) = (side.index(), encounter.party().index());
    if own == party {
        ("●", GOOD)
    } else {
        HOSTILE[(own - usize::from(own > party)) % HOSTILE.len()]
    }
}

pub fn state(state: State) -> Style {
    match state {
        State::Engaged | State::Backline => PLAIN,
        State::Protected | State::Guarded => ACCENT,
        State::Isolated | State::OffBalance | State::Exposed => NOTABLE,
        State::Fleeing => ALERT,
    }
}

/// Under `NO_COLOR` no colour is set at all, as setting one can wipe bold and reverse.
pub fn remove_color(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    }
}
