//! Effects: whom each falls on, when, and what follows it.

use super::Compiler;
use super::content::{ATTACK, PASSIVE};
use crate::expr::{Given, Scope, Subject};
use crate::model::{Effect, Pick, Reach, Recipient};
use crate::pack::form::Either;
use crate::pack::format::{EffectFile, PickFile, Random};
use crate::pack::place::at;

const DEEPEST: usize = 16;
const MOST_TIMES: f64 = 1_000.0;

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
    /// The ability's user.
    Own,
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

pub fn is_group(recipient: &Recipient) -> bool {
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
}
