//! The steps of an attack.

use super::turn::Turn;
use super::{Dice, Event, RollKind, Sink, Source};
use crate::formula::attack::{self, Blow};
use crate::formula::morale::Cause;
use crate::formula::{Fault, Sum, defense, intercept};
use crate::model::State::*;
use crate::model::{Number, Trigger, Who};

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    #[inline(always)]
    pub fn attack(&mut self, target: Who) -> Result<(), Fault> {
        let attacker = self.actor;
        let chance = attack::hit(self.scene, attacker, target)?;
        if !self.roll(RollKind::Hit, attacker, Some(target), chance) {
            self.emit(Event::Miss { attacker, target });
            self.lose(target, Exposed, Source::Attack);
            self.shift_morale(attacker, Cause::Miss);
            self.flee_check(attacker);
            return Ok(());
        }
        self.emit(Event::Hit { attacker, target });

        let victim = self.interceptor(target)?.unwrap_or(target);
        let intercepted = victim != target;
        let Blow { damage: Sum { value: damage, terms }, absorbed } =
            attack::blow(self.scene, attacker, target, victim)?;
        let before = &self.scene[victim];
        let (hp_before, guarded, was_engaged) = (before.hp, before.is(Guarded), before.is(Engaged));
        let hp = (hp_before - damage).max(0);
        let hp_lost = hp_before - hp;
        self.scene.set_hp(victim, hp);
        self.emit(Event::Damage {
            victim,
            attacker,
            damage,
            hp_lost,
            hp,
            absorbed,
            intercepted,
            terms,
        });
        self.lose(target, Exposed, Source::Attack);
        self.engage(attacker, Source::Attack);
        self.trigger(attacker, Trigger::AttackHit);
        if hp == 0 {
            self.defeat(victim, was_engaged, intercepted);
            return Ok(());
        }

        self.lose(victim, Exposed, Source::Attack);
        self.lose(victim, Guarded, Source::Attack);
        self.engage(victim, Source::Attack);
        self.trigger(victim, Trigger::TakeDamage);
        if guarded {
            self.clash(victim);
        }
        self.shift_morale(victim, Cause::Damage { damage, hp_before });
        self.flee_check(victim);
        Ok(())
    }

    /// The first of the target's eligible allies to pass its roll.
    #[inline(always)]
    fn interceptor(&mut self, target: Who) -> Result<Option<Who>, Fault> {
        if !intercept::is_screened(&self.scene[target]) {
            return Ok(None);
        }
        for ally in self.scene.squadmates(target).iter() {
            if intercept::eligibility(self.scene, ally, target).is_err() {
                continue;
            }
            let chance = intercept::chance(self.scene, ally, target)?;
            if self.roll(RollKind::Intercept, ally, Some(target), chance) {
                self.emit(Event::Intercepted {
                    interceptor: ally,
                    target,
                    attacker: self.actor,
                    heroic: self.scene[ally]
                        .is_under(self.scene.constants()[Number::InterceptionHeroicHp]),
                    screening: self.scene[target].is(Backline),
                });
                return Ok(Some(ally));
            }
        }
        Ok(None)
    }

    /// What follows a blow that a guard absorbed.
    fn clash(&mut self, defender: Who) {
        let attacker = self.actor;
        self.shift_morale(defender, Cause::GuardAbsorb);
        self.trigger(defender, Trigger::GuardAbsorb);
        let counter = defense::counter(self.scene, defender);
        if self.roll(RollKind::Counter, defender, Some(attacker), counter) {
            self.stagger(attacker, Source::Counter);
        }
        let force = defense::breakthrough(self.scene, attacker, defender);
        if force.value > 0 && self.roll(RollKind::Breakthrough, attacker, Some(defender), force) {
            self.stagger(defender, Source::Breakthrough);
        }
    }

    fn stagger(&mut self, who: Who, source: Source) {
        let stands = self.scene[who].is_braced()
            && self.roll(RollKind::Stabilize, who, None, defense::stabilize(self.scene, who));
        if !stands {
            self.give(who, OffBalance, source);
        }
    }
}
