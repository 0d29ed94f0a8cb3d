//! What one combatant bears: its holders and statuses, and what it has used up.

use crate::model::{AbilityId, Content, HolderId, Hook, Hooks, Key, StatusId, TriggerId, Who};
use educe::Educe;
use std::cmp::Ordering;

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
    /// Whether it has turns and was applied since its bearer's turn began. Such a turn does not count.
    pub is_fresh: bool,
}

impl Held {
    /// A status as it has just been applied.
    #[inline]
    pub fn status(
        content: &Content,
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
        source: Who,
    ) -> Self {
        let own = Self::lasting(content, content[status].holder, source);
        let mut hooks = own.hooks;
        hooks.set(Hook::CountsDown, turns.is_some());
        Self { status: Some(status), hooks, stacks, turns, is_fresh: turns.is_some(), ..own }
    }

    /// Its part in its bearer's `makeup`.
    #[inline]
    pub(super) fn hash(&self) -> u64 {
        Key::START.with(self.holder.index() as u64).with(self.stacks as u64).into()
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
    pub(super) held: Vec<Held>,
    /// How many of them are no statuses.
    pub(super) lasting: usize,
    /// Those that they give, each once.
    pub(super) abilities: Vec<AbilityId>,
    /// That of them all together.
    pub(super) threat: i32,
    pub used: Vec<(AbilityId, Used)>,
    /// How often each of its triggers with a limit has fired.
    pub fired: Vec<(TriggerId, u32)>,
}

#[inline]
fn entry<K: PartialEq, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let index = list.iter().position(|(own, _)| *own == key).unwrap_or_else(|| {
        list.push((key, V::default()));
        list.len() - 1
    });
    &mut list[index].1
}

#[inline]
fn look_up<K: PartialEq, V: Copy + Default>(list: &[(K, V)], key: K) -> V {
    list.iter().find(|(own, _)| *own == key).map_or_else(V::default, |&(_, value)| value)
}

impl Kit {
    pub(super) const EMPTY: Self = Self {
        held: Vec::new(),
        lasting: 0,
        abilities: Vec::new(),
        threat: 0,
        used: Vec::new(),
        fired: Vec::new(),
    };

    #[inline]
    pub(super) fn statuses(&self) -> &[Held] {
        &self.held[self.lasting..]
    }

    /// Where a status is among its holders, or else where it would go.
    #[inline]
    pub(super) fn position(&self, status: StatusId) -> Result<usize, usize> {
        for (index, held) in (self.lasting..).zip(self.statuses()) {
            match held.status.unwrap_or(status).cmp(&status) {
                Ordering::Less => {}
                Ordering::Equal => return Ok(index),
                Ordering::Greater => return Err(index),
            }
        }
        Err(self.held.len())
    }

    #[inline]
    pub fn use_of(&self, ability: AbilityId) -> Used {
        look_up(&self.used, ability)
    }

    #[inline]
    pub(super) fn set_use(&mut self, ability: AbilityId, used: Used) {
        *entry(&mut self.used, ability) = used;
    }

    #[inline]
    pub(super) fn is_cooling(&self) -> bool {
        self.used.iter().any(|(_, used)| used.cooldown > 0)
    }

    #[inline]
    pub fn firings(&self, trigger: TriggerId) -> u32 {
        look_up(&self.fired, trigger)
    }

    pub fn firings_mut(&mut self, trigger: TriggerId) -> &mut u32 {
        entry(&mut self.fired, trigger)
    }

    /// From here on, its present turn counts for these of its statuses.
    #[inline]
    pub fn let_turn_count(&mut self, is_meant: impl Fn(&Held) -> bool) {
        self.held[self.lasting..]
            .iter_mut()
            .filter(|held| is_meant(held))
            .for_each(|held| held.is_fresh = false);
    }

    /// Counts the present turn off all its statuses, unless it is the last of one. Returns whether it did.
    #[inline]
    pub fn count_down_all(&mut self) -> bool {
        let none_ends = self
            .statuses()
            .iter()
            .all(|held| held.is_fresh || held.turns.is_none_or(|turns| turns > 1));
        for held in self.held[self.lasting..].iter_mut().filter(|held| none_ends && !held.is_fresh)
        {
            held.turns.iter_mut().for_each(|turns| *turns -= 1);
        }
        none_ends
    }

    /// Counts the present turn off a status, and returns whether that was its last.
    pub fn count_down(&mut self, status: StatusId) -> bool {
        let held = self.held[self.lasting..]
            .iter_mut()
            .find(|held| held.status == Some(status) && !held.is_fresh);
        held.and_then(|held| held.turns.as_mut()).is_some_and(|turns| {
            *turns = turns.saturating_sub(1);
            *turns == 0
        })
    }
}
