//! The eight actions. Attack has a file of its own.

use super::turn::Turn;
use super::{Dice, Event, RollKind, Sink, Source};
use crate::formula::{Fault, movement};
use crate::model::State::*;
use crate::model::{Action, Number, Presence, Verb, Who, ZoneId};

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    #[inline(always)]
    pub fn perform(&mut self, action: Action) -> Result<(), Fault> {
        let actor = self.actor;
        let idle = action.verb() != Verb::Attack && self.scene.has_enemy(actor);
        self.prepare(action.verb());
        match action {
            Action::Attack { target } => self.attack(target)?,
            Action::Guard => self.guard(),
            Action::Brace => {
                self.guard();
                self.scene[actor].braced_turns =
                    self.scene.constants()[Number::DurationBraced] as u16 + 1;
            }
            Action::Reposition { target } => self.reposition(target)?,
            Action::Disengage { to } => self.disengage(to)?,
            Action::Move { to } => self.enter(actor, to),
            Action::Escape => self.escape(),
            Action::Wait => {}
        }
        self.scene.paid.clear();
        let fighter = &mut self.scene[actor];
        fighter.idle_turns = if idle { fighter.idle_turns + 1 } else { 0 };
        fighter.braced_turns = fighter.braced_turns.saturating_sub(1);
        Ok(())
    }

    /// What comes before an action's roll.
    #[inline(always)]
    pub fn prepare(&mut self, verb: Verb) {
        if matches!(verb, Verb::Attack | Verb::Reposition | Verb::Disengage) {
            self.lose(self.actor, Guarded, Source::Action);
            self.pay_spends(verb);
        }
    }

    fn guard(&mut self) {
        self.lose(self.actor, OffBalance, Source::Action);
        self.give(self.actor, Guarded, Source::Action);
    }

    fn reposition(&mut self, target: Option<Who>) -> Result<(), Fault> {
        let actor = self.actor;
        let chance = movement::reposition(self.scene, actor, target)?;
        if !self.roll(RollKind::Reposition, actor, target, chance) {
            self.give(actor, Exposed, Source::Fumble);
        } else if let Some(target) = target {
            if self.scene[actor].is(Backline) {
                self.engage(actor, Source::Action);
            }
            self.give(target, Exposed, Source::Outflanked);
            self.lose(target, Guarded, Source::Outflanked);
            self.lose(target, Protected, Source::Outflanked);
            self.scene[target].outflanked = true;
        } else {
            self.lose(actor, Exposed, Source::Action);
            self.lose(actor, OffBalance, Source::Action);
        }
        Ok(())
    }

    fn disengage(&mut self, to: ZoneId) -> Result<(), Fault> {
        let actor = self.actor;
        let chance = movement::disengage(self.scene, actor)?;
        if self.roll(RollKind::Disengage, actor, None, chance) {
            self.give(actor, Fleeing, Source::Action);
            self.enter(actor, to);
        } else {
            self.give(actor, Exposed, Source::Fumble);
        }
        Ok(())
    }

    fn escape(&mut self) {
        let who = self.actor;
        self.leave(who, Presence::Escaped);
        self.emit(Event::Escaped { who });
        self.reevaluate(self.scene[who].zone);
    }
}
