//! The terminal interface. Keys become commands, an update returns effects, and drawing changes
//! nothing.

mod app;
mod canvas;
mod cells;
mod chrome;
mod click;
mod fight;
mod keymap;
mod lab;
mod log_tab;
mod message;
mod overlay;
mod picker;
mod reply;
mod sandbox;
mod table;
mod terminal;
mod text_editor;
mod theme;

pub use app::App;
pub use keymap::key_table;
pub use message::Message;
pub use reply::{AppEffect, Opener, Opening, Places};
pub use terminal::{Console, has_terminal};

use crate::replay::Lineage;
use anyhow::{Result, bail};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

/// What the interface opens on.
pub enum Launch {
    Picker,
    /// The picker, with one pack's encounters.
    Choose {
        lineage: Lineage,
        seed: Option<u64>,
    },
    Sandbox(Box<Opening>),
    /// The sandbox, on something that is still to be read.
    Reading(Opener),
}

impl From<Opening> for Launch {
    fn from(opening: Opening) -> Self {
        Self::Sandbox(opening.into())
    }
}

pub fn run(launch: Launch) -> Result<()> {
    if !has_terminal() {
        bail!(
            "the sandbox needs a terminal, and not one with TERM=dumb; `shieldwall run PACK` prints a fight without one"
        );
    }
    log_tab::install_logger();
    let (outbox, inbox) = mpsc::channel();
    let screen = Console::open(&outbox)?;
    let mut app = App::new(launch, Places::usual(), outbox);
    let result = serve(&mut app, screen, &inbox);
    // The terminal is the shell's again by now, so this can be read.
    app.close().map_err(anyhow::Error::msg).and(result)
}

fn serve(app: &mut App, mut screen: Console, inbox: &Receiver<Message>) -> Result<()> {
    loop {
        tui_logger::move_events();
        screen.draw(|frame| app.show(frame))?;
        let patience = app.autoplay_due().map(|due| due.saturating_duration_since(Instant::now()));
        let first = match patience.map(|patience| inbox.recv_timeout(patience)) {
            Some(Err(RecvTimeoutError::Timeout)) => Message::Autoplay,
            Some(received) => received?,
            None => inbox.recv()?,
        };
        // All that is waiting is dealt with before the next frame.
        for message in [first].into_iter().chain(inbox.try_iter().take(64)) {
            let is_input = matches!(message, Message::Input(_));
            match app.update(message) {
                Some(AppEffect::Quit) => return Ok(()),
                Some(AppEffect::Suspend) => screen.suspend()?,
                Some(AppEffect::Edit(path, line)) => {
                    app.back_from_editor(screen.edit(&path, line)?)
                }
                None => {}
            }
            if is_input {
                screen.read_on();
            }
        }
    }
}
