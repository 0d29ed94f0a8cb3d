//! The plain actions. Attack and abilities have files of their own.

use super::turn::Turn;
use super::{Event, RollKind, Sink, Source};
use crate::formula::attack::Strike;
use crate::formula::{Fault, movement};
use crate::model::State::*;
use crate::model::{Action, Number, Verb, Who, ZoneId};

impl<S: Sink> Turn<'_, S> {
    /// Resolves an action and all that it sets off. Returns whether the turn goes on.
    #[inline(always)]
    pub fn perform(&mut self, action: Action) -> Result<bool, Fault> {
        let actor = self.actor;
        let (mut is_idle, mut is_waiting) = (false, false);
        if !matches!(action, Action::Attack { .. }) {
            is_idle = self.scene.has_enemy(actor);
        }
        match action {
            Action::Attack { target } => {
                self.prepare(Verb::Attack)?;
                self.attack(Strike { skips_content: S::IS_PLAIN, ..Strike::plain(actor, target) })?;
            }
            Action::Use { ability, at } => {
                if !S::IS_PLAIN {
                    self.use_ability(ability, at)?;
                }
                if self.content[ability].free {
                    return Ok(true);
                }
                is_idle &= !self.content[ability].aim.is_hostile();
            }
            Action::Guard => {
                is_waiting = !is_idle;
                self.guard();
            }
            Action::Brace => {
                self.guard();
                self.scene.memory(actor).braced_turns =
                    self.scene.constants()[Number::DurationBraced] as u16 + 1;
            }
            Action::Reposition { target } => self.reposition(target)?,
            Action::Disengage { to } => self.disengage(to)?,
            Action::Move { to } => self.enter(actor, to),
            Action::Escape => self.escape(actor),
            Action::Wait => {}
        }
        let memory = self.scene.memory(actor);
        memory.idle_turns = if is_idle { memory.idle_turns + 1 } else { 0 };
        memory.waited = if is_waiting { memory.waited.saturating_add(1) } else { 0 };
        self.scene.paid.clear();
        self.run_triggers(0)?;
        Ok(false)
    }

    /// What comes before a plain action's roll.
    #[inline(always)]
    pub fn prepare(&mut self, verb: Verb) -> Result<(), Fault> {
        if matches!(verb, Verb::Attack | Verb::Reposition | Verb::Disengage) {
            self.lose(self.actor, Guarded, Source::Action);
            self.pay_spends(verb)?;
        }
        Ok(())
    }

    fn guard(&mut self) {
        self.lose(self.actor, OffBalance, Source::Action);
        self.give(self.actor, Guarded, Source::Action);
    }

    fn reposition(&mut self, target: Option<Who>) -> Result<(), Fault> {
        let actor = self.actor;
        self.prepare(Verb::Reposition)?;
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
        } else {
            self.lose(actor, Exposed, Source::Action);
            self.lose(actor, OffBalance, Source::Action);
        }
        Ok(())
    }

    fn disengage(&mut self, to: ZoneId) -> Result<(), Fault> {
        let actor = self.actor;
        self.prepare(Verb::Disengage)?;
        let chance = movement::disengage(self.scene, actor)?;
        if self.roll(RollKind::Disengage, actor, None, chance) {
            self.give(actor, Fleeing, Source::Action);
            self.enter(actor, to);
        } else {
            self.give(actor, Exposed, Source::Fumble);
        }
        Ok(())
    }

    pub fn escape(&mut self, who: Who) {
        self.scene.needs_test = true;
        self.emit(Event::Escaped { who });
        self.reevaluate(self.scene[who].zone);
    }
}
