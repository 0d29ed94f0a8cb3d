//! A sensible person who does not look ahead: it takes the action of the highest worth.

use super::account::Notes;
use super::travel::{self, Habit};
use super::weighing::Weighing;
use crate::formula::{Fault, places};
use crate::model::{Action, Group, Hook, Player, Scene, State, Verb, Who, ZoneId};

#[inline(never)]
pub fn choose(
    scene: &Scene,
    actor: Who,
    player: Player,
    notes: &mut impl Notes,
) -> Result<Action, Fault> {
    let team = move |other| player.is_team(scene, actor, other);
    let me = &scene[actor];
    if me.has(Hook::Tactics)
        && let Some(action) = super::tactics::choose(scene, actor, notes)?
    {
        return Ok(action);
    }
    if me.is(State::Fleeing) {
        return flight(scene, actor, team(actor), notes);
    }
    let mut weighing = Weighing::new(scene, actor, notes);
    if weighing.finds_free_use(scene, actor) {
        return weighing.finish();
    }
    if scene.has_enemy(actor) {
        weighing.attacks(scene, actor);
        if let Some(doubts) = Doubts::of(scene, actor, &weighing) {
            defend(&mut weighing, doubts)?;
        }
    } else {
        let (mut habit, mut action) = march(&weighing, team)?;
        if action == Action::Guard
            && let Some(to) = weighing.estimator.shelter()?
        {
            (habit, action) = (Habit::Shelters, Action::Move { to });
        }
        let action = travel::allowed(scene, actor, action);
        weighing.notes.habit(habit, action);
        weighing.routine(action);
    }
    if me.has(Hook::Abilities) {
        weighing.abilities(scene, actor, false);
    }
    weighing.finish()
}

/// The user's own never leave the fight for good: they wait until they have rallied.
#[inline(never)]
fn flight(
    scene: &Scene,
    actor: Who,
    is_users: bool,
    notes: &mut impl Notes,
) -> Result<Action, Fault> {
    let (habit, action) = match travel::habit(scene, actor)? {
        Some((_, Action::Escape)) if is_users => (Habit::Rallies, Action::Wait),
        habit => habit.unwrap_or((Habit::Cornered, Action::Wait)),
    };
    let action = travel::allowed(scene, actor, action);
    notes.habit(habit, action);
    Ok(action)
}

/// An attack that is worth less than this is no better than other things.
const FEEBLE: f32 = 0.5;

/// The reasons to think that something might be better than the best attack.
struct Doubts {
    is_feeble: bool,
    meets_guard: bool,
    is_prize: bool,
    /// The one whose fall loses the fight.
    player: Option<Who>,
}

impl Doubts {
    #[inline(always)]
    fn of(scene: &Scene, actor: Who, weighing: &Weighing<impl Notes>) -> Option<Self> {
        let is_feeble = weighing.worth < FEEBLE;
        let meets_guard =
            matches!(weighing.best, Action::Attack { target } if scene[target].is(State::Guarded));
        let is_prize = weighing.estimator.profile(actor).prize > 0.0;
        let player = scene.encounter.player;
        (is_feeble || meets_guard || is_prize || player.is_some()).then_some(Self {
            is_feeble,
            meets_guard,
            is_prize,
            player,
        })
    }
}

/// Weighs what could be better than an attack.
#[inline(never)]
fn defend(weighing: &mut Weighing<impl Notes>, doubts: Doubts) -> Result<(), Fault> {
    let (scene, actor) = (weighing.scene, weighing.actor);
    let Doubts { is_feeble, meets_guard, is_prize, player } = doubts;
    let is_endangered = is_prize && weighing.estimator.is_in_danger(actor);
    let ward = player.filter(|&player| {
        scene.allies(actor).any(|ally| ally == player) && weighing.estimator.is_in_danger(player)
    });

    if let Some(target) = weighing.best.target().filter(|_| is_feeble || meets_guard)
        && weighing.may(Verb::Reposition)
    {
        let worth = weighing.estimator.outflank(target, weighing.notes)?;
        weighing.offer(Action::Reposition { target: Some(target) }, worth);
    }
    if is_endangered || ward.is_some() || is_feeble {
        // A brace is a guard and more.
        let action =
            [Action::Brace, Action::Guard].into_iter().find(|action| weighing.may(action.verb()));
        if let Some(action) = action {
            let worth = weighing.estimator.guard(ward, weighing.notes)?;
            weighing.offer(action, worth);
        }
    }
    let is_safe = |exit: &ZoneId| scene.foes_in(*exit, actor).is_empty();
    if is_endangered
        && weighing.may(Verb::Disengage)
        && let Some(to) = places::best_exit(scene, actor).map(|(exit, _)| exit).filter(is_safe)
    {
        let worth = weighing.estimator.disengage(weighing.notes)?;
        weighing.offer(Action::Disengage { to }, worth);
    }
    Ok(())
}

/// With no enemy at hand: joins the others' fight, or else goes to the next one with them.
#[inline(never)]
fn march(
    weighing: &Weighing<impl Notes>,
    team: impl Fn(Who) -> bool,
) -> Result<(Habit, Action), Fault> {
    let (scene, actor) = (weighing.scene, weighing.actor);
    let (me, friends) = (&scene[actor], scene.members(scene[actor].side).without(actor));
    let enemies_in = |zone| travel::standing_foes(scene, actor, zone);
    if scene.encounter[actor].hold && !team(actor) {
        return Ok((Habit::Holds, Action::Guard));
    }

    if let Some(to) = chase(scene, actor) {
        return Ok((Habit::Chases, Action::Move { to }));
    }

    let is_contested =
        |zone| !scene.occupants(zone).within(friends).is_empty() && !enemies_in(zone).is_empty();
    if let Some(to) = places::step_toward(scene, me.zone, is_contested) {
        let is_prize = weighing.estimator.profile(actor).prize > 0.0;
        let is_too_hurt = is_prize
            && is_contested(to)
            && weighing.estimator.could_fell(enemies_in(to), actor)
            && weighing.estimator.keeping_out(enemies_in(to))? > 0.0;
        return Ok(if is_too_hurt {
            (Habit::KeepsOut, Action::Guard)
        } else {
            (Habit::Joins, Action::Move { to })
        });
    }
    // Those who flee only to rally will be back, so they are best caught now.
    let rallies = |foe| matches!(travel::habit(scene, foe), Ok(Some((Habit::Rallies, _))));
    let has_straggler = |zone| scene.foes_in(zone, actor).iter().any(rallies);
    let Some(to) =
        travel::hunt(scene, actor).or_else(|| places::step_toward(scene, me.zone, has_straggler))
    else {
        return Ok((Habit::FindsNoWay, Action::Guard));
    };
    let enemies = enemies_in(to);
    if enemies.is_empty() {
        return Ok((Habit::Hunts, Action::Move { to }));
    }

    // The next step leads into a fight.
    let is_walking = |who: Who, to| {
        !scene.has_enemy(who) && super::choose(scene, who) == Ok(Action::Move { to })
    };
    if enemies.iter().all(|enemy| is_walking(enemy, me.zone)) {
        return Ok((Habit::AwaitsEnemy, Action::Guard));
    }
    let is_coming = |ally: Who| match team(ally) {
        _ if scene[ally].zone == me.zone
            || scene.has_enemy(ally)
            || scene.forbidder(ally, Action::Move { to }.choice()).is_some() =>
        {
            false
        }
        true => {
            places::step_toward(scene, scene[ally].zone, |zone| zone == me.zone).is_some()
                && !is_beside_enemy(scene, ally)
        }
        false => matches!(travel::habit(scene, ally), Ok(Some((Habit::FollowsPlayer, _)))),
    };
    if friends.iter().any(|ally| is_coming(ally) && !scene.encounter[ally].hold)
        && me.memory.waited < 3
    {
        return Ok((Habit::AwaitsAllies, Action::Guard));
    }
    let is_first = || {
        leader(
            scene,
            scene
                .squadmates(actor)
                .iter()
                .filter(|&who| team(who) && !scene[who].is(State::Fleeing))
                .collect(),
            enemies,
        )
        .is_none_or(|leader| leader == actor)
    };
    Ok(if me.memory.waited > 0 || is_first() {
        (Habit::Hunts, Action::Move { to })
    } else {
        (Habit::LetsAnotherLead, Action::Guard)
    })
}

/// A step toward a quarry that is FLEEING, unless a friend has caught up with it.
fn chase(scene: &Scene, actor: Who) -> Option<ZoneId> {
    let is_loose = |&who: &Who| {
        scene[who].is_fighting() && scene[who].is(State::Fleeing) && !scene.has_enemy(who)
    };
    let quarry = travel::quarries(scene, actor)?.iter().find(is_loose)?;
    places::step_toward(scene, scene[actor].zone, |zone| zone == scene[quarry].zone)
}

fn is_beside_enemy(scene: &Scene, who: Who) -> bool {
    scene
        .zone(scene[who].zone)
        .neighbors
        .iter()
        .any(|&zone| !travel::standing_foes(scene, who, zone).is_empty())
}

/// Who should go in first, so that the most others can follow before an enemy acts.
fn leader(scene: &Scene, team: Group, enemies: Group) -> Option<Who> {
    let places = scene.fighters().len() as i32 + 1;
    let wait = |from: Who, other: Who| {
        (i32::from(scene[other].place) - i32::from(scene[from].place)).rem_euclid(places)
    };
    let followers = |first: Who| {
        let until_enemy = enemies.iter().map(|enemy| wait(first, enemy)).min().unwrap_or(places);
        team.iter().filter(|&ally| wait(first, ally) < until_enemy).count()
    };
    team.iter().max_by_key(|&first| (followers(first), scene[first].hp))
}
