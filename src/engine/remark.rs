//! Why something did or did not happen. Remarks are for the inspector, and are not in the log.

use crate::model::{Cause, TriggerId, Who};

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// A trigger's event came. `condition` is its `if`, with what that read.
    Trigger { bearer: Who, trigger: TriggerId, unfired: Option<Unfired>, condition: Option<String> },
    /// An effect's `if` was tested for a target.
    Condition { cause: Option<Cause>, target: Who, holds: bool, detail: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfired {
    /// It had set off this event itself.
    Running,
    Limit,
    Condition,
}
