//! Effects, and the slips that are natural in writing them.

use super::Compiler;
use super::content::{ATTACK, PASSIVE};
use crate::expr::{Given, Scope, Subject};
use crate::model::{
    Applied, Deed, Destination, Effect, Pick, Reach, Recipient, State, StatusId, Summon, SummonId,
};
use crate::pack::form::Either;
use crate::pack::format::{EffectFile, NamedPlace, PickFile, Random};
use crate::pack::place::{Place, at};
use crate::pack::rules::check_placeholders;

const DEEPEST: usize = 16;
const MOST_TIMES: f64 = 1_000.0;
const DEFAULT_SUMMONS: u32 = 8;

pub const WITH_TARGET: &[(&str, Subject)] = &[
    ("self", Subject::Own),
    ("other", Subject::Other),
    ("source", Subject::Source),
    ("target", Subject::Target),
];
pub const WITHOUT_TARGET: &[(&str, Subject)] = WITH_TARGET.split_at(3).0;

/// Whom an effect falls on, as far as is known at load.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Crowd {
    #[default]
    Unknown,
    /// Its trigger has two parties, so it has to say.
    Unsaid,
    /// One who is in the fight.
    Standing,
    Enemy,
    Enemies,
    Several,
}

/// Where a list of effects stands.
#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    /// Those of its ability or status.
    pub tags: &'a [String],
    /// Whom an effect without `to` falls on.
    pub crowd: Crowd,
    /// That of its ability.
    pub reach: Reach,
    pub has_other: bool,
    pub has_amount: bool,
    pub in_status: bool,
    pub in_trigger: bool,
    pub in_rest: bool,
    pub depth: usize,
}

impl Situation<'_> {
    pub fn given(&self) -> Vec<Given> {
        let all = [(Given::Amount, self.has_amount), (Given::Stacks, self.in_status)];
        all.into_iter().filter_map(|(given, is_there)| is_there.then_some(given)).collect()
    }
}

/// The deeds that an effect has, or tried to have, with their keys.
fn deeds(file: &EffectFile) -> Vec<(&'static str, Place)> {
    let all = [
        ("attack", at!(file.attack), file.attack.is_some()),
        ("damage", at!(file.damage), file.damage.is_some()),
        ("heal", at!(file.heal), file.heal.is_some()),
        ("revive", at!(file.revive), file.revive.is_some()),
        ("add", at!(file.add), !file.add.is_empty()),
        ("apply", at!(file.apply), file.apply.is_some()),
        ("remove", at!(file.remove), file.remove.is_some()),
        ("move", at!(file.r#move), file.r#move.is_some()),
        ("summon", at!(file.summon), file.summon.is_some()),
        ("leave", at!(file.leave), file.leave == Some(true)),
        ("say", at!(file.say), file.say.is_some()),
    ];
    let written = all.into_iter().filter(|(_, at, is_set)| *is_set || !at.is_whole());
    written.map(|(key, at, _)| (key, at)).collect()
}

fn is_group(recipient: &Recipient) -> bool {
    matches!(recipient, Recipient::Allies | Recipient::Enemies | Recipient::Fallen)
}

impl Compiler<'_> {
    pub(super) fn effects(&mut self, files: &[EffectFile], situation: Situation) -> Vec<Effect> {
        if let Some(first) = files.first().filter(|_| situation.depth > DEEPEST) {
            let help = format!("the limit is {DEEPEST} levels of `then` and `else`");
            self.problems.error(first.at.place(), "this effect is nested too deeply", help);
            return Vec::new();
        }
        files.iter().map(|file| self.effect(file, situation)).collect()
    }

    fn effect(&mut self, file: &EffectFile, situation: Situation) -> Effect {
        let crowd = match (&file.to[..], situation.crowd, file.pick.is_some()) {
            _ if !at!(file.to).is_whole() => Crowd::Unknown,
            ([], Crowd::Enemies, true) | ([Recipient::Enemies], _, true) => Crowd::Enemy,
            ([], Crowd::Several, true) => Crowd::Standing,
            ([], crowd, _) => crowd,
            ([Recipient::Enemies], ..) => Crowd::Enemies,
            (to, _, false)
                if to.contains(&Recipient::Allies) && !to.contains(&Recipient::Fallen) =>
            {
                Crowd::Several
            }
            _ => Crowd::Unknown,
        };
        if self.review.is_some() && file.at.is_whole() {
            let errors = self.problems.errors();
            self.check_keys(file, situation);
            if self.problems.errors() == errors {
                self.check_recipients(file, crowd, situation);
            }
        }
        let given = situation.given();
        let scope = |name| Scope {
            name,
            subjects: WITH_TARGET,
            given: &given,
            dice: true,
            tagged: situation.in_trigger,
            ..Scope::default()
        };
        let times = Scope { subjects: WITHOUT_TARGET, ..scope("`times`") };
        let times = self.amount(file.times.as_ref(), times, at!(file.times));
        if times.as_ref().and_then(|times| times.constant()).is_some_and(|times| times > MOST_TIMES)
        {
            self.problems.error(
                at!(file.times),
                "`times` is out of range",
                format!("the limit is {MOST_TIMES}"),
            );
        }
        let own = situation.tags.iter().chain(&file.tags).map(String::as_str);
        let tags = own.chain(file.attack.is_some().then_some(ATTACK));
        let crowd = if crowd == Crowd::Unsaid { Crowd::Unknown } else { crowd };
        let after = Situation { crowd, depth: situation.depth + 1, ..situation };
        Effect {
            deed: self.deed(file, scope("an amount")),
            to: file.to.clone(),
            reach: file.reach.unwrap_or_default(),
            pick: self.pick(file.pick.as_ref(), scope("`pick`")),
            condition: self.condition(file.r#if.as_ref(), scope("`if`"), at!(file.r#if)),
            chance: self.chance(file.chance.as_ref(), scope("`chance`"), at!(file.chance)),
            times,
            tags: self.tags(tags.clone()),
            passive_tags: self.tags(tags.chain([PASSIVE])),
            then: self.effects(&file.then, Situation { has_amount: true, ..after }),
            otherwise: self.effects(&file.r#else, after),
        }
    }

    pub(super) fn pick(
        &mut self,
        file: Option<&Either<Random, PickFile>>,
        scope: Scope,
    ) -> Option<Pick> {
        let Either::Map(file) = file? else { return Some(Pick::Random) };
        let scope = Scope { dice: false, ..scope };
        match (&file.lowest, &file.highest) {
            (Some(value), None) => {
                self.expression(value, scope, &at!(file.lowest)).map(Pick::Lowest)
            }
            (None, Some(value)) => {
                self.expression(value, scope, &at!(file.highest)).map(Pick::Highest)
            }
            _ if !file.at.is_whole() => None,
            _ => {
                let help = "write `random`, `{ lowest: target.hp }` or `{ highest: target.hp }`";
                self.problems.error(
                    file.at.place(),
                    "`pick` takes either `lowest` or `highest`",
                    help,
                );
                None
            }
        }
    }

    fn deed(&mut self, file: &EffectFile, scope: Scope) -> Option<Deed> {
        let stacks = self.amount(file.stacks.as_ref(), scope, at!(file.stacks));
        if let Some(attack) = &file.attack {
            let given = [scope.given, &[Given::Base]].concat();
            Some(Deed::Attack {
                damage: self.amount(
                    attack.damage.as_ref(),
                    Scope { given: &given, ..scope },
                    at!(attack.damage),
                ),
                hit_bonus: self.chance(
                    attack.hit_bonus.as_ref(),
                    Scope { name: "`hitBonus`", ..scope },
                    at!(attack.hit_bonus),
                ),
            })
        } else if let Some(id) = &file.apply {
            let duration = self.amount(file.duration.as_ref(), scope, at!(file.duration));
            let what = self.applied(id, at!(file.apply))?;
            let most = if let Applied::Status(status) = what { self.max_stacks(status) } else { 1 };
            if stacks
                .as_ref()
                .and_then(|stacks| stacks.literal())
                .is_some_and(|stacks| stacks > most.into())
            {
                let help = "lower `stacks`, or give the status a higher `maxStacks`";
                self.problems.warn(
                    at!(file.stacks),
                    format!("`{id}` stacks only up to {most}"),
                    help,
                );
            }
            Some(Deed::Apply { what, stacks, duration })
        } else if let Some(id) = &file.remove {
            let is_named = |name: &String| name.to_lowercase() == id.to_lowercase();
            let statuses = self.file.statuses.iter().enumerate();
            let statuses =
                statuses.filter(|(_, status)| status.id == *id || status.tags.iter().any(is_named));
            let statuses: Vec<_> = statuses.map(|(index, _)| StatusId::at(index)).collect();
            let state = id.parse::<State>().ok().filter(|state| state.is_combat());
            if statuses.is_empty() && state.is_none() {
                self.applied(id, at!(file.remove));
            }
            Some(Deed::Remove { statuses, state, stacks })
        } else if let Some(place) = &file.r#move {
            Some(Deed::Move(match place {
                Either::One(NamedPlace::Here) => Destination::Here,
                Either::One(NamedPlace::There) => Destination::There,
                Either::One(NamedPlace::Exit) => Destination::Exit,
                Either::Map(step) => Destination::Toward(self.goal(&step.toward, at!(step.toward))),
            }))
        } else if let Some(entity) = &file.summon {
            self.check_summoned(entity, at!(file.summon));
            let limit = file.limit.unwrap_or(DEFAULT_SUMMONS);
            self.content.summons.push(Summon { entity: entity.clone(), limit });
            Some(Deed::Summon(SummonId::at(self.content.summons.len() - 1)))
        } else if let Some(line) = &file.say {
            check_placeholders(line, &["{self}", "{target}"], at!(file.say), self.problems);
            Some(Deed::Say(line.clone()))
        } else if !file.add.is_empty() {
            Some(Deed::Add(self.pools(&file.add, scope, at!(file.add))))
        } else {
            (self.amount(file.damage.as_ref(), scope, at!(file.damage)).map(Deed::Damage))
                .or(self.amount(file.heal.as_ref(), scope, at!(file.heal)).map(Deed::Heal))
                .or(self.amount(file.revive.as_ref(), scope, at!(file.revive)).map(Deed::Revive))
                .or((file.leave == Some(true)).then_some(Deed::Leave))
        }
    }

    fn applied(&mut self, id: &str, at: Place) -> Option<Applied> {
        match id.parse::<State>() {
            Ok(state) if state.is_combat() => Some(Applied::State(state, self.rules.ask_about(id))),
            Ok(state) => {
                let help = "write a status, or `guarded`, `off_balance`, `exposed` or `fleeing`";
                self.problems.error(at, format!("{state} follows from who stands where"), help);
                None
            }
            Err(_) => {
                self.statuses.find(id, at, self.problems).map(StatusId::at).map(Applied::Status)
            }
        }
    }

    fn check_summoned(&mut self, entity: &str, at: Place) {
        match self.rules.sheets.get(entity) {
            Some(sheet) if sheet.is_player() => {
                self.problems.error(
                    at,
                    "the player cannot be summoned",
                    "name an entity without the tag `player`",
                );
            }
            None if self.file.every_entity(|entity| at!(entity.id)) => {
                self.problems.unknown(
                    at,
                    "entity",
                    entity,
                    self.rules.sheets.keys().map(String::as_str),
                );
            }
            _ => {}
        }
    }

    /// Reports keys that do not go together.
    fn check_keys(&mut self, file: &EffectFile, situation: Situation) {
        let deeds = deeds(file);
        let has_sequel = !(file.then.is_empty() && file.r#else.is_empty());
        let chooses = file.r#if.is_some()
            || file.chance.is_some()
            || file.pick.is_some()
            || file.times.is_some();
        match &deeds[..] {
            [(first, _), (second, at), ..] => {
                let help = "give each its own item in the list, or put the second under `then`";
                let message = format!("this effect has two deeds, `{first}` and `{second}`");
                return self.problems.error(at.clone().key(), message, help);
            }
            [] if !has_sequel => {
                let help = "give it a deed, such as `damage: 3`, `attack: {}` or `apply: STATUS`";
                return self.problems.error(file.at.place(), "this effect does nothing", help);
            }
            [] if !chooses && file.to.is_empty() => {
                let help = "write it in the effect that it follows: remove the `- ` or the `{ }` that part them";
                return self.problems.error(
                    file.at.place(),
                    "this `then` or `else` has nothing before it",
                    help,
                );
            }
            [(deed, at)]
                if situation.in_rest
                    && !["heal", "revive", "add", "apply", "remove"].contains(deed) =>
            {
                let help = "a rest can `heal`, `revive`, `add`, `apply` and `remove`";
                return self.problems.error(
                    at.clone().key(),
                    format!("a rest cannot `{deed}`"),
                    help,
                );
            }
            _ => {}
        }
        for (is_stray, at, key, owner) in [
            (
                file.stacks.is_some() && file.apply.is_none() && file.remove.is_none(),
                at!(file.stacks),
                "stacks",
                "`apply` or `remove`",
            ),
            (
                file.duration.is_some() && file.apply.is_none(),
                at!(file.duration),
                "duration",
                "`apply`",
            ),
            (
                file.limit.is_some() && file.summon.is_none(),
                at!(file.limit),
                "limit",
                "`summon`, or on a trigger",
            ),
            (
                file.reach.is_some() && !file.to.iter().any(is_group),
                at!(file.reach),
                "reach",
                "`to: allies`, `enemies` or `fallen`, or on an ability",
            ),
            (
                situation.in_rest && !file.to.is_empty(),
                at!(file.to),
                "to",
                "an ability or a trigger; a rest falls on each member",
            ),
        ] {
            if is_stray {
                self.problems.error(
                    at.key(),
                    format!("`{key}` does nothing here"),
                    format!("it goes with {owner}"),
                );
            }
        }
    }

    /// Reports an effect that is likely to fall on others than were meant.
    fn check_recipients(&mut self, file: &EffectFile, crowd: Crowd, situation: Situation) {
        let is_default = file.to.is_empty();
        let (at, message, help) = if crowd == Crowd::Unsaid && file.say.is_none() {
            let message = "this trigger has two parties, so its effect must say whom it falls on";
            return self.problems.error(file.at.place(), message, "add `to: self` or `to: other`");
        } else if file.heal.is_some()
            && is_default
            && matches!(crowd, Crowd::Enemy | Crowd::Enemies)
        {
            (
                at!(file.heal).key(),
                "this heals the enemy",
                "add `to: self`; or `to: other`, if that is meant",
            )
        } else if file.summon.is_some()
            && is_default
            && matches!(crowd, Crowd::Enemies | Crowd::Several)
        {
            (
                at!(file.summon).key(),
                "this summons one for each target",
                "add `to: self`, and `times` for more than one",
            )
        } else if file.revive.is_some() && crowd != Crowd::Unknown {
            (
                at!(file.revive).key(),
                "this falls on nobody who is fallen",
                "add `to: fallen`, or give the ability `target: fallen`",
            )
        } else if situation.reach != Reach::Here
            && file.reach.is_none()
            && file.to.iter().any(is_group)
        {
            (
                at!(file.to),
                "the ability reaches further than this effect does",
                "add `reach: there` for the zone that it is aimed at, or `reach: here` for the actor's",
            )
        } else if file.to.contains(&Recipient::Other) && !situation.has_other {
            (
                at!(file.to),
                "there is no `other` here, so it falls on `self`",
                "write `self`, `allies` or `enemies`",
            )
        } else {
            return;
        };
        self.problems.warn(at, message, help);
    }
}
