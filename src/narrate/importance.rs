//! How much each event matters: to the narration, the timeline and the comparison of two fights.

use crate::engine::{Event, MoraleReason, RollKind, Source};
use crate::model::Content;

/// How much a line matters to someone who follows the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Detail,
    Normal,
    High,
}

/// What the timeline marks and the keys jump to, the gravest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyMoment {
    Interception,
    Arrival,
    WindUp,
    /// An ambush, a flight, a rout or a collapse.
    Upset,
    Defeat,
    Stage,
}

impl KeyMoment {
    pub fn of<R>(content: &Content, event: &Event<R>) -> Option<Self> {
        match *event {
            Event::StatusApplied { status, .. } if content.is_wind_up(status) => Some(Self::WindUp),

            _ => Importance::of(event).key_moment,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Importance {
    pub weight: Weight,
    /// Whether it can be the line that a turn or an edit starts with.
    pub is_lead: bool,
    key_moment: Option<KeyMoment>,
    /// Whether two fights that differ in it have taken different courses.
    pub sets_course: bool,
}

impl Importance {
    #[inline]
    pub fn of<R>(event: &Event<R>) -> Self {
        use {KeyMoment::*, Weight::*};
        let detail = Self { weight: Detail, is_lead: false, key_moment: None, sets_course: false };
        let lead = Self { weight: Normal, is_lead: true, ..detail };
        let key = |weight, moment| Self { weight, key_moment: Some(moment), ..detail };
        let course = |importance| Self { sets_course: true, ..importance };
        match *event {
            Event::Action { .. }
            | Event::Roll {
                kind: RollKind::Hit | RollKind::Disengage | RollKind::Reposition,
                ..
            } => course(lead),
            Event::Moved { .. } | Event::Escaped { .. } | Event::Edit { .. } => lead,
            Event::Intercepted { heroic, .. } => {
                key(if heroic { High } else { Normal }, Interception)
            }
            Event::Ambush { .. } => course(key(Normal, Upset)),
            Event::Flee { .. } | Event::Rout { .. } | Event::Collapse { .. } => {
                course(key(High, Upset))
            }
            Event::Defeated { .. } => course(key(High, Defeat)),
            Event::FightEnd { .. } => course(Self { weight: High, ..detail }),
            Event::StageStart { .. } => course(key(High, Stage)),
            Event::Revived { .. } | Event::Arrived { .. } => course(key(Normal, Arrival)),
            // Nothing else would tell that an effect failed.
            Event::Roll { kind: RollKind::Effect, success: false, .. } => {
                course(Self { weight: Normal, ..detail })
            }
            Event::Roll { .. } => course(detail),
            Event::Healed { .. }
            | Event::StatusApplied { .. }
            | Event::StatusResisted { .. }
            | Event::StateGained { source: Source::Effect, .. }
            | Event::MoraleShift { reason: MoraleReason::Effect, .. }
            | Event::TriggerFired { .. }
            | Event::Said { .. } => Self { weight: Normal, ..detail },
            Event::Dice { .. }
            | Event::StatusRemoved { .. }
            | Event::TickOrder { .. }
            | Event::Hit { .. }
            | Event::Miss { .. }
            | Event::Damage { .. }
            | Event::MoraleShift { .. }
            | Event::StateGained { .. }
            | Event::StateLost { .. }
            | Event::Resource { .. }
            | Event::TickEnd => detail,
        }
    }
}
