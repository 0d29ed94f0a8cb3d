//! Takes the terminal over, and gives it back however the program ends.

use super::{Message, text_editor};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    MouseEventKind,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};
use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::path::Path;
use std::process;
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

type Backend = CrosstermBackend<BufWriter<Stdout>>;

pub fn has_terminal() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub struct Console {
    terminal: Terminal<Backend>,
    /// The reader waits for this after each event, so that it never takes an editor's keys.
    go_ahead: Sender<()>,
}

impl Console {
    pub fn open(outbox: &Sender<Message>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
            // A worker's panic must not leave the interface drawing on the main screen.
            process::exit(101);
        }));
        #[cfg(unix)]
        unix::listen(outbox.clone())?;

        let (go_ahead, permits) = mpsc::channel();
        let screen = Self { terminal: enter().inspect_err(|_| leave())?, go_ahead };
        let outbox = outbox.clone();
        thread::spawn(move || {
            while let Ok(event) = crossterm::event::read() {
                let is_idle_motion =
                    matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
                if !is_idle_motion
                    && (outbox.send(Message::Input(event)).is_err() || permits.recv().is_err())
                {
                    return;
                }
            }
            _ = outbox.send(Message::Quit);
        });
        Ok(screen)
    }

    pub fn draw(&mut self, show: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(show).map(drop)
    }

    pub fn read_on(&self) {
        _ = self.go_ahead.send(());
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        self.released(unix::stop)??;
        Ok(())
    }

    /// Opens a file in the user's editor. The inner error is the editor's, and is not fatal.
    pub fn edit(&mut self, path: &Path, line: Option<usize>) -> io::Result<Result<(), String>> {
        let editor = text_editor::chosen();
        let status = match text_editor::command(&editor) {
            Ok(mut command) => {
                let arguments =
                    text_editor::arguments(Path::new(command.get_program()), path, line);
                self.released(|| command.args(arguments).status())?
                    .map_err(|error| error.to_string())
            }
            Err(reason) => Err(reason),
        };
        Ok(match status {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("{editor} ended with {status}")),
            Err(reason) => Err(format!("Cannot start {editor}: {reason}. Set VISUAL or EDITOR")),
        })
    }

    /// Gives the terminal back while some work is done.
    fn released<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        leave();
        let result = work();
        self.terminal = enter()?;
        Ok(result)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // This marks the cursor as shown. Left to the terminal's own drop, a failure would panic.
        if self.terminal.show_cursor().is_err() {
            process::exit(1);
        }
        leave();
    }
}

fn enter() -> io::Result<Terminal<Backend>> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // Windows' old console cannot mark a paste, and is of use all the same.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(64 << 10, io::stdout())))
}

fn leave() {
    _ = execute!(io::stdout(), DisableBracketedPaste);
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = disable_raw_mode();
}

#[cfg(unix)]
mod unix {
    use super::*;
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub fn listen(outbox: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ])?;
        thread::spawn(move || {
            for signal in &mut signals {
                // While an editor has the terminal, the interface is waiting and cannot answer.
                match (signal, crossterm::terminal::is_raw_mode_enabled().unwrap_or(true)) {
                    // A file is past its size limit. The write fails too, and that is reported.
                    (SIGXFSZ, _) => {}
                    (SIGTSTP, true) => _ = outbox.send(Message::Suspend),
                    (_, true) => _ = outbox.send(Message::Quit),
                    (SIGINT | SIGQUIT, false) => {}
                    (_, false) => _ = emulate_default_handler(signal),
                }
            }
        });
        // A closed terminal sends no signal to every process, and makes the key reader spin.
        thread::spawn(|| {
            let stdin = io::stdin();
            let mut hangup = [PollFd::new(&stdin, PollFlags::empty())];
            while poll(&mut hangup, None) == Err(rustix::io::Errno::INTR) {}
            if hangup[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                process::exit(1);
            }
        });
        Ok(())
    }

    /// Returns when the shell brings the program back.
    pub fn stop() -> io::Result<()> {
        emulate_default_handler(SIGTSTP)
    }
}
