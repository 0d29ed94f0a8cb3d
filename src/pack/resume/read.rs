//! Checks a `resume`, and gives it to its encounter.

use crate::model::{
    AbilityId, AnyStat, Encounter, Held, Memory, Presence, ResourceId, Resume, ResumedFighter,
    SideId, State, States, StatusId, TriggerId, Used, Who, ZoneId, limits,
};
use crate::pack::Setting;
use crate::pack::format::{HeldFile, ResumeFile, StandingFile};
use crate::pack::place::{Place, at};
use crate::pack::problem::Problems;
use crate::pack::rules::{all_stats, stat_named};
use indexmap::{IndexMap, IndexSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

struct Resolver<'a> {
    encounter: &'a mut Encounter,
    settings: &'a [Setting],
    problems: &'a mut Problems,
    triggers: IndexMap<String, TriggerId>,
    tick: u32,
}

/// A setting of an entity changes the numbers that are written here too, as it does a line's.
pub fn take_up(
    file: &ResumeFile,
    encounter: &mut Encounter,
    settings: &[Setting],
    problems: &mut Problems,
) {
    let (tick, triggers) = (file.tick.unwrap_or(1), super::triggers(encounter));
    let mut resolver = Resolver { encounter, settings, problems, triggers, tick };
    let resume = resolver.resume(file);
    encounter.resume = Some(resume.into());
}

/// The position of a name among those known, or else an error.
fn find<'k>(
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'k str> + Clone,
    at: Place,
    problems: &mut Problems,
) -> Option<usize> {
    let found = known.clone().position(|own| own == name);
    if found.is_none() {
        problems.unknown(at, noun, name, known);
    }
    found
}

impl Resolver<'_> {
    fn resume(&mut self, file: &ResumeFile) -> Resume {
        if self.tick > self.encounter.tick_limit {
            let message =
                format!("`tick` is out of range: `tickLimit` is {}", self.encounter.tick_limit);
            self.problems.error(at!(file.tick), message, "lower `tick`, or raise `tickLimit`");
        }
        // Everyone is known before any is looked up as the source of a status.
        let mut listed = IndexMap::<Who, &StandingFile>::new();
        for own in &file.combatants {
            let Some(who) = self.enlist(own) else { continue };
            self.amend(who, own);
            if let Some(first) = listed.insert(who, own) {
                self.problems.twice(
                    at!(own.id),
                    &at!(first.id),
                    format!("`{}` is here twice", own.id),
                );
            }
        }
        let cast: Vec<_> = listed.iter().map(|(&who, own)| self.standing(who, own)).collect();
        if let Some(side) = file.party.as_ref().and_then(|name| self.side(name, at!(file.party))) {
            self.encounter.party = side;
        }
        self.encounter.saves_resources = file.saves_resources == Some(true);
        let ties = file.ties.as_ref().and_then(|seed| {
            let seed = seed.parse().ok().filter(|&seed| seed < limits::SEEDS);
            if seed.is_none() {
                self.problems.error(
                    at!(file.ties),
                    "`ties` is not a seed",
                    "write a whole number below 10^15",
                );
            }
            seed
        });
        let fallen = (file.lost_someone.iter().enumerate())
            .filter_map(|(index, name)| self.side(name, at!(file.lost_someone).item(index)))
            .collect();
        let (known, mut summons) = (super::summons(self.encounter), Vec::new());
        for (name, &count) in &file.summons {
            let (names, at) =
                (known.keys().map(String::as_str), at!(file.summons).entry(name).key());
            if let Some(found) =
                find("ability or trigger that summons", name, names, at, self.problems)
            {
                summons.extend(std::iter::repeat_n(known[found], count as usize));
            }
        }
        let (order, turn) = self.order(file, &cast);
        Resume {
            tick: self.tick,
            ties,
            order,
            turn,
            has_used_free: file.used_free == Some(true),
            throws: file.rolls_made.unwrap_or(0),
            forced: file.forced_roll,
            fallen,
            summons,
            cast,
        }
    }

    /// The order, and whose turn it is.
    fn order(&mut self, file: &ResumeFile, cast: &[ResumedFighter]) -> (Vec<Who>, Option<Who>) {
        let mut order = IndexSet::new();
        for (index, id) in file.order.iter().enumerate() {
            let at = at!(file.order).item(index);
            if self.combatant(id, at.clone()).is_some_and(|who| !order.insert(who)) {
                self.problems.error(
                    at,
                    format!("`{id}` is twice in the order"),
                    "keep one of the two",
                );
            }
        }
        let turn = file.turn.as_ref().and_then(|id| self.combatant(id, at!(file.turn)));
        let can_act = |who: Who| {
            let start = &self.encounter[who].start;
            let presence =
                cast.iter().find(|own| own.who == who).map_or(start.presence, |own| own.presence);
            presence == Presence::Fighting
                && (order.is_empty() || order.contains(&who) || start.is_fighting())
        };
        if !turn.map_or_else(|| self.encounter.everyone().any(can_act), can_act) {
            let help = "give the turn to one who is standing, and is in `order`";
            self.problems.error(at!(file.turn), "this turn is of nobody who can act", help);
        }
        (order.into_iter().collect(), turn)
    }

    fn combatant(&mut self, id: &str, at: Place) -> Option<Who> {
        let known = self.encounter.cast.iter().map(|own| own.id.as_str());
        find("combatant", id, known, at, self.problems).map(Who::at)
    }

    fn side(&mut self, name: &str, at: Place) -> Option<SideId> {
        let known = self.encounter.sides.iter().map(|side| &**side);
        find("side", &name.to_lowercase(), known, at, self.problems).map(SideId::at)
    }

    /// Finds a combatant or, if it has an `entity`, adds it as an edit would.
    fn enlist(&mut self, file: &StandingFile) -> Option<Who> {
        let Some(entity) = &file.entity else {
            if file.summoned.is_some() {
                self.problems.error(
                    at!(file.summoned).key(),
                    "`summoned` does nothing here",
                    "it goes with `entity`",
                );
            }
            return self.combatant(&file.id, at!(file.id));
        };
        let sheets = self.encounter.rules.sheets.clone();
        let found = find(
            "entity",
            entity,
            sheets.keys().map(String::as_str),
            at!(file.entity),
            self.problems,
        )?;
        let (mut sheet, copy) = (sheets[found].clone(), self.encounter.next_copy(entity));
        let (id, who) = (format!("{entity}-{copy}"), Who::at(self.encounter.cast.len()));
        let (at, message, help) = if self.encounter.cast.len() >= limits::COMBATANTS {
            (
                at!(file.entity),
                "too many combatants",
                format!("the limit is {} in an encounter", limits::COMBATANTS),
            )
        } else if sheet.is_player() {
            (
                at!(file.entity),
                "the player cannot be added here",
                "give it a line under `combatants`".into(),
            )
        } else if file.id != id {
            (at!(file.id), "this is not the id of the next copy", format!("write `{id}`"))
        } else {
            let is_summoned = file.summoned == Some(true);
            if let Some(side) = file.side.as_ref().filter(|_| !is_summoned) {
                sheet.side = side.to_lowercase().into();
            }
            let own = self.encounter.enlist(&sheet, ZoneId::default(), Some(copy));
            if is_summoned {
                (own.is_summoned, own.start.presence) = (true, Presence::Waiting);
            }
            return Some(who);
        };
        self.problems.error(at, message, help);
        None
    }

    /// A number as it is written, with the settings of its entity.
    fn set(&self, who: Who, key: &str, written: i32, range: RangeInclusive<i32>) -> i32 {
        let entity = &self.encounter[who].entity;
        let own =
            self.settings.iter().filter(|own| own.knob.owner == *entity && own.knob.key == key);
        own.fold(written, |value, own| own.applied_to(value).clamp(*range.start(), *range.end()))
    }

    /// Changes what a combatant has for the whole fight.
    fn amend(&mut self, who: Who, file: &StandingFile) {
        if let Some(most) = file.max_hp.map(|most| self.set(who, "maxHp", most, limits::HP)) {
            let start = &mut self.encounter.cast[who.index()].start;
            (start.max_hp, start.hp) = (most, start.hp.min(most));
        }
        for (name, &value) in &file.stats {
            let (value, rules) = (self.set(who, name, value, limits::STAT), &self.encounter.rules);
            let own = &mut self.encounter.cast[who.index()];
            match stat_named(name, rules) {
                Some(AnyStat::Plain(stat)) => own.start.stats[stat] = value,
                Some(AnyStat::Extra(stat)) => own.start_extra.push((stat, value)),
                None => {
                    let known = all_stats(rules);
                    self.problems.unknown(at!(file.stats).entry(name).key(), "stat", name, known);
                }
            }
        }
        if let Some(tags) = &file.tags {
            let tags: Arc<_> = tags.iter().map(|tag| tag.to_lowercase()).collect();
            let own = &mut self.encounter.cast[who.index()];
            let traits = own.retag(tags, &self.encounter.rules);
            if std::mem::replace(&mut own.start.traits, traits).player != traits.player {
                self.problems.error(
                    at!(file.tags),
                    "these tags change who the player is",
                    "keep `player` as its entity has it",
                );
            }
        }
    }

    fn standing(&mut self, who: Who, file: &StandingFile) -> ResumedFighter {
        let start = self.encounter[who].start;
        let presence = file.is.unwrap_or(start.presence);
        let least_hp = i32::from(matches!(presence, Presence::Fighting | Presence::Waiting));
        if file.hp.is_some_and(|hp| hp < least_hp || hp > start.max_hp) {
            let help = format!(
                "write a number from {least_hp} to {}; one who has fallen has `is: defeated`",
                start.max_hp
            );
            self.problems.error(at!(file.hp), "`hp` is out of range", help);
        }
        let zone = file.zone.as_ref().and_then(|id| {
            let known = self.encounter.map.zones.iter().map(|zone| zone.id.as_str());
            find("zone", id, known, at!(file.zone), self.problems).map(ZoneId::at)
        });
        let side = file.side.as_ref().and_then(|name| self.side(name, at!(file.side)));
        let hp = match presence {
            Presence::Defeated => file.hp.unwrap_or(0),
            _ => file.hp.map_or(start.hp, |hp| self.set(who, "hp", hp, limits::HP)),
        };
        let statuses = file.statuses.as_ref();
        let fired = file.fired.iter().filter_map(|(name, &times)| {
            let (known, at) =
                (self.triggers.keys().map(String::as_str), at!(file.fired).entry(name).key());
            Some((self.triggers[find("trigger", name, known, at, self.problems)?], times))
        });
        ResumedFighter {
            fired: fired.collect(),
            who,
            presence,
            zone: zone.unwrap_or(start.zone),
            side: side.unwrap_or(start.side),
            hp: hp.min(start.max_hp),
            morale: file
                .morale
                .map_or(start.morale, |own| self.set(who, "morale", own, limits::MORALE)),
            memory: Memory {
                outflanked: file.outflanked == Some(true),
                braced_turns: file.braced_turns.unwrap_or(0),
                idle_turns: file.idle_turns.unwrap_or(0),
                waited: file.waited_turns.unwrap_or(0),
                lost_to_defeats: file.morale_lost.unwrap_or(0),
            },
            states: file.states.as_deref().map(States::of),
            ends: self.ends(file),
            resources: self.resources(who, file),
            statuses: statuses
                .map(|all| all.iter().filter_map(|own| self.held(who, own)).collect()),
            used: self.used(file),
        }
    }

    fn ends(&mut self, file: &StandingFile) -> Vec<(State, u32)> {
        let states = file.states.iter().flatten().filter(|state| state.is_combat());
        let usual = |state| self.tick + self.encounter.rules.constants.duration(state);
        let mut ends: Vec<_> = states.map(|&state| (state, usual(state))).collect();
        for (name, &tick) in &file.until {
            match ends.iter_mut().find(|(state, _)| name.parse() == Ok(*state)) {
                Some((_, end)) => *end = tick.into(),
                None => self.problems.error(
                    at!(file.until).entry(name).key(),
                    format!("`{name}` is not one of its combat states"),
                    "add it to `states`, or remove it here",
                ),
            }
        }
        ends
    }

    fn resources(&mut self, who: Who, file: &StandingFile) -> Vec<(ResourceId, i32)> {
        let resource = |(name, &amount): (&String, &i32)| {
            let (all, at) = (&self.encounter.rules.resources, at!(file.resources).entry(name));
            let known = all.iter().map(|own| own.name.as_str());
            let found = find("resource", name, known, at.clone().key(), self.problems)?;
            let cap = all[found].cap;
            if amount > cap {
                self.problems.error(
                    at,
                    format!("`{name}` is out of range: its cap is {cap}"),
                    "lower it",
                );
            }
            Some((ResourceId::at(found), self.set(who, name, amount, 0..=cap)))
        };
        file.resources.iter().filter_map(resource).collect()
    }

    fn held(&mut self, bearer: Who, file: &HeldFile) -> Option<Held> {
        let source = file.source.as_ref().and_then(|id| self.combatant(id, at!(file.source)));
        let all = &self.encounter.rules.content.statuses;
        let found = find(
            "status",
            &file.id,
            all.iter().map(|own| own.id.as_str()),
            at!(file.id),
            self.problems,
        )?;
        let (stacks, most) = (file.stacks.unwrap_or(1), all[found].max_stacks);
        if stacks > most {
            let message = format!("`stacks` is out of range: `maxStacks` is {most}");
            self.problems.error(at!(file.stacks), message, "lower `stacks`, or raise `maxStacks`");
        }
        let (content, source) = (&self.encounter.rules.content, source.unwrap_or(bearer));
        let held = Held::status(content, StatusId::at(found), stacks.min(most), file.turns, source);
        Some(Held { is_fresh: file.fresh == Some(true), ..held })
    }

    fn used(&mut self, file: &StandingFile) -> Vec<(AbilityId, Used)> {
        let known = self.encounter.rules.content.abilities.iter().map(|own| own.id.as_str());
        let cooling = file.cooldowns.keys().map(|id| (id, at!(file.cooldowns)));
        let named = cooling.chain(file.uses.keys().map(|id| (id, at!(file.uses))));
        let used = |(id, at): (&String, Place)| {
            let found = find("ability", id, known.clone(), at.entry(id).key(), self.problems)?;
            let [times, cooldown] =
                [&file.uses, &file.cooldowns].map(|own| own.get(id).copied().unwrap_or(0));
            Some((AbilityId::at(found), Used { times, cooldown }))
        };
        named.filter_map(used).collect()
    }
}
