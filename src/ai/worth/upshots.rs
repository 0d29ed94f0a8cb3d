//! What each thing that can happen to someone is worth, as that one stands now.

use super::effects::Weight;
use super::{Estimator, HORIZON, Mark, least, most, odds};
use crate::ai::account::Notes;
use crate::formula::morale;
use crate::model::{Application, Pool, Prospect, State, Upshot, Who, Wound, ZoneId};

/// A combatant who breaks is lost to its side for about this share of what it would do.
const BROKEN: f32 = 0.3;
/// One who is this many points from breaking is taken to be safe from it.
const STEADY: f32 = 65.0;

impl Estimator<'_> {
    #[inline(always)]
    pub(super) fn damage(
        &self,
        mark: Mark,
        Wound { damage, likelihood }: Wound,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let (hp, name) = (mark.hp(), || self.scene.name(mark.who));
        let (lost, mut likelihood) = (least(damage, hp), likelihood * weight.likelihood);
        if weight.likelihood > 1.0 {
            // However often it comes, it takes no more HP than there are.
            likelihood = least(likelihood, hp / most(lost, 1.0));
        }
        let worth = likelihood * mark.loss(damage);
        let plain = -mark.favor() * likelihood * lost;
        notes.term(plain, || format!("{lost} damage to {}{}", name(), odds(likelihood)));
        notes.term(worth - plain, || match lost == hp {
            true => format!("{} would fall", name()),
            false => format!("{} is nearer to falling", name()),
        });
        worth
    }

    /// `source` is the one who brings it about.
    #[inline(always)]
    pub(super) fn prospect(
        &self,
        who: Who,
        &Prospect { ref upshot, likelihood, least_hp }: &Prospect,
        source: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let (mark @ Mark { own, .. }, mut likelihood) =
            (self.mark(who), weight.likelihood * likelihood);
        let each = match *upshot {
            _ if own.hp < least_hp => return 0.0,
            Upshot::Status(ref applied) => {
                return likelihood
                    * self.more_of(mark, applied, source, Weight { likelihood, ..weight }, notes);
            }
            Upshot::Healing(_) if own.hp == own.max_hp => return 0.0,
            Upshot::Healing(hp) => {
                let missing = (own.max_hp - own.hp) as f32;
                let healed = least(hp as f32, missing);
                if likelihood > 1.0 {
                    likelihood = least(likelihood, missing / most(healed, 1.0));
                }
                mark.favor() * mark.relief(healed)
            }
            _ => return self.rare(who, upshot, Weight { likelihood, ..weight }, notes),
        };
        notes.term(likelihood * each, || self.words(who, upshot) + &odds(likelihood))
    }

    /// The other upshots, which are out of the way of the common ones.
    #[inline(never)]
    fn rare(&self, who: Who, upshot: &Upshot, weight: Weight, notes: &mut impl Notes) -> f32 {
        let (scene, mark @ Mark { own, .. }) = (self.scene, self.mark(who));
        let (favor, likelihood) = (mark.favor(), weight.likelihood);
        let each = match *upshot {
            Upshot::Damage(damage) => {
                return self.damage(
                    mark,
                    Wound { damage: damage as f32, likelihood: 1.0 },
                    weight,
                    notes,
                );
            }
            // `prospect` has weighed these.
            Upshot::Healing(_) | Upshot::Status(_) => 0.0,
            Upshot::Revival(hp) => favor * self.body(who, hp),
            Upshot::Addition(pool, change) => favor * self.addition(who, pool, change),
            Upshot::State { state, .. } if own.is(state) => 0.0,
            Upshot::State { state, ticks } => favor * self.state(who, state, ticks),
            Upshot::LessOf { status, stacks } => self.less_of(status, mark, stacks, weight),
            // To spare a sleeper gains nothing unless the time is put to use, so only a gain counts.
            Upshot::Break(status) => most(self.less_of(status, mark, i32::MAX, weight), 0.0),
            Upshot::EndOf(state) => own
                .last_tick_of(state)
                .map_or(0.0, |end| -favor * self.state(who, state, end + 1 - scene.tick.min(end))),
            Upshot::Move(zone) => self.displacement(who, zone),
            Upshot::Summons(comer) => favor * self.body(comer, scene[comer].hp),
            Upshot::Leaving => mark.loss(mark.hp()),
        };
        notes.term(likelihood * each, || self.words(who, upshot) + &odds(likelihood))
    }

    fn words(&self, who: Who, upshot: &Upshot) -> String {
        let (scene, name) = (self.scene, self.scene.name(who));
        match *upshot {
            Upshot::Damage(damage) => format!("{damage} damage to {name}"),
            Upshot::Healing(hp) => {
                format!("{} HP healed of {name}", hp.min(scene[who].max_hp - scene[who].hp))
            }
            Upshot::Revival(_) => format!("{name} returns"),
            Upshot::Addition(pool, change) => {
                format!("{change:+} {} for {name}", scene.rules().pool_name(pool))
            }
            Upshot::Status(Application { held, .. }) => {
                format!("{} on {name}", scene.content()[held.holder].name)
            }
            Upshot::State { state, .. } => format!("{state} on {name}"),
            Upshot::LessOf { status, .. } => format!("{} off {name}", scene.content()[status].name),
            Upshot::Break(status) => format!("ends {} on {name}", scene.content()[status].name),
            Upshot::EndOf(state) => format!("{state} off {name}"),
            Upshot::Move(zone) => format!("{name} to {}", scene.zone(zone).name),
            Upshot::Summons(comer) => format!("{} comes", scene.name(comer)),
            Upshot::Leaving => format!("{name} leaves"),
        }
    }

    /// What one more combatant is worth: the blows that it draws, and the turns that it takes.
    fn body(&self, who: Who, hp: i32) -> f32 {
        (hp as f32).min(self.profile(who).pressure * HORIZON)
            + self.turn(who) * self.mark(who).life(hp as f32)
    }

    /// What a change to a resource or to morale is worth to its side.
    pub(super) fn addition(&self, who: Who, pool: Pool, change: i32) -> f32 {
        let Some(before) = self.scene.pool(who, pool) else { return 0.0 };
        let change = before.saturating_add(change).clamp(0, self.scene.rules().cap(pool)) - before;
        if pool != Pool::Morale {
            return change as f32 * self.price(who, pool);
        }
        let threshold = self.flee_threshold(who);
        if threshold == 0 { 0.0 } else { self.nerve(who, before - threshold, change) }
    }

    pub(super) fn flee_threshold(&self, who: Who) -> i32 {
        morale::flee_threshold::<()>(self.scene, who).map_or(0, |threshold| threshold.value)
    }

    /// What it is worth to its side to be `change` further from breaking, from `margin` points away.
    pub(super) fn nerve(&self, who: Who, margin: i32, change: i32) -> f32 {
        let own = &self[who];
        let all = BROKEN * self.mark(who).harm(own.hp as f32, own.hp as f32);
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
            self.mark(who).relief(self.profile(who).pressure.min(self[who].hp as f32)),
        );
        let shares = match state {
            State::Guarded => 0.5 * blows,
            State::Exposed => -0.6 * blows,
            State::OffBalance => -0.25 * (blows + turn) * (ticks as f32).min(2.0),
            State::Fleeing => -turn * (ticks as f32 + 1.0).min(HORIZON),
            State::Engaged | State::Protected | State::Backline | State::Isolated => 0.0,
        };
        shares * self.nearness(self.mark(who))
    }

    /// What it is worth to the actor that someone is moved: a turn lost by one who is taken away
    /// from its enemies, and one saved for a friend who is brought to them.
    fn displacement(&self, who: Who, to: ZoneId) -> f32 {
        let scene = self.scene;
        let meets_enemy = !scene.foes_in(to, who).is_empty();
        match (self.mark(who).favor() > 0.0, scene.has_enemy(who), meets_enemy) {
            (true, false, true) => self.turn(who),
            (true, true, false) => -self.turn(who),
            (false, true, false) => self.turn(who),
            // An enemy that was out of reach can be struck, and is without its friends.
            (false, false, true) => 0.7 * self.turn(self.actor),
            _ => 0.0,
        }
    }
}
