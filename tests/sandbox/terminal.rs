//! The real binary in a pseudo-terminal.

use super::PATIENCE;
use super::play::DUEL;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_shieldwall");
const PLAY: &str = "\"$SW\" play pack.yaml --seed 1";

/// A shell script in a terminal of 100×30. `$SW` is the binary.
struct Session {
    master: Box<dyn MasterPty>,
    keys: Box<dyn Write>,
    shell: Box<dyn Child + Send + Sync>,
    screen: Arc<Mutex<vt100::Parser>>,
    folder: Arc<TempDir>,
}

fn folder() -> Arc<TempDir> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("pack.yaml"), DUEL).unwrap();
    folder.into()
}

fn spawn(
    script: &str,
    folder: &TempDir,
) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pair =
        native_pty_system().openpty(PtySize { rows: 30, cols: 100, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script]);
    command.cwd(folder.path());
    command.env("SW", BINARY);
    command.env("SHIELDWALL_STATE", folder.path());
    command.env("THIS_TEST", std::env::current_exe().unwrap());
    command.env("TERM", "xterm");
    command.env_remove("NO_COLOR");
    command.env_remove("RUST_BACKTRACE");
    let shell = pair.slave.spawn_command(command).unwrap();
    (pair.master, shell)
}

#[track_caller]
fn eventually(what: impl Fn() -> String, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "{}", what());
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Session {
    fn new(script: &str) -> Self {
        Self::within(script, folder())
    }

    /// The shell stays afterwards, to keep the terminal open.
    fn within(script: &str, folder: Arc<TempDir>) -> Self {
        let (master, shell) = spawn(&format!("{script}; echo \"status $?\"; read _"), &folder);
        let screen = Arc::new(Mutex::new(vt100::Parser::new(
            30.try_into().unwrap(),
            100.try_into().unwrap(),
            0,
        )));
        let (mut output, parser) = (master.try_clone_reader().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { keys: master.take_writer().unwrap(), master, shell, screen, folder }
    }

    fn text(&self) -> String {
        self.screen.lock().unwrap().screen().contents()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        eventually(|| format!("no `{text}` on\n{}", self.text()), || self.text().contains(text));
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The process id that the script wrote down.
    fn pid(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("pid")).unwrap().trim().into()
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    fn is_restored(&mut self) -> &mut Self {
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ECHO |") && modes.contains("ICANON"), "{modes}");
        let screen = self.screen.lock().unwrap().screen().clone();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.shell.kill();
    }
}

fn with_pid(command: &str) -> String {
    format!("sh -c 'echo $$ > pid; exec {command}'")
}

#[test]
fn a_fight_is_played_from_the_picker_to_its_end() {
    let mut session = Session::new("\"$SW\"");
    session
        .sees("pack.yaml")
        .types("\r")
        .sees("Hero to act")
        .types(&"\r".repeat(101))
        .sees("Summary");
    session.types("3").sees("Targets").sees("fight.end").types("q").sees("status 0").is_restored();
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_anywhere() {
    for (keys, dialog) in [("", "Zones"), ("?", "Help"), ("e\r", "HP, now 40"), ("/", "Search")] {
        Session::new(PLAY)
            .sees("to act")
            .types(keys)
            .sees(dialog)
            .types("\x03")
            .sees("status 0")
            .is_restored();
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for signal in ["TERM", "HUP", "INT"] {
        Session::new(&with_pid(PLAY)).sees("to act").signal(signal).sees("status 0").is_restored();
    }
}

/// Stands in for the interface when this test program is run in a terminal by the next test.
#[test]
fn a_screen_that_fails() {
    let Ok(failure) = std::env::var("FAILURE") else {
        let output = std::process::Command::new(BINARY).output().unwrap();
        return assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("shieldwall run")
        );
    };
    let mut screen = shieldwall::internal::Console::open(&std::sync::mpsc::channel().0).unwrap();
    screen.draw(|_| assert_ne!(failure, "panic", "on purpose")).unwrap();
}

#[test]
fn the_terminal_is_restored_after_a_panic_or_an_early_return() {
    let run = |failure| {
        Session::new(&format!("FAILURE={failure} \"$THIS_TEST\" a_screen_that_fails --nocapture"))
    };
    run("panic").sees("status 101").sees("on purpose").is_restored();
    run("return").sees("status 0").is_restored();
    Session::new("\"$SW\" play missing.yaml").sees("status 1").is_restored();
}

#[test]
fn ctrl_z_and_fg_work() {
    let mut session = Session::new(&format!("set -m; {PLAY}; echo stopped; read _; fg"));
    session.sees("to act").types("\x1a").sees("stopped").is_restored();
    session
        .types("\n")
        .sees("tick 1  Hero to act")
        .types("\r")
        .sees("tick 2")
        .types("q")
        .sees("status 0")
        .is_restored();
}

#[test]
fn the_editor_gets_the_keys_and_its_save_is_loaded() {
    let editor =
        "VISUAL=\"sh -c 'echo editing; read hp; sed s/30/\\$hp/ \\$0 > new; mv new \\$0'\"";
    let mut session = Session::new(&format!("{editor} {PLAY}"));
    session.sees("to act").types("E").sees("editing").is_restored().types("77\n").sees("77/77");
}

#[test]
fn ctrl_z_inside_the_editor_returns_to_the_shell() {
    let editor = "VISUAL=\"sh -c 'echo editing; read _'\"";
    let mut session = Session::new(&format!("set -m; {editor} {PLAY}; echo stopped; fg"));
    session
        .sees("to act")
        .types("E")
        .sees("editing")
        .types("\x1a")
        .sees("stopped")
        .types("\n")
        .sees("to act");
}

#[test]
fn play_opens_a_found_fight_at_its_moment() {
    Session::new(&format!("{PLAY} --at combat.entity.defeated")).sees("falls to");
}

#[test]
fn a_kill_loses_nothing_and_two_sandboxes_keep_their_own_fights() {
    let mut first = Session::new(&with_pid(PLAY));
    let mut second = Session::within(PLAY, first.folder.clone());
    first.sees("to act").types("g\rg\r").sees("tick 3  Hero");
    second.sees("to act").types("b\r").sees("tick 2  Hero");
    first.signal("KILL").sees("status 137");
    Session::within("\"$SW\"", first.folder.clone()).sees("1 tick 3").sees("1 tick 2");
}

#[test]
fn no_color_sets_no_colour_and_keeps_the_selection() {
    let mut session = Session::new(&format!("NO_COLOR=1 {PLAY}"));
    let screen =
        session.sees("▶a Attack Ogre").sees("quit").screen.lock().unwrap().screen().clone();
    let cells = || {
        (0..30)
            .flat_map(|row| (0..100).map(move |column| (row, column)))
            .filter_map(|(row, column)| screen.cell(row, column))
    };
    assert!(cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(cells().any(vt100::Cell::inverse) && cells().any(vt100::Cell::bold));
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_sandbox_never_wakes() {
    let mut session = Session::new(&with_pid(PLAY));
    let tasks = format!("/proc/{}/task", session.sees("±1").pid());
    let switches = || -> Vec<String> {
        let statuses = std::fs::read_dir(&tasks)
            .unwrap()
            .flatten()
            .filter_map(|task| std::fs::read_to_string(task.path().join("status")).ok());
        statuses
            .flat_map(|status| {
                status
                    .lines()
                    .filter(|line| line.contains("ctxt") || line.contains("State"))
                    .map(String::from)
                    .collect::<Vec<_>>()
            })
            .collect()
    };
    eventually(
        || "it keeps waking".into(),
        || {
            let before = switches();
            std::thread::sleep(Duration::from_millis(1200));
            before == switches() && !before.concat().contains("running")
        },
    );
}

#[test]
fn closing_the_terminal_ends_the_program_even_with_sighup_ignored() {
    let folder = folder();
    let (master, mut shell) = spawn(&format!("trap '' HUP; {PLAY}; exit"), &folder);
    let (mut output, mut seen) = (master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&seen).contains("quit") {
        let mut bytes = [0; 4096];
        let length = output.read(&mut bytes).unwrap();
        assert_ne!(length, 0);
        seen.extend(&bytes[..length]);
    }
    drop((output, master));
    eventually(|| "it is still running".into(), || shell.try_wait().unwrap().is_some());
}

#[test]
fn play_judges_an_event_by_the_scene_at_that_event() {
    let folder = folder();
    let apart = DUEL.replace("ogre, zone: pit", "ogre, zone: door, hold: true");
    std::fs::write(folder.path().join("pack.yaml"), apart).unwrap();
    // The hero's first action is taken in the pit, and leaves it.
    Session::within(&format!("{PLAY} --at action:pit"), folder).sees("Seed 1");
}

#[test]
fn a_paste_is_not_taken_for_keys() {
    let mut session = Session::new(PLAY);
    assert!(session.sees("to act").screen.lock().unwrap().screen().bracketed_paste());
    session.types("\x1b[200~ q\r\x1b[201~").sees("nowhere to paste").sees("tick 1  Hero");
}

#[test]
fn a_limit_on_file_size_is_a_failed_save() {
    let mut session = Session::new(&format!("ulimit -f 1; {PLAY}"));
    session.sees("to act").types(" ").sees("Not saved").types("\x03");
    session.sees("status 1").sees("the fight was not saved").is_restored();
}

#[test]
fn a_dumb_terminal_is_refused_and_an_empty_state_folder_is_none() {
    Session::new(&format!("TERM=dumb {PLAY}")).sees("TERM=dumb").sees("status 1");
    let mut session = Session::new(&format!("SHIELDWALL_STATE= XDG_STATE_HOME=$PWD/xdg {PLAY}"));
    session.sees("to act").types(" q").sees("status 0");
    let folder = session.folder.path();
    assert!(folder.join("xdg/shieldwall/fights").is_dir() && !folder.join("fights").exists());
}

#[test]
fn an_editor_may_be_named_from_the_home_folder() {
    let script = "printf '#!/bin/sh\\necho got $1; read _' > ed; chmod +x ed";
    let mut session = Session::new(&format!("{script}; HOME=$PWD VISUAL='~/ed --wait' {PLAY}"));
    session.sees("to act").types("E").sees("got --wait");
}
