//! The steps of an attack.

use super::turn::Turn;
use super::{Event, RollKind, Sink, Source};
use crate::formula::attack::{self, Strike};
use crate::formula::morale::MoraleCause;
use crate::formula::{Fault, defense, intercept};
use crate::model::State::*;
use crate::model::{Moment, Number, TagsId, Who};

/// Who took a blow, and the HP that it cost.
pub type Landed = Option<(Who, i32)>;

impl<S: Sink> Turn<'_, S> {
    #[inline(always)]
    pub fn attack(&mut self, strike: Strike) -> Result<Landed, Fault> {
        let Strike { attacker, target, tags, .. } = strike;
        let is_exposed = self.scene[target].is(Exposed);
        let chance = attack::hit(self.scene, strike)?;
        if !self.roll(RollKind::Hit, attacker, Some(target), chance) {
            self.emit(Event::Miss { attacker, target });
            self.cue_both([(Moment::AttackMiss, attacker), (Moment::Missed, target)], 0, tags);
            if is_exposed {
                self.lose(target, Exposed, Source::Attack);
            }
            self.unnerve(attacker, MoraleCause::Miss)?;
            return Ok(None);
        }
        self.emit(Event::Hit { attacker, target });

        let victim = match intercept::is_screened(&self.scene[target]) {
            true => self.interceptor(attacker, target, tags)?.unwrap_or(target),
            false => target,
        };
        let blow = {
            let (scene, mut roll) = self.with_dice();
            attack::blow(scene, strike, victim, &mut roll)?
        };
        let (own, before) = (&self.scene[attacker], &self.scene[victim]);
        let (hp_before, states, is_engaged) = (before.hp, before.states, own.is(Engaged));
        let is_melee = strike.deed.is_none() || before.zone == own.zone;
        let lost = self.wound(victim, attacker, blow, victim != target);
        self.cue_both([(Moment::AttackHit, attacker), (Moment::Struck, victim)], lost, tags);

        if is_exposed {
            self.lose(target, Exposed, Source::Attack);
        }
        if is_melee && !is_engaged {
            self.engage(attacker, Source::Attack);
        }
        self.follow_resource_rules(attacker, Moment::AttackHit)?;
        if lost == hp_before {
            self.defeat(victim, attacker, tags, states.has(Engaged), victim != target)?;
            return Ok(Some((victim, lost)));
        }
        if states.has_combat_state() {
            self.lose(victim, Exposed, Source::Attack);
            self.lose(victim, Guarded, Source::Attack);
        }
        if is_melee && !states.has(Engaged) {
            self.engage(victim, Source::Attack);
        }
        self.survive(victim, attacker, lost, tags)?;
        if states.has(Guarded) {
            self.clash(attacker, tags, victim, is_melee)?;
        }
        self.shake(victim, lost, hp_before)?;
        Ok(Some((victim, lost)))
    }

    /// The first of the target's eligible allies to pass its roll.
    #[inline(never)]
    fn interceptor(
        &mut self,
        attacker: Who,
        target: Who,
        tags: TagsId,
    ) -> Result<Option<Who>, Fault> {
        for ally in self.scene.squadmates(target).without(attacker).iter() {
            if intercept::eligibility(self.scene, ally, target).is_err() {
                continue;
            }
            let chance = intercept::chance_against(self.scene, ally, target, tags)?;
            if self.roll(RollKind::Intercept, ally, Some(target), chance) {
                let heroic =
                    self.scene[ally].is_under(self.scene.constants()[Number::InterceptionHeroicHp]);
                let screening = self.scene[target].is(Backline);
                self.emit(Event::Intercepted {
                    interceptor: ally,
                    target,
                    attacker,
                    heroic,
                    screening,
                });
                self.cue(Moment::Intercept, ally, target, 0, tags);
                return Ok(Some(ally));
            }
        }
        Ok(None)
    }

    /// What follows a blow that a guard absorbed.
    fn clash(
        &mut self,
        attacker: Who,
        tags: TagsId,
        defender: Who,
        is_melee: bool,
    ) -> Result<(), Fault> {
        self.shift_morale(defender, MoraleCause::GuardAbsorb);
        self.cue(Moment::GuardAbsorb, defender, attacker, 0, tags);
        self.follow_resource_rules(defender, Moment::GuardAbsorb)?;
        if !is_melee {
            return Ok(());
        }
        let counter = defense::counter(self.scene, defender);
        if !self.scene.is_helpless(defender)
            && self.roll(RollKind::Counter, defender, Some(attacker), counter)
        {
            self.stagger(attacker, Source::Counter);
        }
        let force = defense::breakthrough(self.scene, attacker, defender);
        if force.value > 0 && self.roll(RollKind::Breakthrough, attacker, Some(defender), force) {
            self.stagger(defender, Source::Breakthrough);
        }
        Ok(())
    }

    fn stagger(&mut self, who: Who, source: Source) {
        let stands = self.scene[who].is_braced()
            && self.roll(RollKind::Stabilize, who, None, defense::stabilize(self.scene, who));
        if !stands {
            self.give(who, OffBalance, source);
        }
    }
}
