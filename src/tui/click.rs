//! What a click on each part of the screen means.

use super::fight::{LineId, MenuRow, Panel};
use super::keymap::Command;
use super::lab::Section;
use crate::model::Who;

/// It comes from the last frame, so what it names may be gone by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Command(Command),
    /// A position on the timeline.
    Seek(usize),
    Panel(Panel),
    Combatant(Who),
    /// A row of the Interception panel.
    Ally(usize),
    Action(MenuRow),
    SummaryRow(usize),
    Line(LineId),
    Section(Section),
    SectionRow(Section, usize),
    /// A row of the picker's first column, or of its second.
    Item(usize),
    Encounter(usize),
    DialogRow(usize),
}
