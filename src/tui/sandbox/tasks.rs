//! Work that may take long, and so is done off the interface's thread.

use super::Sandbox;
use crate::ai::Stop;
use crate::tui::chrome::Notice;
use crate::tui::message::Task;
use crate::tui::reply::Reply;
use std::time::Duration;
use strum::Display;

/// Most tasks end within this time, and then show in the very next frame.
const BRIEF_WAIT: Duration = Duration::from_millis(5);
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
pub type FollowUp = Box<dyn FnOnce(&mut Sandbox) -> Option<Reply> + Send>;

type Work = Box<dyn FnOnce(&Stop) -> FollowUp + Send>;

impl Sandbox {
    /// Does `work` on a worker, and then `follow_up` here. It replaces any other job of its kind, but
    /// for a save.
    pub(super) fn in_background<T: Send + 'static>(
        &mut self,
        job: Job,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
        follow_up: impl FnOnce(&mut Self, T) -> Option<Reply> + Send + 'static,
    ) -> Option<Reply> {
        let work: Work = Box::new(|stop| {
            let result = work(stop);
            Box::new(|sandbox| follow_up(sandbox, result))
        });
        self.start_task(job, work)
    }

    fn start_task(&mut self, job: Job, work: Work) -> Option<Reply> {
        if job != Job::Saving {
            self.cancel(job);
        }
        let task = Task::start(&self.outbox, work);
        match task.take(BRIEF_WAIT) {
            Some(follow_up) => return follow_up(self),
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
        let (index, follow_up) =
            tasks.find_map(|(index, (_, task))| Some((index, task.take(Duration::ZERO)?)))?;
        self.tasks.remove(index);
        Some(follow_up(self))
    }

    /// Lets the files that the user asked for be written. Returns what to say if one was not.
    pub(super) fn finish_saving(&mut self) -> Option<String> {
        let mut failure = None;
        for (_, task) in
            std::mem::take(&mut self.tasks).into_iter().filter(|&(job, _)| job == Job::Saving)
        {
            let follow_up = task.take(PATIENCE).or_else(|| {
                task.cancel();
                task.take(PATIENCE)
            });
            if let Some(Reply::Say(Notice::Error(error))) =
                follow_up.and_then(|follow_up| follow_up(self))
            {
                failure = Some(error);
            }
        }
        failure
    }
}
