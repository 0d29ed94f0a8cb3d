//! What `everyone`, an entity, a zone or a status gives: modifiers, limits, tactics and triggers.

use super::Compiler;
use super::effects::{Crowd, Situation, WITH_TARGET, WITHOUT_TARGET};
use crate::expr::{Given, Scope};
use crate::model::{
    AbilityId, Choice, Forbids, Holder, HolderId, Modifier, Moment, Recipient, Tactic, Trigger,
    TriggerId, Verb,
};
use crate::pack::format::{HolderFile, TacticFile, TriggerFile};
use crate::pack::place::{Place, at};
use strum::VariantArray;

/// The most holders, and the most triggers, in a pack.
const MOST: usize = 100_000;
const ALL: &str = "all";
const INTERCEPT: &str = "intercept";

/// Whose holder it is.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub id: &'a str,
    /// `None` unless it is a status.
    pub status_tags: Option<&'a [String]>,
}

fn verbs() -> impl Iterator<Item = (String, Verb)> {
    Verb::VARIANTS.iter().map(|&verb| (verb.to_string(), verb)).filter(|(word, _)| word != "use")
}

fn verb(word: &str) -> Option<Verb> {
    verbs().find(|(own, _)| own == word).map(|(_, verb)| verb)
}

/// Whether `forbids` or `do` knows this word already.
pub fn is_plain_word(word: &str) -> bool {
    verb(word).is_some() || word == ALL || word == INTERCEPT
}

impl Compiler<'_> {
    /// Adds a holder that has what is written, and otherwise what `holder` has.
    pub(super) fn holder(
        &mut self,
        mut holder: Holder,
        file: Option<&HolderFile>,
        owner: Owner,
    ) -> HolderId {
        self.start_tag_lists();
        let id = HolderId::at(self.content.holders.len());
        if let Some(file) = file {
            self.modifiers(&mut holder, file, owner);
            for (tag, &percent) in &file.resist {
                let asked = self.rules.ask_about(tag);
                holder.resist.retain(|&(own, _)| own != asked);
                holder.resist.push((asked, percent));
                self.asked.push((tag.clone(), at!(file.resist).entry(tag).key()));
            }
            holder.threat = file.threat.unwrap_or(holder.threat);
            holder.covered = file.covered.unwrap_or(holder.covered);
            if let Some(words) = &file.forbids {
                holder.forbids = self.forbids(words, at!(file.forbids));
            }
            if let Some(ids) = &file.abilities {
                let found = ids.iter().enumerate().filter_map(|(index, id)| {
                    self.abilities.find(id, at!(file.abilities).item(index), self.problems)
                });
                holder.abilities = found.map(AbilityId::at).collect();
            }
            if let Some(tactics) = &file.tactics {
                holder.tactics = self.tactics(tactics, owner);
            }
            if let Some(triggers) = &file.triggers {
                holder.triggers =
                    triggers.iter().filter_map(|file| self.trigger(file, id, owner)).collect();
            }
        }
        if self.content.holders.len() == MOST {
            let at = file.map(|file| file.at.place()).unwrap_or_default();
            self.problems.error(at, "too many holders", format!("the limit is {MOST} in a pack"));
        }
        self.content.holders.push(holder);
        id
    }

    fn modifiers(&mut self, holder: &mut Holder, file: &HolderFile, owner: Owner) {
        let given = if owner.status_tags.is_some() {
            &[Given::Value, Given::Stacks][..]
        } else {
            &[Given::Value]
        };
        for &modifier in Modifier::VARIANTS {
            let name = modifier.to_string();
            let Some(source) = file.modifiers.get(&name) else { continue };
            let at = at!(file.modifiers).entry(&name);
            let scope = Scope {
                name: &name,
                subjects: WITHOUT_TARGET,
                given,
                tagged: true,
                ..Scope::default()
            };
            let expr = match modifier {
                Modifier::DamageDealt | Modifier::DamageTaken => {
                    self.amount(Some(source), Scope { dice: true, ..scope }, at.clone())
                }
                Modifier::HealingTaken | Modifier::FleeThreshold => {
                    self.amount(Some(source), scope, at.clone())
                }
                Modifier::HitChance
                | Modifier::Evasion
                | Modifier::InterceptChance
                | Modifier::DisengageChance
                | Modifier::RepositionChance => self.chance(Some(source), scope, at.clone()),
            };
            // An heir writes 0 to be rid of what it inherits.
            if let Some(number) = expr.as_ref().and_then(|expr| expr.literal())
                && ((number == 0.0 && holder.modifiers[modifier].is_none())
                    || (number > 1.0 && number.fract() != 0.0))
            {
                let help = "write `-value` to leave nothing, or `value / 2` for half as much again";
                self.problems.warn(
                    at,
                    format!("{name} is added to the sum; it neither replaces nor multiplies it"),
                    help,
                );
            }
            holder.modifiers[modifier] = expr;
        }
    }

    fn forbids(&mut self, words: &[String], at: Place) -> Forbids {
        let mut forbids = Forbids::default();
        for (index, word) in words.iter().enumerate() {
            forbids.all |= word == ALL;
            forbids.intercept |= word == INTERCEPT;
            forbids.verbs.extend(verb(word));
            let (before, lowered) = (forbids.abilities.len(), word.to_lowercase());
            let named = self.file.abilities.iter().enumerate().filter(|(_, ability)| {
                ability.id == *word || ability.tags.iter().any(|tag| tag.to_lowercase() == lowered)
            });
            forbids.abilities.extend(named.map(|(index, _)| AbilityId::at(index)));
            if verb(word) == Some(Verb::Wait) {
                self.problems.error(at.item(index), "`wait` is always allowed", "remove it");
            } else if !is_plain_word(word) && forbids.abilities.len() == before {
                let tags = self
                    .file
                    .abilities
                    .iter()
                    .flat_map(|ability| &ability.tags)
                    .map(String::as_str);
                self.unknown_choice(word, at.item(index), tags.chain([ALL, INTERCEPT]));
            }
        }
        forbids
    }

    fn unknown_choice<'k>(&mut self, word: &str, at: Place, others: impl Iterator<Item = &'k str>) {
        if self.abilities.is_complete && self.problems.hidden(crate::pack::Severity::Error) == 0 {
            let abilities = self.abilities.positions.keys().map(|id| id.to_string());
            let known: Vec<_> = verbs()
                .map(|(word, _)| word)
                .chain(abilities)
                .chain(others.map(String::from))
                .collect();
            self.problems.unknown(at, "action or ability", word, known.iter().map(String::as_str));
        }
    }

    pub(super) fn tactics(&mut self, files: &[TacticFile], owner: Owner) -> Vec<Tactic> {
        files.iter().filter_map(|file| self.tactic(file, owner)).collect()
    }

    fn tactic(&mut self, file: &TacticFile, owner: Owner) -> Option<Tactic> {
        let given =
            Situation { in_status: owner.status_tags.is_some(), ..Situation::default() }.given();
        let scope = |name| Scope { name, subjects: WITH_TARGET, given: &given, ..Scope::default() };
        let ability = self.abilities.positions.get(&*file.r#do).map(|&index| AbilityId::at(index));
        let choice = verb(&file.r#do).map(Choice::Plain).or(ability.map(Choice::Ability));
        match choice {
            None => self.unknown_choice(&file.r#do, at!(file.r#do), std::iter::empty()),
            Some(Choice::Plain(Verb::Move | Verb::Disengage)) => {}
            Some(_) if file.toward.is_some() => {
                self.problems.error(
                    at!(file.toward).key(),
                    "`toward` does nothing here",
                    "it goes with `move` and `disengage`",
                );
            }
            Some(_) => {}
        }
        Some(Tactic {
            condition: self.condition(file.r#if.as_ref(), scope("`if`"), at!(file.r#if)),
            chance: self.chance(file.chance.as_ref(), scope("`chance`"), at!(file.chance)),
            pick: self.pick(file.pick.as_ref(), scope("`pick`")),
            toward: file.toward.as_ref().map(|text| self.goal(text, at!(file.toward))),
            choice: choice?,
        })
    }

    fn trigger(&mut self, file: &TriggerFile, holder: HolderId, owner: Owner) -> Option<TriggerId> {
        let has_other = file.when.is_none_or(Moment::has_other)
            || file.of.is_some()
            || !at!(file.of).is_whole();
        let situation = Situation {
            tags: owner.status_tags.unwrap_or_default(),
            crowd: if has_other && file.when.is_some() { Crowd::Unsaid } else { Crowd::Unknown },
            has_other,
            has_amount: file.when.is_none_or(Moment::has_amount),
            in_status: owner.status_tags.is_some(),
            in_trigger: true,
            ..Situation::default()
        };
        let given = situation.given();
        let scope = Scope {
            name: "`if`",
            subjects: WITHOUT_TARGET,
            given: &given,
            tagged: true,
            ..Scope::default()
        };
        let condition = self.condition(file.r#if.as_ref(), scope, at!(file.r#if));
        let effects = self.effects(&file.effects, situation);
        let when = file.when?;
        if when == Moment::Expire && (!situation.in_status || file.of.is_some()) {
            let help = "write it among the `triggers` of the status itself, without `of`";
            self.problems.error(at!(file.when), "only a status hears that it expires", help);
        }
        if when == Moment::Fall && file.of.is_none() {
            self.check_healing_of_fallen(&file.effects, |to| to == [Recipient::Own]);
        }
        if file.reach.is_some() && file.of.is_none() && at!(file.of).is_whole() {
            self.problems.error(
                at!(file.reach).key(),
                "`reach` does nothing here",
                "it goes with `of`, or on an effect",
            );
        }
        if self.content.triggers.len() == MOST {
            self.problems.error(
                file.at.place(),
                "too many triggers",
                format!("the limit is {MOST} in a pack"),
            );
        }
        let (id, reach) = (
            self.trigger_id(file, &format!("{}.{when}", owner.id)),
            file.reach.unwrap_or_default(),
        );
        let trigger =
            Trigger { id, holder, when, of: file.of, reach, condition, limit: file.limit, effects };
        self.content.triggers.push(trigger);
        Some(TriggerId::at(self.content.triggers.len() - 1))
    }

    /// One without an id is called like `poisoned.turn-start`. One whose id is taken is numbered.
    fn trigger_id(&mut self, file: &TriggerFile, usual: &str) -> String {
        let stem = file.id.as_deref().unwrap_or(usual);
        let count = self.trigger_ids.entry(stem.into()).or_default();
        *count += 1;
        if *count == 1 { stem.into() } else { format!("{stem}#{count}") }
    }
}
