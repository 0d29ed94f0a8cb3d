//! What the plain actions other than an attack are worth: guarding, outflanking and getting away.

use super::Estimator;
use super::effects::Weight;
use crate::ai::account::Notes;
use crate::engine::forecast::Screen;
use crate::formula::attack::{self, Strike};
use crate::formula::{Fault, Frame, average, defense, intercept, movement};
use crate::model::{Action, Fighter, Group, Held, Number, Profile, State, Who, ZoneId};

/// One whom so many blows could fell is in danger.
const BLOWS: f32 = 2.0;
/// How often an enemy strikes the one that it is set on now.
const RESOLVE: f32 = 0.75;
/// The player's danger counts this many times, since its fall also loses all that the others would do.
const WARD: f32 = 2.0;

/// What some combatants amount to.
#[derive(Clone, Copy, Default)]
pub struct Strength {
    pub power: f32,
    pub hp: f32,
}

impl Strength {
    fn of(estimator: &Estimator, group: Group) -> Self {
        let mut all = Self::default();
        group.iter().for_each(|who| all.add(&estimator[who], estimator.profile(who)));
        all
    }

    #[inline(always)]
    fn add(&mut self, own: &Fighter, profile: &Profile) {
        if !own.is(State::Fleeing) {
            (self.power, self.hp) = (self.power + profile.power, self.hp + own.hp as f32);
        }
    }

    /// That of the actor's side, and that of everyone else.
    pub fn of_sides(estimator: &Estimator) -> [Self; 2] {
        let (mut ours, mut theirs) = (Self::default(), Self::default());
        for (own, profile) in estimator.fighters.iter().zip(estimator.cast) {
            if own.is_fighting() {
                if own.side == estimator.side {
                    ours.add(own, profile)
                } else {
                    theirs.add(own, profile)
                }
            }
        }
        [ours, theirs]
    }

    /// A rough chance to win. A side's power and its HP multiply, as in Lanchester's square law.
    pub(super) fn against(self, other: Self) -> f32 {
        let [own, other] = [self, other].map(|side| (side.power * side.hp).powi(2));
        own / (own + other).max(0.001)
    }
}

/// The blows that one combatant can expect before its next turn.
#[derive(Default)]
struct Danger {
    /// How many will land.
    blows: f32,
    /// What they will cost its side.
    harm: f32,
    /// The same, if each were guarded.
    guarded_harm: f32,
    /// About the chance that they fell it.
    risk: f32,
}

impl Estimator<'_> {
    pub fn is_in_danger(&self, who: Who) -> bool {
        self.could_fell(self.scene.foes(who), who)
    }

    /// Whether a few blows from one of these enemies could fell it.
    pub fn could_fell(&self, enemies: Group, who: Who) -> bool {
        let hp = self[who].hp as f32;
        enemies.iter().any(|enemy| hp <= BLOWS * self.profile(enemy).blow + 1.0)
    }

    fn danger(&self, who: Who, from: Group) -> Result<Danger, Fault> {
        let (scene, hp, mut danger) = (self.scene, self[who].hp as f32, Danger::default());
        let uncovered = 1.0 - Screen::chance_of_any(scene, who)?;
        let kept = 1.0 - defense::guard::<()>(scene, who).value as f32 / 100.0;
        for enemy in from.iter().filter(|&enemy| !scene[enemy].is(State::Fleeing)) {
            let strike = Strike::plain(enemy, who);
            // Anyone can see whom an enemy is set on, though it may yet change its mind.
            let anyone = 1.0 / f32::from(scene[enemy].company.enemies.max(1));
            let is_set_on = scene[enemy].zone == scene[who].zone
                && super::super::best(scene, enemy) == Action::Attack { target: who };
            let aim = (1.0 - RESOLVE) * anyone + if is_set_on { RESOLVE } else { 0.0 };
            let aim = if scene[enemy].zone == scene[who].zone { aim } else { anyone };
            let lands = aim * uncovered * attack::hit::<()>(scene, strike)?.value as f32 / 100.0;
            let blow = attack::blow::<()>(scene, strike, who, &mut average)?;
            let damage = (blow.damage.value + blow.guarded) as f32;
            danger.blows += lands;
            danger.harm += lands * self.mark(who).harm(damage, hp);
            danger.guarded_harm += lands * self.mark(who).harm((damage * kept).floor(), hp);
            danger.risk += lands * (damage / hp).min(1.0).powi(2);
        }
        Ok(danger)
    }

    /// A guard softens the first blow on the actor, and makes it likelier to step in for `ward`.
    pub fn guard(&self, ward: Option<Who>, notes: &mut impl Notes) -> Result<f32, Fault> {
        let (scene, actor) = (self.scene, self.actor);
        // A guard only buys time, which is worth something only if others can use it.
        let ours = Strength::of(self, scene.squadmates(actor));
        let others = (1.0 - self.profile(actor).power / ours.power.max(0.1)).max(0.0);
        let own = self.danger(actor, scene.foes(actor))?;
        let mut worth = notes
            .term(others * (own.harm - own.guarded_harm) / own.blows.max(1.0), || {
                "softens the next blow".into()
            });
        if let Some(ward) = ward.filter(|&ward| intercept::eligibility(scene, actor, ward).is_ok())
        {
            let (danger, chance) = (
                self.danger(ward, scene.foes(ward))?,
                intercept::chance::<()>(scene, actor, ward)?.value,
            );
            let bonus = scene.constants()[Number::InterceptionGuarded];
            let unguarded = if scene[actor].is(State::Guarded) { chance - bonus } else { chance };
            let share = bonus as f32 / (100 - unguarded).max(1) as f32;
            worth += notes.term(WARD * share * danger.harm, || {
                format!("is readier to step in for {}", scene.name(ward))
            });
        }
        Ok(worth)
    }

    /// Outflanking opens a target to the next blow, if the strongest ally deals that.
    pub fn outflank(&self, target: Who, notes: &mut impl Notes) -> Result<f32, Fault> {
        let (scene, numbers) = (self.scene, self.scene.constants());
        let strongest = scene
            .allies(self.actor)
            .filter(|&ally| !scene[ally].is(State::Fleeing))
            .max_by(|&a, &b| self.profile(a).power.total_cmp(&self.profile(b).power));
        let Some(ally) = strongest.filter(|_| !scene[target].is(State::Exposed)) else {
            return Ok(0.0);
        };
        let (chance, lost) = self.strike(ally, target)?;
        let guarded =
            attack::blow::<()>(scene, Strike::plain(ally, target), target, &mut average)?.guarded;
        let open_chance = (chance + numbers[Number::HitTargetExposed] as f32 / 100.0)
            .min(numbers[Number::HitMax] as f32 / 100.0);
        let open = open_chance
            * self
                .mark(target)
                .loss((lost + guarded + numbers[Number::DamageVictimExposed]) as f32);
        let success =
            movement::reposition::<()>(scene, self.actor, Some(target))?.value as f32 / 100.0;
        let worth = success * (open - chance * self.mark(target).loss(lost as f32));
        Ok(notes.term(worth, || {
            format!("opens {} to {}{}", scene.name(target), scene.name(ally), super::odds(success))
        }))
    }

    /// What it is worth for one whose fall loses the fight to leave these enemies to the others.
    pub fn keeping_out(&self, enemies: Group) -> Result<f32, Fault> {
        let (scene, actor) = (self.scene, self.actor);
        let [with, theirs] = Strength::of_sides(self);
        let without = Strength::of(self, scene.members(self.side).without(actor));
        let rounds = 1.0 + theirs.hp / with.power.max(0.1) / 2.0;
        let survival = 1.0 / (1.0 + self.danger(actor, enemies)?.risk * rounds);
        Ok(self.profile(actor).prize * (without.against(theirs) - survival * with.against(theirs)))
    }

    /// A neighbouring zone without enemies that does the actor less harm than its own, if that does any.
    pub fn shelter(&self) -> Result<Option<ZoneId>, Fault> {
        let (scene, here) = (self.scene, self[self.actor].zone);
        let mut best = (None, self.ground(here)?);
        for &zone in &scene.zone(here).neighbors {
            if best.1 < 0.0 && scene.foes_in(zone, self.actor).is_empty() {
                let worth = self.ground(zone)?;
                best = if worth > best.1 { (Some(zone), worth) } else { best };
            }
        }
        Ok(best.0)
    }

    /// What a zone's triggers would do to the actor on each of its turns there.
    fn ground(&self, zone: ZoneId) -> Result<f32, Fault> {
        let (scene, actor, mut worth) = (self.scene, self.actor, 0.0);
        let Some(holder) = scene.zone(zone).holder else { return Ok(0.0) };
        let held = Held::lasting(scene.content(), holder, actor);
        for &id in &scene.content()[holder].triggers {
            let (trigger, frame) = (&scene.content()[id], &Frame::trigger(actor, &held, id));
            if trigger.comes_each_turn() && frame.passes(scene, &trigger.condition, actor)? {
                let weight = Weight { likelihood: 1.0, depth: 1 };
                worth += self.answer(&trigger.effects, self.mark(actor), || *frame, weight);
            }
        }
        Ok(worth)
    }

    pub fn disengage(&self, notes: &mut impl Notes) -> Result<f32, Fault> {
        let success = movement::disengage::<()>(self.scene, self.actor)?.value as f32 / 100.0;
        let worth = success * self.keeping_out(self.scene.foes(self.actor))?;
        Ok(notes.term(worth, || format!("leaves the fight to the others{}", super::odds(success))))
    }
}
