//! What each combatant bears: its holders and statuses, and what it has used up.

use super::Scene;
use crate::model::{
    AbilityId, AnyStat, Choice, Content, ExtraId, Holder, HolderId, Hook, Hooks, Presence, Stat,
    StatusId, SummonId, TriggerId, Verb, Who, limits,
};
use educe::Educe;
use strum::VariantArray;

/// A holder as one combatant bears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub holder: HolderId,
    /// Those of the holder.
    pub hooks: Hooks,
    pub status: Option<StatusId>,
    pub stacks: i32,
    /// The turns that are left, unless it lasts the fight.
    pub turns: Option<u32>,
    /// Who last applied it.
    pub source: Who,
    /// Whether it was applied since its bearer's turn began. Such a turn does not count.
    pub is_fresh: bool,
}

impl Held {
    /// A status as it has just been applied.
    pub fn status(
        content: &Content,
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
        source: Who,
    ) -> Self {
        let own = Self::lasting(content, content[status].holder, source);
        Self { status: Some(status), stacks, turns, is_fresh: true, ..own }
    }

    /// One that is no status.
    pub fn lasting(content: &Content, holder: HolderId, source: Who) -> Self {
        let hooks = content[holder].hooks;
        Self { holder, hooks, status: None, stacks: 1, turns: None, source, is_fresh: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Used {
    pub times: u32,
    /// The ends of its own turns that must pass before it can be used again.
    pub cooldown: u32,
}

#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
pub struct Kit {
    /// Those of `everyone`, its entity, its zone and its statuses, in that order.
    held: Vec<Held>,
    /// Those that they give, each once.
    abilities: Vec<AbilityId>,
    pub used: Vec<(AbilityId, Used)>,
    /// How often each of its triggers with a limit has fired.
    pub fired: Vec<(TriggerId, u32)>,
}

fn entry<K: PartialEq, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = list.iter().position(|(own, _)| *own == key).unwrap_or_else(|| {
        list.push((key, V::default()));
        list.len() - 1
    });
    &mut list[index].1
}

fn look_up<K: PartialEq, V: Copy + Default>(list: &[(K, V)], key: K) -> V {
    list.iter().find(|(own, _)| *own == key).map_or_else(V::default, |&(_, value)| value)
}

impl Kit {
    pub fn use_of(&self, ability: AbilityId) -> Used {
        look_up(&self.used, ability)
    }

    pub fn use_of_mut(&mut self, ability: AbilityId) -> &mut Used {
        entry(&mut self.used, ability)
    }

    pub fn firings(&self, trigger: TriggerId) -> u32 {
        look_up(&self.fired, trigger)
    }

    pub fn firings_mut(&mut self, trigger: TriggerId) -> &mut u32 {
        entry(&mut self.fired, trigger)
    }

    /// From here on, its present turn counts for these of its statuses.
    pub fn let_turn_count(&mut self, is_meant: impl Fn(&Held) -> bool) {
        self.held.iter_mut().filter(|held| is_meant(held)).for_each(|held| held.is_fresh = false);
    }

    /// Counts the present turn off its cooldowns.
    pub fn cool_down(&mut self) {
        self.used.iter_mut().for_each(|(_, used)| used.cooldown = used.cooldown.saturating_sub(1));
    }

    /// Counts the present turn off a status, and returns whether that was its last.
    pub fn count_down(&mut self, status: StatusId) -> bool {
        let held = self.held.iter_mut().find(|held| held.status == Some(status) && !held.is_fresh);
        held.and_then(|held| held.turns.as_mut()).is_some_and(|turns| {
            *turns = turns.saturating_sub(1);
            *turns == 0
        })
    }
}

impl Scene {
    pub(crate) fn content(&self) -> &Content {
        &self.encounter.rules.content
    }

    pub(crate) fn kit(&self, who: Who) -> &Kit {
        static NONE: Kit =
            Kit { held: Vec::new(), abilities: Vec::new(), used: Vec::new(), fired: Vec::new() };
        self.kits.get(who.index()).unwrap_or(&NONE)
    }

    /// Only a pack with holders has anything to change.
    pub(crate) fn kit_mut(&mut self, who: Who) -> &mut Kit {
        &mut self.kits[who.index()]
    }

    pub(crate) fn held(&self, who: Who) -> &[Held] {
        &self.kit(who).held
    }

    /// Those of a combatant's holders that have a hook, in order.
    #[inline(always)]
    pub(crate) fn holders(
        &self,
        who: Who,
        hook: Hook,
    ) -> impl DoubleEndedIterator<Item = (&Held, &Holder)> + Clone {
        let all = if self[who].has(hook) { self.held(who) } else { &[] };
        all.iter()
            .filter(move |held| held.hooks.contains(hook))
            .map(|held| (held, &self.content()[held.holder]))
    }

    pub(crate) fn statuses(&self, who: Who) -> impl Iterator<Item = (StatusId, &Held)> + Clone {
        self.held(who).iter().filter_map(|held| Some((held.status?, held)))
    }

    pub(crate) fn status(&self, who: Who, status: StatusId) -> Option<&Held> {
        self.held(who).iter().find(|held| held.status == Some(status))
    }

    pub(crate) fn stacks(&self, who: Who, status: StatusId) -> i32 {
        self.status(who, status).map_or(0, |held| held.stacks)
    }

    /// A combatant's abilities, each once, in the order of its holders.
    pub(crate) fn abilities(&self, who: Who) -> impl Iterator<Item = AbilityId> + Clone {
        self.kit(who).abilities.iter().copied()
    }

    /// The first of a combatant's holders that forbids it this kind of action.
    #[inline]
    pub(crate) fn forbidder(&self, who: Who, choice: Choice) -> Option<&Holder> {
        if !self[who].has(Hook::Forbids) {
            return None;
        }
        self.holders(who, Hook::Forbids).map(|(_, holder)| holder).find(
            |Holder { forbids, .. }| match choice {
                Choice::Plain(Verb::Wait) => false,
                Choice::Plain(verb) => forbids.all || forbids.verbs.contains(&verb),
                Choice::Ability(ability) => forbids.all || forbids.abilities.contains(&ability),
            },
        )
    }

    /// Whether it is forbidden everything, counters and the attacks of its effects too.
    pub(crate) fn is_helpless(&self, who: Who) -> bool {
        self.holders(who, Hook::Forbids).any(|(_, holder)| holder.forbids.all)
    }

    /// Whether an `attack` effect of its can be made.
    pub(crate) fn can_strike(&self, who: Who) -> bool {
        self[who].is_fighting() && !self.is_helpless(who)
    }

    pub(crate) fn is_forbidden_to_intercept(&self, who: Who) -> bool {
        self.holders(who, Hook::Forbids)
            .any(|(_, holder)| holder.forbids.all || holder.forbids.intercept)
    }

    pub(crate) fn threat(&self, who: Who) -> i32 {
        self.holders(who, Hook::Threat).map(|(_, holder)| holder.threat).sum()
    }

    /// Who would come by a `summon` effect, unless it has reached its limit.
    pub(crate) fn next_summoned(&self, summon: SummonId) -> Option<Who> {
        let (written, brought) =
            (&self.content()[summon], self.summons.iter().filter(|&&own| own == summon));
        let has_more = brought.count() < written.limit as usize;
        self.encounter
            .reserves(&written.entity)
            .find(|&who| has_more && self[who].presence == Presence::Waiting)
    }

    /// The stacks and turns that a status would have if it were applied now. It keeps the longer time.
    pub(crate) fn with_more(
        &self,
        who: Who,
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
    ) -> (i32, Option<u32>) {
        let (stacks, turns) = self.status(who, status).map_or((stacks, turns), |held| {
            (
                held.stacks.saturating_add(stacks),
                held.turns.zip(turns).map(|(left, new)| left.max(new)),
            )
        });
        (stacks.min(self.content()[status].max_stacks), turns)
    }

    /// Gives a status, replacing what there was of it.
    pub(crate) fn hold(
        &mut self,
        who: Who,
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
        source: Who,
    ) {
        let own = Held::status(self.content(), status, stacks, turns, source);
        let held = &mut self.kits[who.index()].held;
        match held.binary_search_by_key(&Some(status), |held| held.status) {
            Ok(index) => held[index] = own,
            Err(index) => held.insert(index, own),
        }
        self.status_changed(who, status);
    }

    /// Leaves a status with this many stacks. At 0 it is gone.
    pub(crate) fn reduce(&mut self, who: Who, status: StatusId, stacks: i32) {
        self.kits[who.index()].held.retain_mut(|held| {
            if held.status == Some(status) {
                held.stacks = stacks;
            }
            held.stacks > 0
        });
        self.status_changed(who, status);
    }

    /// Gives a combatant the holders and statuses that it starts with, and no others.
    pub(crate) fn equip(&mut self, who: Who) {
        if self.content().holders.is_empty() {
            return;
        }
        self.kits.resize_with(self.fighters.len(), Kit::default);
        self.kits[who.index()].held.clear();
        self.relocate(who);
        for index in 0..self.encounter[who].start_statuses.len() {
            let status = self.encounter[who].start_statuses[index];
            self.hold(who, status, 1, self.content()[status].duration, who);
        }
        self.restat(who);
    }

    /// Gives a combatant the holder of the zone that it is now in.
    pub(crate) fn relocate(&mut self, who: Who) {
        let own =
            [self.content().everyone, self.encounter[who].holder, self.zone(self[who].zone).holder];
        let Some(Kit { held, .. }) = self.kits.get_mut(who.index()) else { return };
        let statuses = held.partition_point(|held| held.status.is_none());
        let content = &self.encounter.rules.content;
        held.drain(..statuses);
        own.into_iter()
            .flatten()
            .rev()
            .for_each(|holder| held.insert(0, Held::lasting(content, holder, who)));
        self.rehook(who);
        self.gather_abilities(who);
    }

    fn status_changed(&mut self, who: Who, status: StatusId) {
        self.rehook(who);
        if !self.content()[self.content()[status].holder].abilities.is_empty() {
            self.gather_abilities(who);
        }
        if !self.content()[status].stats.is_empty() {
            self.restat(who);
        }
    }

    fn rehook(&mut self, who: Who) {
        let hooks = self.held(who).iter().map(|held| held.hooks);
        self.fighter_mut(who).hooks = hooks.fold(Hooks::EMPTY, Hooks::joined);
        self.threatening.set(who, self[who].has(Hook::Threat));
    }

    fn gather_abilities(&mut self, who: Who) {
        let (content, Kit { held, abilities, .. }) =
            (&self.encounter.rules.content, &mut self.kits[who.index()]);
        abilities.clear();
        for held in held {
            let earlier = abilities.len();
            for &ability in &content[held.holder].abilities {
                if !abilities[..earlier].contains(&ability) {
                    abilities.push(ability);
                }
            }
        }
    }

    /// A stat before any status adds to it.
    pub(crate) fn own_stat(&self, who: Who, stat: AnyStat) -> i32 {
        let own = &self.encounter[who];
        match stat {
            AnyStat::Plain(stat) => own.start.stats[stat],
            AnyStat::Extra(stat) => {
                let written = own.start_extra.iter().rfind(|&&(id, _)| id == stat);
                written.map_or(self.rules().extra_stats[stat.index()], |&(_, value)| value)
            }
        }
    }

    /// Works a combatant's stats out from its own and its statuses.
    pub(crate) fn restat(&mut self, who: Who) {
        let extra =
            (0..self.rules().extra_stats.len()).map(|index| AnyStat::Extra(ExtraId::at(index)));
        for stat in Stat::VARIANTS.iter().map(|&stat| AnyStat::Plain(stat)).chain(extra) {
            let mut value = i64::from(self.own_stat(who, stat));
            for (status, held) in self.statuses(who) {
                let bonuses = self.content()[status].stats.iter().filter(|&&(own, _)| own == stat);
                value +=
                    bonuses.map(|&(_, each)| i64::from(each) * i64::from(held.stacks)).sum::<i64>();
            }
            let value =
                value.clamp((*limits::STAT.start()).into(), (*limits::STAT.end()).into()) as i32;
            match stat {
                AnyStat::Plain(stat) => {
                    let before = std::mem::replace(&mut self.fighter_mut(who).stats[stat], value);
                    self.order_is_stale |= stat == Stat::Instinct && before != value;
                }
                AnyStat::Extra(stat) => self.set_extra_stat(who, stat, value),
            }
        }
    }
}
