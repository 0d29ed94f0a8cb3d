//! What wakes the interface, and the workers that run beside it.

use super::fight::OddsNews;
use super::lab::LabNews;
use crate::lab::Control;
use std::sync::mpsc::Sender;

pub enum Message {
    Input(crossterm::event::Event),
    /// Autoplay's next action is due.
    Beat,
    /// Something happened in the pack's folder.
    FolderChanged,
    Odds(OddsNews),
    Lab(Control, LabNews),
    Suspend,
    Quit,
}

/// Long work on a thread of its own. Dropping it stops the work without waiting for it.
pub struct Worker {
    control: Control,
}

impl Worker {
    pub fn start(
        outbox: &Sender<Message>,
        work: impl FnOnce(Control, &dyn Fn(Message)) + Send + 'static,
    ) -> Self {
        let (control, outbox) = (Control::default(), outbox.clone());
        let own = control.clone();
        std::thread::spawn(move || work(own, &|message| _ = outbox.send(message)));
        Self { control }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
