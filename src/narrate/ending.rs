//! How a fight or a run has ended, in a few words.

use crate::campaign::Run;
use crate::engine::Fight;
use crate::text::count;

impl Fight {
    /// "victory after 9 ticks", or "unfinished in tick 3".
    pub(crate) fn ending(&self) -> String {
        match self.outcome() {
            Some(outcome) => {
                format!("{outcome} after {}", count(self.scene().tick().into(), "tick"))
            }
            None => format!("unfinished in tick {}", self.scene().tick()),
        }
    }
}

impl Run {
    /// As a fight's, but in a campaign it names the stage.
    pub(crate) fn ending(&self) -> String {
        let stage = format!("stage {} of {}", self.position() + 1, self.campaign().stages.len());
        match self.outcome() {
            _ if self.campaign().is_lone() => self.fight.ending(),
            _ if self.is_between_stages() => format!("unfinished after {stage}"),
            Some(outcome) if self.stage().rest.is_some() => format!("{outcome} in {stage}"),
            Some(_) => format!("{} in {stage}", self.fight.ending()),
            None => format!("{} of {stage}", self.fight.ending()),
        }
    }
}
