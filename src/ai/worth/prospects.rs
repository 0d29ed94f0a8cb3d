//! What effects would do. This follows `engine::effects` and `engine::deeds`, with odds for rolls.

use super::breaks;
use crate::formula::attack::{self, AttackDeed, Blow, Strike};
use crate::formula::{Fault, Frame, average, deeds, places};
use crate::model::{
    Application, Applied, Cause, Deed, Effect, Group, Held, Hook, Pick, Prospect, Scene, TagsId,
    Upshot, Who, limits,
};

/// A branch that is less likely than this is left out, or a chain of picks would fan out without end.
const REMOTE: f32 = 0.001;

/// What is done to one target.
#[derive(Clone, Copy)]
pub enum Deeds<'a> {
    Attack,
    /// It is their default target.
    All(&'a [Effect]),
    /// This falls on it, whatever its `to` says.
    One(&'a Effect),
}

impl Deeds<'_> {
    /// Hands on each prospect, with the one whom it concerns.
    pub fn forecast(
        self,
        scene: &Scene,
        frame: &Frame,
        target: Who,
        each: &mut dyn FnMut(Who, Prospect),
    ) -> Result<(), Fault> {
        let mut forecaster =
            Forecaster { scene, each, left: limits::EFFECTS_IN_A_TURN, applied: None };
        match self {
            Self::Attack => forecaster.attack(frame.own, target),
            Self::All([only]) if only.is_direct() => {
                forecaster.effect(only, frame, target, Path::SURE)
            }
            Self::All(effects) => forecaster.effects(effects, frame, target, Path::SURE),
            Self::One(effect) => forecaster.effect(effect, frame, target, Path::SURE),
        }
    }
}

struct Forecaster<'a> {
    scene: &'a Scene,
    each: &'a mut dyn FnMut(Who, Prospect),
    /// How many more effects it may follow.
    left: u32,
    /// The status that it has last applied, on whom and how likely. A later effect may take it back.
    applied: Option<(Who, Application, f32)>,
}

/// How an effect is reached.
#[derive(Clone, Copy)]
struct Path {
    likelihood: f32,
    /// Who took the latest damage on the way, and how much.
    wound: Option<(Who, i32)>,
}

impl Path {
    const SURE: Self = Self { likelihood: 1.0, wound: None };

    fn times(self, factor: f32) -> Self {
        Self { likelihood: self.likelihood * factor, ..self }
    }
}

/// Whom an effect falls on, and how often on each.
pub fn targets(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    default: Group,
) -> Result<(Group, f32), Fault> {
    let all = places::targets(scene, frame, effect, default);
    let times = frame.whole_or(1, scene, "times", &effect.times, frame.other, &mut average)?;
    let times = times.max(0) as f32;
    let Some(pick) = &effect.pick else { return Ok((all, times)) };
    let among = places::pickable(scene, frame, effect, all)?;
    Ok(match pick {
        Pick::Random => (among, times / among.count().max(1) as f32),
        _ => (places::extreme(scene, frame, pick, among)?.into_iter().collect(), times),
    })
}

/// An attack's chance from 0 to 1, and its damage.
pub fn strike(scene: &Scene, strike: Strike) -> Result<(f32, i32), Fault> {
    let chance = attack::hit::<()>(scene, strike)?.value as f32 / 100.0;
    Ok((chance, felt(attack::blow(scene, strike, strike.target, &mut average)?)))
}

/// What wears a shield down counts half.
fn felt(blow: Blow<()>) -> i32 {
    blow.damage.value.saturating_add(blow.shielded / 2)
}

impl Forecaster<'_> {
    /// The plain attack.
    fn attack(&mut self, attacker: Who, target: Who) -> Result<(), Fault> {
        let (chance, damage) = strike(self.scene, Strike::plain(attacker, target))?;
        self.wound([attacker, target], damage, TagsId::ATTACK, Path::SURE.times(chance));
        Ok(())
    }

    /// An effect on one target, and all that follows from it.
    fn effect(
        &mut self,
        effect: &Effect,
        frame: &Frame,
        target: Who,
        path: Path,
    ) -> Result<(), Fault> {
        let scene = self.scene;
        if !effect.takes(scene[target].presence) {
            return Ok(());
        }
        let chance = match frame.passes(scene, &effect.condition, target)? {
            true => deeds::chance::<()>(scene, frame, effect, target)?.chance.value.clamp(0, 100),
            false => 0,
        } as f32
            / 100.0;
        let (success, hp) = match chance {
            0.0 => (0.0, None),
            _ => self.deed(effect, frame, target, path.times(chance))?,
        };
        let wound = hp.filter(|_| effect.harms()).map(|damage| (target, damage)).or(path.wound);
        if effect.then.is_empty() && effect.otherwise.is_empty() {
            return Ok(());
        }
        let then = Path { wound, ..path.times(chance * success) };
        // What follows would meet a changed scene, so a fault in it is only imagined.
        _ = self.effects(&effect.then, &frame.then(effect, hp), target, then);
        _ = self.effects(&effect.otherwise, frame, target, path.times(1.0 - chance * success));
        Ok(())
    }

    fn effects(
        &mut self,
        effects: &[Effect],
        frame: &Frame,
        default: Who,
        path: Path,
    ) -> Result<(), Fault> {
        for effect in effects.iter().filter(|_| path.likelihood > REMOTE) {
            let (targets, times) = targets(self.scene, frame, effect, Group::of(default))?;
            for target in targets.iter() {
                let Some(left) = self.left.checked_sub(1) else { return Ok(()) };
                self.left = left;
                self.effect(effect, frame, target, path.times(times))?;
            }
        }
        Ok(())
    }

    /// Returns the chance that its `then` follows, and the HP that it takes or heals.
    fn deed(
        &mut self,
        effect: &Effect,
        frame: &Frame,
        target: Who,
        path: Path,
    ) -> Result<(f32, Option<i32>), Fault> {
        let scene = self.scene;
        let whole = |key, expr| frame.whole(scene, key, expr, target, &mut average);
        let whole_or =
            |default, key, expr| frame.whole_or(default, scene, key, expr, target, &mut average);
        let mut note = |upshot| self.note(target, upshot, path);
        let mut hp = None;
        match &effect.deed {
            None | Some(Deed::Say(_)) => {}
            // A trigger fires later, when its bearer may be able to strike again.
            Some(Deed::Attack { .. })
                if !scene.can_strike(frame.own)
                    && matches!(frame.cause, Some(Cause::Ability(_))) =>
            {
                return Ok((0.0, None));
            }
            Some(Deed::Attack { damage, hit_bonus }) => {
                let deed = &AttackDeed { frame, damage, hit_bonus };
                let (chance, damage) = strike(scene, Strike::by(deed, target, effect.tags))?;
                self.wound([frame.own, target], damage, effect.tags, path.times(chance));
                return Ok((chance, Some(damage)));
            }
            Some(Deed::Damage(amount)) => {
                let blow = deeds::damage(scene, frame, effect, amount, target, &mut average)?;
                let (dealer, (_, tags)) = (frame.dealer(target), frame.damage_kind(effect, target));
                self.wound([dealer, target], *hp.insert(felt(blow)), tags, path);
            }
            Some(Deed::Heal(amount)) => {
                let healing = deeds::offered_healing::<()>(
                    scene,
                    frame,
                    effect,
                    amount,
                    target,
                    &mut average,
                )?;
                note(Upshot::Healing(*hp.insert(healing.value)));
            }
            Some(Deed::Revive(amount)) => {
                let amount = deeds::revival(scene, target, whole("revive", amount)?);
                note(Upshot::Revival(*hp.insert(amount)));
            }
            Some(Deed::Add(amounts)) => {
                for (pool, amount) in amounts {
                    note(Upshot::Addition(*pool, whole("add", amount)?));
                }
            }
            Some(Deed::Apply { what, stacks, duration }) => {
                let turns = duration.as_ref().map(|turns| whole("duration", turns)).transpose()?;
                let turns = turns.map(deeds::duration);
                match *what {
                    Applied::Status(status) => {
                        let stacks = whole_or(1, "stacks", stacks)?;
                        let turns = turns.or(scene.content()[status].duration);
                        let had = scene.status(target, status);
                        let (stacks, _) = scene.content()[status].with_more(had, stacks, turns);
                        // One that is there already is worth nothing, unless it gains a stack.
                        if stacks > had.map_or(0, |held| held.stacks) {
                            let held =
                                Held::status(scene.content(), status, stacks, turns, frame.own);
                            if let Some(worth) = &scene.content()[status].worth {
                                Frame::held(target, &held).value(scene, "worth", worth, target)?;
                            }
                            let application = Application { held, adds: had.is_some() };
                            note(Upshot::Status(application));
                            self.applied = Some((target, application, path.likelihood));
                        }
                    }
                    Applied::State(state, _) => {
                        let ticks = turns.unwrap_or(scene.constants().duration(state));
                        note(Upshot::State { state, ticks });
                    }
                }
            }
            Some(Deed::Remove { statuses, state, stacks }) => {
                for &status in statuses.iter().filter(|&&status| scene.stacks(target, status) > 0) {
                    note(Upshot::LessOf { status, stacks: whole_or(i32::MAX, "stacks", stacks)? });
                }
                state.iter().for_each(|&state| note(Upshot::EndOf(state)));
                let is_named = |held: &Held| held.status.is_some_and(|id| statuses.contains(&id));
                self.take_back(target, path, |held| (stacks.is_none() && is_named(held)).into());
            }
            Some(Deed::Move(to)) => {
                let zone = places::destination(scene, frame, to, target);
                zone.into_iter().for_each(|zone| note(Upshot::Move(zone)));
            }
            Some(Deed::Summon(summon)) => match scene.next_summoned(*summon) {
                Some(who) => self.note(frame.own, Upshot::Summons(who), path),
                None => return Ok((0.0, None)),
            },
            Some(Deed::Leave) => note(Upshot::Leaving),
        }
        Ok((1.0, hp))
    }

    /// Damage, and the end of any status that it would break.
    fn wound(&mut self, [dealer, victim]: [Who; 2], damage: i32, tags: TagsId, path: Path) {
        self.note(victim, Upshot::Damage(damage), path);
        let (scene, survived) = (self.scene, Path { wound: Some((victim, damage)), ..path });
        let broken = |held: &Held| {
            let frame = Frame { other: dealer, amount: damage, tags, ..Frame::held(victim, held) };
            breaks::by_damage(scene, held, &frame)
        };
        for (held, _) in scene.holders(victim, Hook::Breaks) {
            if let (Some(status), share @ f32::MIN_POSITIVE..) = (held.status, broken(held)) {
                self.note(victim, Upshot::Break(status), survived.times(share));
            }
        }
        self.take_back(victim, path, broken);
    }

    /// Undoes a share of the status that it has just applied to this one, if it has.
    fn take_back(&mut self, who: Who, path: Path, share: impl Fn(&Held) -> f32) {
        if let Some((bearer, application, likelihood)) = &mut self.applied
            && *bearer == who
            && let undone @ f32::MIN_POSITIVE.. =
                likelihood.min(path.likelihood) * share(&application.held)
        {
            *likelihood -= undone;
            let upshot = Upshot::Status(*application);
            self.note(who, upshot, Path::SURE.times(-undone));
        }
    }

    fn note(&mut self, who: Who, upshot: Upshot, path: Path) {
        let wound = path.wound.filter(|&(wounded, _)| wounded == who);
        let least_hp = wound.map_or(0, |(_, damage)| damage.saturating_add(1));
        (self.each)(who, Prospect { upshot, likelihood: path.likelihood, least_hp })
    }
}
