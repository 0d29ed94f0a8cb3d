//! What each deed does to one target.

use super::turn::Turn;
use super::{Event, Sink, Source};
use crate::expr::Expr;
use crate::formula::attack::{AttackDeed, Strike};
use crate::formula::morale::MoraleCause;
use crate::formula::{Fault, Frame, Recorder, Sum, deeds, places};
use crate::model::{Applied, Deed, Effect, Presence, State, SummonId, Who};

/// If it went ahead: whom `then` falls on, and the HP that were lost or healed, if any.
pub type Done = Option<(Who, Option<i32>)>;

impl<S: Sink> Turn<'_, S> {
    pub fn do_deed(&mut self, effect: &Effect, frame: &Frame, target: Who) -> Result<Done, Fault> {
        let Some(deed) = &effect.deed else { return Ok(Some((target, None))) };
        let mut hp = None;
        match deed {
            Deed::Attack { .. } if !self.scene.can_strike(frame.own) => return Ok(None),
            Deed::Attack { damage, hit_bonus } => {
                return self.attack_by(effect, &AttackDeed { frame, damage, hit_bonus }, target);
            }
            Deed::Damage(amount) => hp = Some(self.damage(effect, frame, amount, target)?),
            Deed::Heal(amount) => hp = Some(self.heal(effect, frame, amount, target)?),
            Deed::Revive(amount) => {
                let amount = self.whole(frame, "revive", amount, target)?;
                let amount = deeds::revival(self.scene, target, amount);
                self.scene.needs_test = true;
                self.emit(Event::Revived { who: target, amount, hp: amount });
                self.reevaluate(self.scene[target].zone);
                hp = Some(amount);
            }
            Deed::Add(amounts) => {
                for (pool, amount) in amounts {
                    let change = self.whole(frame, "add", amount, target)?;
                    self.change(target, *pool, change, MoraleCause::Effect { change })?;
                }
            }
            Deed::Apply { what: Applied::Status(status), stacks, duration } => {
                let stacks = self.whole_or(1, frame, "stacks", stacks, target)?;
                let turns =
                    self.duration(frame, duration, target)?.or(self.content[*status].duration);
                self.apply_status(target, *status, stacks, turns, frame.own);
            }
            Deed::Apply { what: Applied::State(state, _), duration, .. } => {
                let usual = self.scene.constants().duration(*state);
                let ticks = self.duration(frame, duration, target)?.unwrap_or(usual);
                self.give_for(target, *state, ticks, Source::Effect);
            }
            Deed::Remove { statuses, state, stacks } => {
                let stacks = self.whole_or(i32::MAX, frame, "stacks", stacks, target)?;
                statuses.iter().for_each(|&status| _ = self.remove_status(target, status, stacks));
                state.iter().for_each(|&state| self.lose(target, state, Source::Effect));
            }
            Deed::Move(to) => {
                if let Some(zone) = places::destination(self.scene, frame, to, target) {
                    self.enter(target, zone);
                }
            }
            Deed::Summon(summon) => {
                return Ok(self.summon(*summon, frame.own, target).then_some((target, None)));
            }
            Deed::Leave => self.escape(target),
            Deed::Say(words) => {
                let text = S::Terms::keep(|| {
                    let parts = words
                        .split("{self}")
                        .map(|part| part.replace("{target}", self.scene.name(target)));
                    parts.collect::<Vec<_>>().join(self.scene.name(frame.own))
                });
                self.emit(Event::Said { who: frame.own, text });
            }
        }
        Ok(Some((target, hp)))
    }

    #[inline(never)]
    fn attack_by(
        &mut self,
        effect: &Effect,
        deed: &AttackDeed,
        target: Who,
    ) -> Result<Done, Fault> {
        let strike = Strike::by(deed, target, effect.tags);
        Ok(self.attack(strike)?.map(|(victim, lost)| (victim, Some(lost))))
    }

    #[inline(never)]
    fn damage(
        &mut self,
        effect: &Effect,
        frame: &Frame,
        amount: &Expr,
        victim: Who,
    ) -> Result<i32, Fault> {
        let blow = {
            let (scene, mut roll) = self.with_dice();
            deeds::damage(scene, frame, effect, amount, victim, &mut roll)?
        };
        let (dealer, (is_passive, tags)) =
            (frame.dealer(victim), frame.damage_kind(effect, victim));
        let hp_before = self.scene[victim].hp;
        let lost = self.wound(victim, dealer, blow, false);
        if lost == hp_before {
            self.defeat(victim, dealer, tags, self.scene[victim].is(State::Engaged), false)?;
        } else {
            self.survive(victim, dealer, lost, tags)?;
            if !is_passive {
                self.shake(victim, lost, hp_before)?;
            }
        }
        Ok(lost)
    }

    #[inline(never)]
    fn heal(
        &mut self,
        effect: &Effect,
        frame: &Frame,
        amount: &Expr,
        who: Who,
    ) -> Result<i32, Fault> {
        let Sum { value: amount, terms } = {
            let (scene, mut roll) = self.with_dice();
            deeds::healing(scene, frame, effect, amount, who, &mut roll)?
        };
        self.emit(Event::Healed {
            who,
            healer: frame.dealer(who),
            amount,
            hp: self.scene[who].hp + amount,
            terms,
        });
        Ok(amount)
    }

    #[inline(always)]
    fn duration(
        &mut self,
        frame: &Frame,
        written: &Option<Expr>,
        target: Who,
    ) -> Result<Option<u32>, Fault> {
        let turns =
            written.as_ref().map(|expr| self.whole(frame, "duration", expr, target)).transpose()?;
        Ok(turns.map(deeds::duration))
    }

    /// Returns whether anyone came.
    fn summon(&mut self, summon: SummonId, summoner: Who, beside: Who) -> bool {
        let Some(who) = self.scene.next_summoned(summon) else { return false };
        debug_assert_eq!(self.scene[who].presence, Presence::Waiting);
        self.scene.summons.push(summon);
        self.bring_in(who, self.scene[beside].zone, Some(summoner));
        true
    }
}
