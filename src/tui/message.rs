//! What wakes the interface, and the workers that run beside it.

use super::fight::OddsNews;
use super::lab::LabNews;
use crate::ai::Stop;
use crate::lab::Control;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

pub enum Message {
    Input(crossterm::event::Event),
    /// Autoplay's next action is due.
    Autoplay,
    /// Something happened in the pack's folder.
    FolderChanged,
    /// A task has its result ready.
    TaskDone,
    Odds(OddsNews),
    Lab(Control, LabNews),
    Suspend,
    Quit,
}

/// It is boxed, so that the code that starts a thread is compiled once.
type Work = Box<dyn FnOnce(Control, &dyn Fn(Message)) + Send>;

/// Long work on a thread of its own. Dropping it stops the work without waiting for it.
pub struct Worker {
    control: Control,
}

impl Worker {
    pub fn start(outbox: &Sender<Message>, work: Work) -> Self {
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

/// A worker that has one result.
pub struct Task<T> {
    result: Receiver<T>,
    worker: Worker,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(outbox: &Sender<Message>, work: Box<dyn FnOnce(&Stop) -> T + Send>) -> Self {
        let (done, result) = mpsc::channel();
        let work: Work = Box::new(move |control, send| {
            if done.send(work(&control.stop)).is_ok() {
                send(Message::TaskDone);
            }
        });
        Self { result, worker: Worker::start(outbox, work) }
    }

    /// The result, if it comes within this time.
    pub fn take(&self, patience: Duration) -> Option<T> {
        self.result.recv_timeout(patience).ok()
    }

    pub fn cancel(&self) {
        self.worker.control.cancel();
    }
}
