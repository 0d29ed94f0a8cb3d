//! Jumps to a stage of a campaign, with a typical party for it.

use super::Sandbox;
use super::tasks::Job;
use crate::ai::Stop;
use crate::replay::{Jump, Setup};
use crate::tui::keymap::{Command, key};
use crate::tui::overlay::{Answer, Question};
use crate::tui::reply::Reply;

impl Sandbox {
    pub(super) fn ask_for_stage(&self) -> Option<Reply> {
        let campaign = &self.playtest.setup().campaign;
        if campaign.is_lone() {
            return Reply::info("Only a campaign has stages");
        }
        let stages = campaign.stages.iter().enumerate().map(|(position, stage)| {
            (format!("{} {}", position + 1, stage.encounter.name), Answer::Stage(position))
        });
        Reply::open(
            Question::OneOf(stages.collect()).ask("Jump to a stage, with a typical party", ""),
        )
    }

    /// The run that is left is kept to come back to.
    pub(super) fn jump(&mut self, position: usize) -> Option<Reply> {
        let (campaign, player) = (self.playtest.setup().campaign.clone(), self.playtest.player());
        let work = move |stop: &Stop| {
            (position > 0).then(|| Jump::typical(&campaign, position, player, stop)).transpose()
        };
        self.in_background(Job::Thinking, work, move |sandbox, jump| {
            let jump = match jump {
                Ok(jump) => jump,
                Err(error) => {
                    return Reply::error(format!("Cannot play the stages before it: {error}"));
                }
            };
            let party = match &jump {
                None => String::new(),
                Some(Jump { policy, party, .. }) if party.is_empty() => {
                    format!(", with a fresh party, as {policy} never got so far")
                }
                Some(Jump { policy, .. }) => format!(", with a typical party under {policy}"),
            };
            let setup = Setup { jump, ..sandbox.playtest.setup().clone() };
            sandbox.start_run(sandbox.playtest.restarted(setup), true);
            let (stage, back) = (position + 1, key(Command::Undo));
            sandbox.begin().or(Reply::info(format!("Stage {stage}{party}. {back} undoes the jump")))
        })
    }
}
