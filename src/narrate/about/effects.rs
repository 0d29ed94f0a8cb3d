//! Effects as clauses: whom each falls on, what it does, and what follows.

use super::{tag_names, within};
use crate::expr::{Expr, Naming, Subject};
use crate::model::{
    Ability, Aim, Applied, Deed, Destination, Effect, Pick, Recipient, Rules, TagsId,
};
use crate::text::listed;
use enum_map::EnumMap;

/// The place of some effects, which decides what their words stand for.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub naming: Naming<'a>,
    /// Whom an effect without `to` falls on.
    default: &'a str,
    /// Those of the ability or status, which its effects need not repeat.
    pub tags: TagsId,
}

impl<'a> Wording<'a> {
    fn of(rules: &'a Rules, own: &'a str) -> Self {
        let naming = Naming { rules, who: EnumMap::from_fn(|_| own), amount: "the HP lost" };
        Self { naming, default: own, tags: TagsId::NONE }
    }

    pub fn calling(mut self, subject: Subject, name: &'a str) -> Self {
        self.naming.who[subject] = name;
        self
    }

    pub fn ability(rules: &'a Rules, ability: &Ability) -> Self {
        let own = Self { tags: ability.tags, ..Self::of(rules, "the user") };
        let aimed = own.calling(Subject::Target, "the target");
        match ability.aim {
            Aim::Own => own,
            Aim::Allies | Aim::Enemies => Self { default: "each target", ..aimed },
            _ => Self { default: "the target", ..aimed.calling(Subject::Other, "the target") },
        }
    }

    pub fn bearer(rules: &'a Rules) -> Self {
        Self::of(rules, "the bearer").calling(Subject::Source, "the source")
    }

    pub fn rest(rules: &'a Rules) -> Self {
        Self { default: "each member", ..Self::of(rules, "the member") }
    }

    /// "1 turn", "1d3 turns".
    pub fn so_many(&self, amount: &Expr, noun: &str) -> String {
        let plural = if amount.constant() == Some(1.0) { "" } else { "s" };
        format!("{} {noun}{plural}", amount.as_operand(&self.naming))
    }

    pub fn pick(&self, pick: &Pick) -> String {
        match pick {
            Pick::Random => "chosen at random".into(),
            Pick::Lowest(by) => format!("for whom {} is lowest", by.as_operand(&self.naming)),
            Pick::Highest(by) => format!("for whom {} is highest", by.as_operand(&self.naming)),
        }
    }

    /// A clause for each effect.
    pub fn each(&self, effects: &[Effect]) -> Vec<String> {
        match effects {
            [] => vec!["does nothing".into()],
            _ => effects.iter().map(|effect| self.effect(effect)).collect(),
        }
    }

    /// One clause for them all. Brackets show where what follows from each of them ends.
    pub fn all(&self, effects: &[Effect], is_enclosed: bool) -> String {
        let clauses = self.each(effects).into_iter().enumerate().map(|(index, clause)| {
            let branches = |own: &Effect| !own.then.is_empty() || !own.otherwise.is_empty();
            let is_followed = is_enclosed || index + 1 < effects.len();
            let needs_brackets = is_followed && effects.get(index).is_some_and(branches);
            if needs_brackets { format!("({clause})") } else { clause }
        });
        Vec::from_iter(clauses).join(", then ")
    }

    fn effect(&self, effect: &Effect) -> String {
        let one = match effect.to[..] {
            [] => self.naming.who[Subject::Target],
            [Recipient::Own] => self.naming.who[Subject::Own],
            [Recipient::Other] => self.naming.who[Subject::Other],
            [Recipient::Source] => self.naming.who[Subject::Source],
            _ => "that one",
        };
        let own = self.calling(Subject::Target, one);
        let whom = own.whom(effect);
        let mut clause = match &effect.deed {
            Some(deed) => own.deed(deed, &whom),
            None => {
                format!("{} {whom}", if effect.chance.is_some() { "rolls for" } else { "picks" })
            }
        };
        let inherited = Vec::from_iter(tag_names(self.naming.rules, self.tags));
        let tags = tag_names(self.naming.rules, effect.tags)
            .filter(|tag| *tag != "attack" && !inherited.contains(tag));
        clause.extend(super::tagged(tags).map(|tags| format!(" ({tags})")));
        let test = effect.condition.as_ref().map(|test| test.as_condition(&own.naming));
        let among = if effect.pick.is_some() { "among those for whom" } else { "if" };
        clause.extend(test.map(|test| format!(", {among} {test}")));
        let chance = effect.chance.as_ref().map(|chance| chance.as_operand(&own.naming));
        clause.extend(chance.map(|chance| format!(", with a chance of {chance}%")));

        let (lead, otherwise, on, amount) = match effect.deed {
            Some(Deed::Attack { .. }) if effect.condition.is_none() && effect.chance.is_none() => {
                ("on a hit,", "on a miss,", "the victim", "the HP lost")
            }
            Some(Deed::Attack { .. }) => {
                ("on a hit,", "without a hit,", "the victim", "the HP lost")
            }
            Some(Deed::Damage(_)) => ("if so,", "if not,", one, "the HP lost"),
            Some(Deed::Heal(_) | Deed::Revive(_)) => ("if so,", "if not,", one, "the HP healed"),
            _ => ("if so,", "if not,", one, self.naming.amount),
        };
        if !effect.then.is_empty() {
            let mut then = Self { default: on, ..own.calling(Subject::Target, on) };
            then.naming.amount = amount;
            clause += &format!("; {lead} {}", then.all(&effect.then, !effect.otherwise.is_empty()));
        }
        if !effect.otherwise.is_empty() {
            let rest = Self { default: one, ..own }.all(&effect.otherwise, false);
            clause += &format!("; {otherwise} {rest}");
        }
        match &effect.times {
            Some(times) => format!("{}, {clause}", self.so_many(times, "time")),
            None => clause,
        }
    }

    fn whom(&self, Effect { to, reach, pick, .. }: &Effect) -> String {
        let (each, joint) = if pick.is_some() { ("one", "or") } else { ("each", "and") };
        let group = |noun| format!("{each} {noun} {}", within(*reach));
        let named = to.iter().map(|to| match to {
            Recipient::Own => self.naming.who[Subject::Own].into(),
            Recipient::Other => self.naming.who[Subject::Other].into(),
            Recipient::Source => self.naming.who[Subject::Source].into(),
            Recipient::Allies => group("ally"),
            Recipient::Enemies => group("enemy"),
            Recipient::Fallen => group("fallen ally"),
        });
        let whom =
            if to.is_empty() { self.default.replace("each", each) } else { listed(named, joint) };
        let by = self.calling(Subject::Target, "that one");
        pick.as_ref().map_or(whom.clone(), |pick| format!("{whom} ({})", by.pick(pick)))
    }

    fn deed(&self, deed: &Deed, whom: &str) -> String {
        let (naming, rules) = (&self.naming, self.naming.rules);
        let stacks_of = |stacks: &Option<Expr>| {
            stacks.as_ref().map(|stacks| format!("{} of ", self.so_many(stacks, "stack")))
        };
        match deed {
            Deed::Attack { damage, hit_bonus } => {
                let mut clause = format!("attacks {whom}");
                clause.extend(damage.as_ref().map(|sum| format!(" for {}", sum.as_amount(naming))));
                clause.extend(
                    hit_bonus.as_ref().map(|sum| format!(", at {} to hit", self.signed(sum))),
                );
                clause
            }
            Deed::Damage(amount) => match amount.as_amount(naming) {
                sum if sum.contains(' ') => format!("damages {whom} by {sum}"),
                number => format!("deals {number} damage to {whom}"),
            },
            Deed::Heal(amount) => format!("heals {whom} by {}", amount.as_amount(naming)),
            Deed::Revive(amount) => format!("revives {whom} with {} HP", amount.as_operand(naming)),
            Deed::Add(amounts) => {
                let changes = amounts.iter().map(|(pool, amount)| {
                    let pool = rules.pool_name(*pool);
                    match amount.as_amount(naming) {
                        sum if sum.contains(' ') => {
                            format!("changes the {pool} of {whom} by {sum}")
                        }
                        _ => format!("gives {whom} {} {pool}", self.signed(amount)),
                    }
                });
                listed(changes, "and")
            }
            Deed::Apply { what: Applied::Status(status), stacks, duration } => {
                let (status, stacks) = (&rules.content[*status], stacks_of(stacks));
                let usual = status.duration.map(|turns| crate::text::count(turns.into(), "turn"));
                let time = duration.as_ref().map(|turns| self.so_many(turns, "turn")).or(usual);
                let time = time.map(|time| format!(" for {time}")).unwrap_or_default();
                format!("puts {}{} on {whom}{time}", stacks.unwrap_or_default(), status.name)
            }
            Deed::Apply { what: Applied::State(state, _), duration, .. } => {
                let usual = crate::text::count(rules.constants.duration(*state).into(), "tick");
                let time = duration.as_ref().map_or(usual, |ticks| self.so_many(ticks, "tick"));
                format!("makes {whom} {state} for {time}")
            }
            Deed::Remove { statuses, state, stacks } => {
                let names = statuses.iter().map(|&status| rules.content[status].name.clone());
                let what = listed(names.chain(state.map(|state| state.to_string())), "and");
                format!("removes {}{what} from {whom}", stacks_of(stacks).unwrap_or_default())
            }
            Deed::Move(to) => {
                let place = match to {
                    Destination::Here => format!("to {}'s zone", naming.who[Subject::Own]),
                    Destination::There => "to the zone aimed at".into(),
                    Destination::Exit => "through its best exit".into(),
                    Destination::Toward(goal) => format!("one step toward {}", goal.text),
                };
                format!("moves {whom} {place}")
            }
            Deed::Summon(summon) => {
                let (entity, limit) =
                    (&rules.content[*summon].entity, rules.content[*summon].limit);
                let name = rules.sheets.get(entity).map_or(&**entity, |sheet| &sheet.name);
                format!("summons one {name} beside {whom} (at most {limit} in a fight)")
            }
            Deed::Leave => format!("takes {whom} out of the fight"),
            Deed::Say(words) => {
                let words = words.replace("{self}", naming.who[Subject::Own]);
                format!("narrates “{}”", words.replace("{target}", naming.who[Subject::Target]))
            }
        }
    }

    /// "+5", "-2", "+(1d4 + 1)".
    pub fn signed(&self, amount: &Expr) -> String {
        let words = amount.as_operand(&self.naming);
        if words.starts_with('-') { words } else { format!("+{words}") }
    }
}
