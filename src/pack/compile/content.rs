//! Abilities and statuses, and the tags that their deeds carry.

use super::Compiler;
use super::effects::{Crowd, Situation, WITH_TARGET, WITHOUT_TARGET};
use super::holders::{Owner, is_plain_word};
use crate::expr::{Expr, Given, Scope};
use crate::model::{Ability, Aim, Holder, Pool, State, Status, StatusId, TagsId};
use crate::pack::entities::{check_stats, name_from};
use crate::pack::format::{AbilityFile, MOST_STACKS, StatusFile};
use crate::pack::place::{Place, at};
use crate::pack::rules::stat_named;
use crate::pack::{Severity, resources};
use crate::text;
use indexmap::{IndexMap, IndexSet};

pub const ATTACK: &str = "attack";
pub const PASSIVE: &str = "passive";

impl Compiler<'_> {
    pub(super) fn abilities_and_statuses(&mut self) {
        let file = self.file;
        for ability in &file.abilities {
            let ability = self.ability(ability);
            self.content.abilities.push(ability);
        }
        for status in &file.statuses {
            let status = self.status(status);
            self.content.statuses.push(status);
        }
    }

    /// The list that holds these tags.
    pub(super) fn tags<'t>(&mut self, tags: impl IntoIterator<Item = &'t str>) -> TagsId {
        self.start_tag_lists();
        let list: IndexSet<_> = tags.into_iter().map(|tag| self.rules.ask_about(tag)).collect();
        TagsId::at(self.tag_lists.insert_full(list.into_iter().collect()).0)
    }

    /// Adds `TagsId::NONE` and `TagsId::ATTACK`, which a pack without content can do without.
    pub(super) fn start_tag_lists(&mut self) {
        if self.tag_lists.is_empty() {
            self.tag_lists.extend([Vec::new(), vec![self.rules.ask_about(ATTACK)]]);
        }
    }

    /// Warns of a `resist` or a `tagged` that nothing can set off.
    pub(super) fn check_asked_tags(&mut self) {
        if self.review.is_none() || self.problems.errors() > 0 {
            return;
        }
        let carried =
            self.tag_lists.iter().flatten().map(|tag| self.rules.asked_tags[tag.index()].as_str());
        let carried: IndexSet<_> = carried.collect();
        for (tag, at) in self.asked.drain(..) {
            if !carried.contains(&*tag.to_lowercase()) && tag.parse::<State>().is_err() {
                let message = format!("no ability, status or effect has the tag `{tag}`");
                self.problems.add(Severity::Warning, at, message, || {
                    text::suggest(&tag, carried.iter().copied())
                });
            }
        }
    }

    /// Amounts of resources or morale, by name.
    pub(super) fn pools(
        &mut self,
        written: &IndexMap<String, String>,
        scope: Scope,
        at: Place,
    ) -> Vec<(Pool, Expr)> {
        let mut pools = Vec::new();
        for (name, amount) in written {
            let pool = self.rules.pool_named(name);
            if pool.is_none() && self.review.is_some_and(|review| review.knows_names) {
                match name.as_str() {
                    "hp" => self.problems.error(
                        at.entry(name).key(),
                        "`hp` is not a resource",
                        "write a `damage` or `heal` effect",
                    ),
                    _ => resources::unknown(name, at.entry(name).key(), self.rules, self.problems),
                }
            }
            pools.extend(pool.zip(self.amount(Some(amount), scope, at.entry(name))));
        }
        pools
    }

    fn ability(&mut self, file: &AbilityFile) -> Ability {
        if is_plain_word(&file.id) {
            self.problems.error(
                at!(file.id),
                format!("the name `{}` is taken", file.id),
                "choose another",
            );
        }
        let (aim, with_self) = match file.target[..] {
            [aim] => (aim, false),
            [Aim::Own, aim @ (Aim::Ally | Aim::Allies)]
            | [aim @ (Aim::Ally | Aim::Allies), Aim::Own] => (aim, true),
            _ => {
                let help = "write one word, or `[self, ally]` or `[self, allies]`; an effect can fall on others with `to`";
                self.problems.error(at!(file.target), "these targets do not go together", help);
                (Aim::Own, false)
            }
        };
        let crowd = match aim {
            _ if !at!(file.target).is_whole() => Crowd::Unknown,
            Aim::Enemy => Crowd::Enemy,
            Aim::Enemies => Crowd::Enemies,
            Aim::Allies => Crowd::Several,
            Aim::Own => Crowd::Own,
            Aim::Ally => Crowd::Standing,
            Aim::Fallen => Crowd::Unknown,
        };
        let reach = file.reach.unwrap_or_default();
        let situation =
            Situation { tags: &file.tags, crowd, reach, has_other: true, ..Situation::default() };
        let aimed = |name| Scope { name, subjects: WITH_TARGET, ..Scope::default() };
        let own = |name| Scope { name, subjects: WITHOUT_TARGET, ..Scope::default() };
        if file.effects.is_empty() && at!(file.effects).is_whole() {
            self.problems.warn(
                file.at.place(),
                format!("`{}` does nothing", file.id),
                "give it `effects`",
            );
        }
        let cost = self.pools(&file.cost, own("a cost"), at!(file.cost));
        if cost.iter().any(|(_, amount)| amount.constant().is_some_and(|amount| amount < 0.0)) {
            let help = "write what is paid; to gain something, write an `add` effect";
            self.problems.warn(at!(file.cost), "a cost below 0 counts as 0", help);
        }
        for &(pool, ref amount) in &cost {
            let (name, cap) = (self.rules.pool_name(pool), self.rules.cap(pool));
            if amount.literal().is_some_and(|amount| amount > cap.into()) {
                let help = "lower the cost, or raise the cap under `resourceProfile`";
                self.problems.warn(
                    at!(file.cost),
                    format!("nobody can have more than {cap} `{name}`"),
                    help,
                );
            }
        }
        if aim == Aim::Fallen {
            self.check_healing_of_fallen(&file.effects, <[_]>::is_empty);
        }
        Ability {
            id: file.id.clone(),
            name: file.name.clone().unwrap_or_else(|| name_from(&file.id)),
            description: file.description.clone().unwrap_or_default(),
            tags: self.tags(file.tags.iter().map(String::as_str)),
            aim,
            with_self,
            reach,
            condition: self.condition(file.r#if.as_ref(), aimed("`if`"), at!(file.r#if)),
            cost,
            cooldown: self.amount(
                file.cooldown.as_ref(),
                Scope { dice: true, ..own("`cooldown`") },
                at!(file.cooldown),
            ),
            uses: file.uses,
            free: file.free.unwrap_or(false),
            effects: self.effects(&file.effects, situation),
            worth: self.amount(file.worth.as_ref(), aimed("`worth`"), at!(file.worth)),
        }
    }

    pub(super) fn max_stacks(&self, status: StatusId) -> i32 {
        max_stacks(&self.file.statuses[status.index()])
    }

    fn status(&mut self, file: &StatusFile) -> Status {
        if file.id.parse::<State>().is_ok() {
            self.problems.error(
                at!(file.id),
                format!("`{}` is the name of a state", file.id),
                "choose another",
            );
        }
        check_stats(&file.stats, at!(file.stats), self.file, self.rules, self.problems);
        let stat = |(name, &change): (&String, &i32)| Some((stat_named(name, self.rules)?, change));
        let stats = file.stats.iter().filter_map(stat).collect();
        let name = file.name.clone().unwrap_or_else(|| name_from(&file.id));
        let owner = Owner { id: &file.id, status_tags: Some(&file.tags) };
        let holder = Holder { name: name.clone(), ..Holder::default() };
        let scope = |name| Scope {
            name,
            subjects: WITHOUT_TARGET,
            given: &[Given::Stacks],
            ..Scope::default()
        };
        Status {
            id: file.id.clone(),
            name,
            description: file.description.clone().unwrap_or_default(),
            tags: self.tags(file.tags.iter().chain([&file.id]).map(String::as_str)),
            duration: file.duration,
            lasts_while: self.condition(file.r#while.as_ref(), scope("`while`"), at!(file.r#while)),
            max_stacks: max_stacks(file),
            stats,
            absorbs: file.absorbs.unwrap_or(false),
            holder: self.holder(holder, file.holder.as_deref(), owner),
            worth: self.amount(file.worth.as_ref(), scope("`worth`"), at!(file.worth)),
        }
    }
}

fn max_stacks(file: &StatusFile) -> i32 {
    let is_open = file.absorbs == Some(true)
        || !(at!(file.max_stacks).is_whole() && at!(file.absorbs).is_whole());
    file.max_stacks.unwrap_or(if is_open { MOST_STACKS } else { 1 })
}
