//! What effects are worth. This follows `engine::effects` and `engine::deeds`, with odds for rolls.

use super::{HORIZON, Judge, odds};
use crate::ai::account::Notes;
use crate::formula::attack::{AttackDeed, Strike};
use crate::formula::{Fault, Frame, average, deeds, morale, places};
use crate::model::{Applied, Deed, Effect, Group, Pick, Pool, State, Who, ZoneId};

/// A combatant who breaks is lost to its side for about this share of what it would do.
const BROKEN: f32 = 0.42;
/// One who is this many points from breaking is taken to be safe from it.
const STEADY: f32 = 65.0;

/// The circumstances in which effects are judged.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub frame: &'a Frame,
    /// How often they will happen, from 0 up.
    pub likelihood: f32,
    /// How many statuses deep they are.
    pub depth: u8,
}

impl Case<'_> {
    fn times(self, factor: f32) -> Self {
        Self { likelihood: self.likelihood * factor, ..self }
    }
}

/// What a deed comes to.
struct Deemed {
    worth: f32,
    /// The chance that its `then` follows.
    success: f32,
    /// The HP that it takes or heals.
    hp: Option<i32>,
    is_lethal: bool,
}

impl Deemed {
    const FAILS: Self = Self { success: 0.0, ..Self::sure(0.0) };

    const fn sure(worth: f32) -> Self {
        Self { worth, success: 1.0, hp: None, is_lethal: false }
    }
}

impl Judge<'_> {
    pub(super) fn effects(
        &self,
        effects: &[Effect],
        case: Case,
        default: Group,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, frame, mut worth) = (self.scene, case.frame, 0.0);
        for effect in effects {
            let mut targets = places::targets(scene, frame, effect, default);
            let mut times = frame
                .whole_or(1, scene, "times", &effect.times, frame.other, &mut average)?
                .max(0) as f32;
            if let Some(pick) = &effect.pick {
                targets = places::pickable(scene, frame, effect, targets)?;
                match pick {
                    Pick::Random => times /= targets.count().max(1) as f32,
                    _ => {
                        targets =
                            places::extreme(scene, frame, pick, targets)?.into_iter().collect()
                    }
                }
            }
            for target in targets.iter().filter(|&target| effect.takes(scene[target].presence)) {
                worth += self.effect(effect, case, times, target, notes)?;
            }
        }
        Ok(worth)
    }

    #[inline]
    fn effect(
        &self,
        effect: &Effect,
        case: Case,
        times: f32,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, frame) = (self.scene, case.frame);
        let chance = match frame.passes(scene, &effect.condition, target)? {
            true => {
                deeds::chance::<()>(scene, frame, effect, target)?.chance.value.clamp(0, 100) as f32
                    / 100.0
            }
            false => 0.0,
        };
        let case =
            case.times(if times > 1.0 { self.useful(times, effect, case, target)? } else { times });
        let deemed = if chance > 0.0 {
            self.deed(effect, case.times(chance), target, notes)?
        } else {
            Deemed::FAILS
        };
        let (mut worth, success) = (deemed.worth, chance * deemed.success);
        if success > 0.0 && !effect.then.is_empty() {
            let (frame, on) = (
                &frame.then(effect, deemed.hp),
                if deemed.is_lethal { Group::EMPTY } else { Group::of(target) },
            );
            worth +=
                self.effects(&effect.then, Case { frame, ..case.times(success) }, on, notes)?;
        }
        if success < 1.0 && !effect.otherwise.is_empty() {
            worth += self.effects(
                &effect.otherwise,
                case.times(1.0 - success),
                Group::of(target),
                notes,
            )?;
        }
        Ok(worth)
    }

    /// How many repeats of a deed find HP left to take or to heal.
    fn useful(&self, times: f32, effect: &Effect, case: Case, target: Who) -> Result<f32, Fault> {
        let (once, own) = (self.deed(effect, case, target, &mut ())?, &self.scene[target]);
        let room =
            if matches!(effect.deed, Some(Deed::Heal(_))) { own.max_hp - own.hp } else { own.hp };
        Ok(once
            .hp
            .map_or(times, |hp| times.min(room as f32 / (hp as f32 * once.success).max(0.01))))
    }

    #[inline]
    fn deed(
        &self,
        effect: &Effect,
        case: Case,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<Deemed, Fault> {
        let (scene, Case { frame, likelihood, .. }) = (self.scene, case);
        let (own, name) = (&scene[target], || scene.name(target));
        let whole_or =
            |default, key, expr| frame.whole_or(default, scene, key, expr, target, &mut average);
        let for_target = likelihood * self.favor(target);
        let Some(deed) = &effect.deed else { return Ok(Deemed::sure(0.0)) };
        let wounds = |success: f32, lost: i32, notes: &mut _| Deemed {
            worth: self.note_loss(target, lost, likelihood * success, notes),
            success,
            hp: Some(lost),
            is_lethal: lost == own.hp,
        };
        Ok(match deed {
            Deed::Attack { .. } if !scene.can_strike(frame.own) && case.depth == 0 => Deemed::FAILS,
            Deed::Attack { damage, hit_bonus } => {
                let deed = Some(&AttackDeed { frame, damage, hit_bonus });
                let (chance, lost) =
                    self.strike(Strike { attacker: frame.own, target, tags: effect.tags, deed })?;
                wounds(chance, lost, notes)
            }
            Deed::Damage(amount) => {
                let blow = deeds::damage::<()>(scene, frame, effect, amount, target, &mut average)?;
                wounds(1.0, blow.damage.value.saturating_add(blow.shielded / 2).min(own.hp), notes)
            }
            Deed::Heal(amount) => {
                let healed =
                    deeds::healing::<()>(scene, frame, effect, amount, target, &mut average)?.value;
                let worth = for_target * self.relief(target, healed as f32);
                notes.term(worth, || {
                    format!("{healed} HP healed of {}{}", name(), odds(likelihood))
                });
                Deemed { hp: Some(healed), ..Deemed::sure(worth) }
            }
            Deed::Revive(amount) => {
                let hp = frame
                    .whole(scene, "revive", amount, target, &mut average)?
                    .clamp(1, own.max_hp);
                let worth = notes
                    .term(for_target * self.body(target, hp), || format!("{} returns", name()));
                Deemed { hp: Some(hp), ..Deemed::sure(worth) }
            }
            Deed::Add(amounts) => {
                let mut worth = 0.0;
                for &(pool, ref amount) in amounts {
                    let change = frame.whole(scene, "add", amount, target, &mut average)?;
                    let words =
                        || format!("{change:+} {} for {}", scene.rules().pool_name(pool), name());
                    worth += notes.term(for_target * self.addition(target, pool, change)?, words);
                }
                Deemed::sure(worth)
            }
            Deed::Apply { what, stacks, duration } => {
                let turns =
                    duration.as_ref().map(|_| whole_or(1, "duration", duration)).transpose()?;
                let turns = turns.map(|turns| turns.max(1).unsigned_abs());
                let (worth, what) = match *what {
                    Applied::Status(status) => {
                        let (stacks, turns) = (
                            whole_or(1, "stacks", stacks)?,
                            turns.or(scene.content()[status].duration),
                        );
                        (
                            self.more_of(status, target, stacks, turns, case)?,
                            scene.content()[status].name.as_str(),
                        )
                    }
                    Applied::State(state, _) if own.is(state) => (0.0, state.into()),
                    Applied::State(state, _) => {
                        let ticks = turns.unwrap_or(scene.constants().duration(state));
                        (self.favor(target) * self.state(target, state, ticks), state.into())
                    }
                };
                Deemed::sure(notes.term(likelihood * worth, || {
                    format!("{what} on {}{}", name(), odds(likelihood))
                }))
            }
            Deed::Remove { statuses, state, stacks } => {
                let mut worth = 0.0;
                for &status in statuses.iter().filter(|&&status| scene.stacks(target, status) > 0) {
                    let words = || format!("{} off {}", scene.content()[status].name, name());
                    worth += notes.term(
                        likelihood
                            * self.less_of(
                                status,
                                target,
                                whole_or(i32::MAX, "stacks", stacks)?,
                                case,
                            )?,
                        words,
                    );
                }
                if let Some((state, end)) =
                    state.and_then(|state| Some((state, own.last_tick_of(state)?)))
                {
                    let ends =
                        -for_target * self.state(target, state, end + 1 - scene.tick.min(end));
                    worth += notes.term(ends, || format!("{state} off {}", name()));
                }
                Deemed::sure(worth)
            }
            Deed::Move(to) => {
                places::destination(scene, frame, to, target).map_or(Deemed::sure(0.0), |zone| {
                    Deemed::sure(notes.term(likelihood * self.displacement(target, zone), || {
                        format!("{} to {}", name(), scene.zone(zone).name)
                    }))
                })
            }
            Deed::Summon(summon) => scene.next_summoned(*summon).map_or(Deemed::FAILS, |who| {
                let worth = likelihood * self.favor(frame.own) * self.body(who, scene[who].hp);
                Deemed::sure(notes.term(worth, || format!("{} comes", scene.name(who))))
            }),
            Deed::Leave => {
                Deemed::sure(notes.term(likelihood * self.loss(target, own.hp as f32), || {
                    format!("{} leaves", name())
                }))
            }
            Deed::Say(_) => Deemed::sure(0.0),
        })
    }

    /// What HP that are healed or shielded are worth to their side: they undo that much harm.
    pub(super) fn relief(&self, who: Who, hp: f32) -> f32 {
        self.harm(who, hp, self.scene[who].hp as f32 + hp)
    }

    /// What one more combatant is worth: the blows that it draws, and the turns that it takes.
    fn body(&self, who: Who, hp: i32) -> f32 {
        (hp as f32).min(self.profile(who).pressure * HORIZON) + self.turn(who) * self.life(who, hp)
    }

    /// What a change to a resource or to morale is worth to its side.
    pub(super) fn addition(&self, who: Who, pool: Pool, change: i32) -> Result<f32, Fault> {
        let Some(before) = self.scene.pool(who, pool) else { return Ok(0.0) };
        let change = before.saturating_add(change).clamp(0, self.scene.rules().cap(pool)) - before;
        if pool != Pool::Morale {
            return Ok(change as f32 * self.price(who, pool));
        }
        let threshold = morale::flee_threshold::<()>(self.scene, who)?.value;
        Ok(if threshold == 0 { 0.0 } else { self.nerve(who, before - threshold, change) })
    }

    /// What it is worth to its side to be `change` further from breaking, from `margin` points away.
    pub(super) fn nerve(&self, who: Who, margin: i32, change: i32) -> f32 {
        let own = &self.scene[who];
        let all = BROKEN * self.harm(who, own.hp as f32, own.hp as f32);
        let risk = |margin: i32| (1.0 - margin as f32 / STEADY).clamp(0.0, 1.0).powi(2);
        match change {
            _ if own.is(State::Fleeing) && change < 0 => 0.0,
            ..0 if margin + change < 0 => -all,
            // The further from breaking it is, the less a point matters.
            _ => all * (risk(margin) - risk(margin + change)),
        }
    }

    /// What a combat state is worth to its bearer's side.
    fn state(&self, who: Who, state: State, ticks: u32) -> f32 {
        let (turn, blows) = (
            self.turn(who),
            self.relief(who, self.profile(who).pressure.min(self.scene[who].hp as f32)),
        );
        let shares = match state {
            State::Guarded => 0.5 * blows,
            State::Exposed => -0.6 * blows,
            State::OffBalance => -0.25 * (blows + turn) * (ticks as f32).min(2.0),
            State::Fleeing => -turn * (ticks as f32 + 1.0).min(HORIZON),
            State::Engaged | State::Protected | State::Backline | State::Isolated => 0.0,
        };
        shares * self.nearness(who)
    }

    /// What it is worth to the judge that someone is moved: a turn lost by one who is taken away
    /// from its enemies, and one saved for a friend who is brought to them.
    fn displacement(&self, who: Who, to: ZoneId) -> f32 {
        let scene = self.scene;
        let meets_enemy = !scene.occupants(to).outside(scene.members(scene[who].side)).is_empty();
        match (self.favor(who) > 0.0, scene.has_enemy(who), meets_enemy) {
            (true, false, true) => self.turn(who),
            (true, true, false) => -self.turn(who),
            (false, true, false) => self.turn(who),
            // An enemy that was out of reach can be struck, and is without its friends.
            (false, false, true) => 0.7 * self.turn(self.actor),
            _ => 0.0,
        }
    }
}
