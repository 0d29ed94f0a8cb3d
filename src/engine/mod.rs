//! Resolves actions and edits. It is generic over its event sink, which may bring dice of its
//! own, so that play, previews and batches all run the same code.

mod abilities;
mod actions;
mod apply;
mod attack;
mod damage;
mod deeds;
mod defeat;
mod dice;
mod edit;
mod effects;
mod ending;
mod engagement;
mod event;
mod fight;
pub mod forecast;
mod happening;
pub mod legality;
mod morale;
mod pending;
mod remark;
mod resources;
mod resume;
mod sink;
mod statuses;
mod tick;
mod triggers;
mod turn;

pub use dice::{Dice, KeyedDice, RollKind, Throw};
pub use edit::{Change, Edit, EditError};
pub use event::{By, Event, EventKind, MoraleReason, Outcome, Source};
pub use fight::Fight;
pub use happening::{Happening, Mechanic, Query, Watch};
pub use legality::{ActError, Refusal};
pub use remark::{Remark, Unfired};
pub use sink::{AnySink, Plain, Sink};
pub use turn::throw;
