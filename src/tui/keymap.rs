//! The one table of keys. It drives dispatch, the footer, the help page and the manual.

use crate::model::{Policy, Verb};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum KeyScope {
    Everywhere,
    Picker,
    #[strum(to_string = "Playing")]
    Play,
    Time,
    #[strum(to_string = "What if")]
    WhatIf,
    #[strum(to_string = "Tabs and files")]
    Sandbox,
    Lab,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Fight,
    Lab,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Confirm,
    Back,
    NextPanel,
    PreviousPanel,
    Search,
    SearchAgain,
    Help,
    Quit,
    Interrupt,
    Suspend,
    LetPolicy,
    Step,
    Autoplay,
    Select(Verb),
    NextTarget,
    PreviousTarget,
    ToggleControl,
    NextPolicy,
    Delete,
    Inspect,
    Zoom,
    Undo,
    Redo,
    PreviousTick,
    NextTick,
    GoToTick,
    PreviousMoment,
    NextMoment,
    Swing,
    Restart,
    NewSeed,
    TypeSeed,
    Jump,
    Edit,
    Force(bool),
    GoToDifference,
    Show(Tab),
    OpenPack,
    Report,
    Save,
    Transcript,
    Export,
    NextLabPolicy,
    Turn(i8),
    Write,
    FocusTarget,
}

pub struct Binding {
    pub scope: KeyScope,
    pub keys: &'static [&'static str],
    pub command: Command,
    pub help: &'static str,
}

const fn bind(
    scope: KeyScope,
    keys: &'static [&'static str],
    command: Command,
    help: &'static str,
) -> Binding {
    Binding { scope, keys, command, help }
}

/// A command may have a second row, to say what it means on one screen.
#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use {Command::*, KeyScope::*};
    &[
        bind(Play, &["Enter"], Confirm, "Take the selected action, and play on to your next turn"),
        bind(Play, &["Space"], LetPolicy, "Let the policy take this turn, and play on to your next"),
        bind(Play, &["."], Step, "Let the policy or the AI play one action only"),
        bind(Play, &["p"], Autoplay, "Autoplay, or pause it"),
        bind(Play, &["c"], ToggleControl, "Take over the selected combatant, or hand it back"),
        bind(Play, &["P"], NextPolicy, "Change the policy that Space and the odds use"),
        bind(Play, &["i"], Inspect, "Go into the inspector, or back out"),
        bind(Play, &["z"], Zoom, "Zoom this panel to the whole screen"),
        bind(Play, &["a"], Select(Verb::Attack), "Select an attack; again for the next"),
        bind(Play, &["g"], Select(Verb::Guard), "Select guard"),
        bind(Play, &["b"], Select(Verb::Brace), "Select brace"),
        bind(Play, &["o"], Select(Verb::Reposition), "Select an outflank or reposition; again for the next"),
        bind(Play, &["d"], Select(Verb::Disengage), "Select a way to disengage; again for the next"),
        bind(Play, &["m"], Select(Verb::Move), "Select a move; again for the next"),
        bind(Play, &["v"], Select(Verb::Use), "Select an ability; again for the next"),
        bind(Play, &["x", "L"], NextTarget, "List the selected action's targets, and select the next"),
        bind(Play, &["H"], PreviousTarget, "Select the previous target"),
        bind(Time, &["u"], Undo, "Undo a choice, a restart or a jump; the dice stay the same"),
        bind(Time, &["U", "Ctrl-R"], Redo, "Redo"),
        bind(Time, &["←", "h"], Left, "One action back"),
        bind(Time, &["→", "l"], Right, "One action forward"),
        bind(Time, &["["], PreviousTick, "One tick back"),
        bind(Time, &["]"], NextTick, "One tick forward"),
        bind(Time, &["Home"], First, "To the start"),
        bind(Time, &["End"], Last, "To the latest moment"),
        bind(Time, &["t"], GoToTick, "To a tick by its number"),
        bind(Time, &[">"], NextMoment, "To the next key moment, which the timeline marks"),
        bind(Time, &["<"], PreviousMoment, "To the previous one"),
        bind(Time, &["w"], Swing, "To the biggest swings in the odds, one by one"),
        bind(WhatIf, &["e"], Edit, "Edit a combatant, a zone or the cast"),
        bind(WhatIf, &["f"], Force(true), "Force the next roll to succeed"),
        bind(WhatIf, &["F"], Force(false), "Force the next roll to fail"),
        bind(WhatIf, &["r"], Restart, "Restart on the same seed"),
        bind(WhatIf, &["R"], NewSeed, "Restart on a new seed"),
        bind(WhatIf, &["#"], TypeSeed, "Type a seed to play"),
        bind(WhatIf, &["S"], Jump, "Jump to a stage of a campaign, with a typical party"),
        bind(WhatIf, &["D"], GoToDifference, "To where the last reload changed the fight"),
        bind(Sandbox, &["1"], Show(Tab::Fight), "The Fight tab"),
        bind(Sandbox, &["2"], Show(Tab::Lab), "The Lab tab"),
        bind(Sandbox, &["3"], Show(Tab::Log), "The Log tab"),
        bind(Sandbox, &["E"], OpenPack, "Open the pack in $VISUAL or $EDITOR"),
        bind(Sandbox, &["!"], Report, "Show the pack's errors and warnings, and the last reload"),
        bind(Sandbox, &["s"], Save, "Save a replay"),
        bind(Sandbox, &["T"], Transcript, "Export a Markdown transcript"),
        bind(Sandbox, &["X"], Export, "Export this moment of the fight as a new pack"),
        bind(Lab, &["Enter"], Confirm, "Open a fight in which this happens, or type a range to sweep"),
        bind(Lab, &["p"], NextLabPolicy, "Play as the next policy"),
        bind(Lab, &["←", "h"], Left, "The page before"),
        bind(Lab, &["→", "l"], Right, "The next page"),
        bind(Lab, &["-"], Turn(-1), "Turn the selected value down"),
        bind(Lab, &["+", "="], Turn(1), "Turn the selected value up"),
        bind(Lab, &["w"], Write, "Write the turned values to the pack's files"),
        bind(Lab, &["u"], Undo, "Put the turned values back"),
        bind(Log, &["←", "h"], Left, "Show less of the selected target"),
        bind(Log, &["→", "l"], Right, "Show more of it"),
        bind(Log, &["f"], FocusTarget, "Show only the selected target, or all"),
        bind(Log, &["Enter"], Confirm, "Back to the latest lines, after paging"),
        bind(Picker, &["x", "Del"], Delete, "Delete the selected autosave; press it twice"),
        bind(Everywhere, &["↑", "k"], Up, "Up"),
        bind(Everywhere, &["↓", "j"], Down, "Down"),
        bind(Everywhere, &["←", "h"], Left, "Left, or one less"),
        bind(Everywhere, &["→", "l"], Right, "Right, or one more"),
        bind(Everywhere, &["PgUp"], PageUp, "A page up"),
        bind(Everywhere, &["PgDn"], PageDown, "A page down"),
        bind(Everywhere, &["Enter"], Confirm, "Choose"),
        bind(Everywhere, &["Esc"], Back, "Go back, as far as the picker"),
        bind(Everywhere, &["Tab"], NextPanel, "Next panel"),
        bind(Everywhere, &["Shift-Tab"], PreviousPanel, "Previous panel"),
        bind(Everywhere, &["/"], Search, "Search the narration, the Zones panel or the picker"),
        bind(Everywhere, &["n"], SearchAgain, "Next match"),
        bind(Everywhere, &["?"], Help, "Help"),
        bind(Everywhere, &["q"], Quit, "Quit, or close a dialog"),
        bind(Everywhere, &["Ctrl-C"], Interrupt, "Quit from anywhere"),
        bind(Everywhere, &["Ctrl-Z"], Suspend, "Suspend"),
    ]
};

impl KeyScope {
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.scope == self)
    }
}

/// The command of a key, from the first of the scopes that binds it.
pub fn command(key: KeyEvent, scopes: &[KeyScope]) -> Option<Command> {
    let name = name(key)?;
    let mut active =
        scopes.iter().chain(&[KeyScope::Everywhere]).flat_map(|scope| scope.bindings());
    active.find(|binding| binding.keys.contains(&name.as_str())).map(|binding| binding.command)
}

/// The first key of a command, or nothing if it has none.
pub fn key(command: Command) -> &'static str {
    BINDINGS.iter().find(|binding| binding.command == command).map_or("", |binding| binding.keys[0])
}

fn name(key: KeyEvent) -> Option<String> {
    // Windows reports AltGr, which some layouts need for brackets, as Ctrl with Alt. With a letter,
    // that is an Esc that came just before it.
    let is_control = |sign: char| {
        key.modifiers.contains(KeyModifiers::CONTROL)
            && (sign.is_ascii_alphabetic() || !key.modifiers.contains(KeyModifiers::ALT))
    };
    let name = match key.code {
        KeyCode::Char(letter) if is_control(letter) => {
            return Some(format!("Ctrl-{}", letter.to_ascii_uppercase()));
        }
        KeyCode::Char(' ') => "Space",
        KeyCode::Char(letter) => return Some(letter.into()),
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::Enter => "Enter",
        KeyCode::Delete => "Del",
        KeyCode::Esc => "Esc",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "Shift-Tab",
        _ => return None,
    };
    Some(name.into())
}

/// The table as the manual prints it.
pub fn key_table() -> String {
    let rows = KeyScope::VARIANTS.iter().flat_map(|scope| scope.bindings());
    let rows = rows.map(|Binding { scope, keys, help, .. }| {
        format!("| {scope} | `{}` | {help} |\n", keys.join("` `"))
    });
    ["| Where | Keys | What |\n|---|---|---|\n".into()].into_iter().chain(rows).collect()
}

impl Command {
    /// How many rows it moves a selection or a scroll, if it does.
    pub fn rows(self) -> Option<isize> {
        match self {
            Self::Up => Some(-1),
            Self::Down => Some(1),
            Self::PageUp => Some(-10),
            Self::PageDown => Some(10),
            _ => None,
        }
    }
}

/// A selection moved by some rows. One step wraps around; a page stops at the end.
pub fn moved(selected: usize, rows: isize, length: usize) -> usize {
    match rows {
        _ if length == 0 => 0,
        -1 | 1 => (selected + length).saturating_add_signed(rows) % length,
        _ => selected.saturating_add_signed(rows).min(length - 1),
    }
}

/// The same among some things. One that is not among them counts as the first.
pub fn moved_among<T: Copy + PartialEq>(all: &[T], selected: T, rows: isize) -> T {
    let present = all.iter().position(|&own| own == selected).unwrap_or(0);
    all[moved(present, rows, all.len())]
}

/// The policy that comes after this one, and after the last the first.
pub fn next_policy(policy: Policy) -> Policy {
    moved_among(Policy::VARIANTS, policy, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_with_alt_is_ctrl_for_a_letter_and_altgr_for_a_sign() {
        let with_both = |sign| {
            command(
                KeyEvent::new(KeyCode::Char(sign), KeyModifiers::CONTROL | KeyModifiers::ALT),
                &[KeyScope::Play, KeyScope::Time],
            )
        };
        assert_eq!(
            ['c', '['].map(with_both),
            [Some(Command::Interrupt), Some(Command::PreviousTick)]
        );
    }

    #[test]
    fn a_key_means_one_command_on_each_screen() {
        use KeyScope::*;
        for screen in [
            &[Play, Time, WhatIf, Sandbox, Everywhere][..],
            &[Lab, Sandbox, Everywhere],
            &[Log, Sandbox, Everywhere],
            &[Picker, Sandbox, Everywhere],
        ] {
            let active = || BINDINGS.iter().filter(|binding| screen.contains(&binding.scope));
            for (one, other) in active().flat_map(|one| active().map(move |other| (one, other))) {
                assert!(
                    one.command == other.command
                        || one.keys.iter().all(|key| !other.keys.contains(key)),
                    "{:?}",
                    one.keys
                );
            }
        }
    }
}
