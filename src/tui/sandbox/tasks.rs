//! Work that may take long, and so is done off the interface's thread.

use super::Sandbox;
use crate::ai::Stop;
use crate::tui::chrome::Notice;
use crate::tui::message::Task;
use crate::tui::reply::Reply;
use std::time::Duration;
use strum::Display;

/// Most tasks end within this time, and then show in the very next frame.
const BLINK: Duration = Duration::from_millis(5);
/// How long a sandbox that is closing waits for a file to be written, or to be given up.
const PATIENCE: Duration = Duration::from_secs(2);

/// The header shows these names.
#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Job {
    Reloading,
    /// A slow policy is choosing.
    Thinking,
    Searching,
    Saving,
    /// The fight's past is being read, for the summary or the inspector.
    Counting,
}

/// What the sandbox does with a task's result.
pub type Sequel = Box<dyn FnOnce(&mut Sandbox) -> Option<Reply> + Send>;

impl Sandbox {
    /// Does `work` on a worker, and then `sequel` here. It replaces any other job of its kind, but
    /// for a save.
    pub(super) fn aside<T: Send + 'static>(
        &mut self,
        job: Job,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) -> Option<Reply> + Send + 'static,
    ) -> Option<Reply> {
        if job != Job::Saving {
            self.cancel(job);
        }
        let task = Task::start(&self.outbox, |stop| -> Sequel {
            let result = work(stop);
            Box::new(|sandbox| sequel(sandbox, result))
        });
        match task.take(BLINK) {
            Some(sequel) => return sequel(self),
            None => self.tasks.push((job, task)),
        }
        None
    }

    pub(super) fn cancel(&mut self, job: Job) {
        self.tasks.retain(|&(own, _)| own != job);
    }

    pub(super) fn is_doing(&self, job: Job) -> bool {
        self.tasks.iter().any(|&(own, _)| own == job)
    }

    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Takes the result of one task that has ended, if any has.
    pub fn finish_task(&mut self) -> Option<Option<Reply>> {
        let mut tasks = self.tasks.iter().enumerate();
        let (index, sequel) =
            tasks.find_map(|(index, (_, task))| Some((index, task.take(Duration::ZERO)?)))?;
        self.tasks.remove(index);
        Some(sequel(self))
    }

    /// Lets the files that the user asked for be written. Returns what to say if one was not.
    pub(super) fn finish_saving(&mut self) -> Option<String> {
        let mut failure = None;
        for (_, task) in
            std::mem::take(&mut self.tasks).into_iter().filter(|&(job, _)| job == Job::Saving)
        {
            let sequel = task.take(PATIENCE).or_else(|| {
                task.cancel();
                task.take(PATIENCE)
            });
            if let Some(Reply::Say(Notice::Error(error))) = sequel.and_then(|sequel| sequel(self)) {
                failure = Some(error);
            }
        }
        failure
    }
}
