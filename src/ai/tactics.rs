//! The designer's own rules for what a combatant does.

use super::account::{Notes, TacticResult, TriedTactic};
use super::ranking::Best;
use super::travel;
use super::worth::Estimator;
use crate::engine::{Dice, KeyedDice, RollKind, Throw, legality, throw};
use crate::formula::{Fault, Frame, average, morale, places};
use crate::model::{
    AbilityId, Action, At, Choice, Group, Hook, Pick, Scene, Set, State, Tactic, Verb, Who, ZoneId,
};

/// The action of the first tactic that applies, from the last holder to the first.
#[inline(never)]
pub fn choose(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Option<Action>, Fault> {
    if scene[actor].is(State::Fleeing) && morale::is_broken(scene, actor)? {
        return Ok(None);
    }
    let mut number = 0;
    for (held, holder) in scene.holders(actor, Hook::Tactics).rev() {
        for (index, tactic) in holder.tactics.iter().enumerate() {
            number += 1;
            let result =
                TacticTest { scene, actor, tactic, frame: Frame::held(actor, held), number }
                    .result()?;
            notes.tactic(TriedTactic { holder: held.holder, index, result });
            if let TacticResult::Taken(action) = result {
                return Ok(Some(action));
            }
        }
    }
    Ok(None)
}

struct TacticTest<'a> {
    scene: &'a Scene,
    actor: Who,
    tactic: &'a Tactic,
    frame: Frame,
    /// Its position among all of the actor's tactics, which its luck is keyed by.
    number: u32,
}

impl TacticTest<'_> {
    #[inline(never)]
    fn result(&self) -> Result<TacticResult, Fault> {
        let Self { scene, actor, tactic, frame, .. } = *self;
        let allowed = match tactic.choice {
            Choice::Ability(ability) if scene.abilities(actor).all(|own| own != ability) => {
                Err(crate::engine::Refusal::NotItsAbility)
            }
            choice => legality::allows(scene, actor, choice),
        };
        if let Err(refusal) = allowed {
            return Ok(TacticResult::NotLegal(refusal));
        }
        let all = match tactic.choice {
            Choice::Ability(ability) => legality::candidates(scene, actor, ability)?,
            Choice::Plain(Verb::Attack | Verb::Reposition) => legality::targets(scene, actor),
            Choice::Plain(_) => Group::of(actor),
        };
        let fitting = all.try_filter(|target| {
            Frame { other: target, ..frame }.passes(scene, &tactic.condition, target)
        })?;
        let picked = match &tactic.pick {
            _ if fitting.is_empty() => return Ok(TacticResult::NoTarget),
            None => fitting,
            Some(Pick::Random) => {
                fitting.iter().nth(self.luck(1, fitting.count()) as usize - 1).into_iter().collect()
            }
            Some(pick) => places::extreme(scene, &frame, pick, fitting)?.into_iter().collect(),
        };
        let Some(action) = self.action(all, picked)? else { return Ok(TacticResult::NoStep) };
        let chance = frame.whole_or(
            100,
            scene,
            "chance",
            &tactic.chance,
            action.target().unwrap_or(actor),
            &mut average,
        )?;
        Ok(match (chance < 100).then(|| self.luck(0, 100)) {
            Some(roll) if roll > chance => TacticResult::Unlucky { roll, chance },
            _ => TacticResult::Taken(action),
        })
    }

    /// It is keyed like a roll, but is no event.
    #[inline(never)]
    fn luck(&self, draw: u32, sides: i32) -> i32 {
        let Self { scene, actor, number, .. } = *self;
        let (ordinal, sides) = (2 * number + draw, sides.unsigned_abs());
        KeyedDice::new(!scene.seed.number()).face(Throw {
            ordinal,
            sides,
            ..throw(scene, RollKind::Effect, actor, actor)
        })
    }

    /// The tactic's action, on whichever of the picked the AI likes best.
    #[inline(never)]
    fn action(&self, all: Group, picked: Group) -> Result<Option<Action>, Fault> {
        let Self { scene, actor, tactic, .. } = *self;
        let goal = || tactic.toward.as_ref().map(|goal| places::step_to_goal(scene, actor, goal));
        let best_exit = || places::best_exit(scene, actor).map(|(exit, _)| exit);
        Ok(match tactic.choice {
            Choice::Ability(ability) => {
                self.aim(ability, all, picked)?.map(|at| Action::Use { ability, at })
            }
            Choice::Plain(verb @ (Verb::Attack | Verb::Reposition)) => {
                Some(super::score(scene, actor, &picked, Some(verb), Best::new(scene)).action)
            }
            Choice::Plain(Verb::Move) => goal()
                .unwrap_or_else(|| travel::hunt(scene, actor).or_else(best_exit))
                .map(|to| Action::Move { to }),
            Choice::Plain(Verb::Disengage) => {
                goal().unwrap_or_else(best_exit).map(|to| Action::Disengage { to })
            }
            Choice::Plain(Verb::Guard) => Some(Action::Guard),
            Choice::Plain(Verb::Brace) => Some(Action::Brace),
            Choice::Plain(Verb::Escape) => Some(Action::Escape),
            Choice::Plain(Verb::Wait | Verb::Use) => Some(Action::Wait),
        })
    }

    fn aim(&self, ability: AbilityId, all: Group, picked: Group) -> Result<Option<At>, Fault> {
        let mut aims = legality::aims(self.scene, ability, picked);
        let zones: Set<ZoneId> = picked.iter().map(|who| self.scene[who].zone).collect();
        if picked.count() == 1
            || (self.scene.content()[ability].aim.is_group() && zones.count() == 1)
        {
            return Ok(aims.next());
        }
        let (estimator, mut best) = (Estimator::new(self.scene, self.actor), None);
        for at in aims {
            let worth = estimator.ability(ability, at, &at.among(self.scene, all), &mut ());
            if best.is_none_or(|(_, highest)| worth > highest) {
                best = Some((at, worth));
            }
        }
        estimator.finish().map(|()| best.map(|(at, _)| at))
    }
}
