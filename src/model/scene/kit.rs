//! What one combatant bears: its holders and statuses, and what it has used up.

use crate::model::{
    AbilityId, Choice, Content, HolderId, Hook, Hooks, Key, StatusId, TriggerId, Who,
};
use educe::Educe;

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

    /// The turns that it has left or these, whichever is the longer time.
    #[inline]
    pub fn longer(&self, turns: Option<u32>) -> Option<u32> {
        self.turns.zip(turns).map(|(left, new)| left.max(new))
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

/// An ability as one combatant has it, or had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub id: AbilityId,
    pub used: Used,
    pub is_free: bool,
    /// Whether a tactic of its names it. Then the AI leaves it to that.
    pub is_named: bool,
}

#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
pub struct Kit {
    /// Those of `everyone`, its entity, its zone and its statuses, in that order.
    pub(super) held: Vec<Held>,
    /// How many of them are no statuses.
    pub(super) lasting: usize,
    /// The last of those, if its zone has one.
    pub(super) zone: Option<HolderId>,
    /// Those that they give, each once, and then those that it has used and has no longer.
    known: Vec<Known>,
    /// How many of them it has.
    present: usize,
    /// That of them all together.
    pub(super) threat: i32,
    /// How often each of its triggers with a limit has fired.
    fired: Vec<(TriggerId, u32)>,
}

impl Kit {
    pub(super) const EMPTY: Self = Self {
        held: Vec::new(),
        lasting: 0,
        zone: None,
        known: Vec::new(),
        present: 0,
        threat: 0,
        fired: Vec::new(),
    };

    #[inline]
    pub(super) fn statuses(&self) -> &[Held] {
        &self.held[self.lasting..]
    }

    /// Where a status is among its holders, or else where it would go.
    #[inline]
    pub(super) fn position(&self, status: StatusId) -> Result<usize, usize> {
        let earlier = self.statuses().iter().take_while(|held| held.status < Some(status)).count();
        let index = self.lasting + earlier;
        if self.held.get(index).is_some_and(|held| held.status == Some(status)) {
            Ok(index)
        } else {
            Err(index)
        }
    }

    /// In the order of its holders.
    #[inline]
    pub fn abilities(&self) -> &[Known] {
        &self.known[..self.present]
    }

    /// All that it has or has used.
    pub fn known(&self) -> &[Known] {
        &self.known
    }

    pub fn use_of(&self, ability: AbilityId) -> Used {
        self.known.iter().find(|own| own.id == ability).map_or_else(Used::default, |own| own.used)
    }

    #[inline]
    pub(super) fn use_mut(&mut self, id: AbilityId) -> &mut Used {
        let index = self.find_from(0, id);
        &mut self.known[index].used
    }

    /// Where an ability is, or has now been added.
    #[inline]
    fn find_from(&mut self, first: usize, id: AbilityId) -> usize {
        let found = self.known[first..].iter().position(|own| own.id == id);
        found.map(|index| first + index).unwrap_or_else(|| {
            std::hint::cold_path();
            self.known.push(Known { id, used: Used::default(), is_free: false, is_named: false });
            self.known.len() - 1
        })
    }

    /// Counts a turn off its cooldowns, and returns whether any is left.
    #[inline(never)]
    pub(super) fn cool_down(&mut self) -> bool {
        let cooling = self.known.iter_mut().filter(|own| own.used.cooldown > 0);
        cooling.fold(false, |any, own| {
            own.used.cooldown -= 1;
            any | (own.used.cooldown > 0)
        })
    }

    /// Lists the abilities of its holders afresh.
    pub(super) fn gather_abilities(&mut self, content: &Content) {
        self.present = 0;
        for index in 0..self.held.len() {
            let earlier = self.present;
            for &id in &content[self.held[index].holder].abilities {
                if self.known[..earlier].iter().all(|own| own.id != id) {
                    let found = self.find_from(self.present, id);
                    self.known.swap(self.present, found);
                    self.present += 1;
                }
            }
        }
        // So that kits are equal, however they came to be so.
        self.known[self.present..]
            .sort_unstable_by_key(|own| (own.used == Used::default(), own.id));
        while self.known.len() > self.present
            && self.known.pop_if(|own| own.used == Used::default()).is_some()
        {}
        for (index, own) in self.known.iter_mut().enumerate() {
            let tactics = || self.held.iter().flat_map(|held| &content[held.holder].tactics);
            own.is_free = index < self.present && content[own.id].free;
            own.is_named = index < self.present
                && tactics().any(|tactic| tactic.choice == Choice::Ability(own.id));
        }
    }

    #[inline]
    pub fn firings(&self, trigger: TriggerId) -> u32 {
        self.fired.iter().find(|&&(own, _)| own == trigger).map_or(0, |&(_, times)| times)
    }

    pub fn firings_mut(&mut self, trigger: TriggerId) -> &mut u32 {
        let index = self.fired.iter().position(|&(own, _)| own == trigger).unwrap_or_else(|| {
            self.fired.push((trigger, 0));
            self.fired.len() - 1
        });
        &mut self.fired[index].1
    }

    /// From here on, its present turn counts for these of its statuses.
    #[inline]
    pub fn let_turn_count(&mut self, is_meant: impl Fn(&Held) -> bool) {
        self.held[self.lasting..]
            .iter_mut()
            .filter(|held| held.is_fresh && is_meant(held))
            .for_each(|held| held.is_fresh = false);
    }

    /// Counts the present turn off all its statuses, unless it is the last of one. Returns whether it did.
    #[inline(never)]
    pub fn count_down_all(&mut self) -> bool {
        let statuses = &mut self.held[self.lasting..];
        if statuses.iter().any(|held| !held.is_fresh && held.turns.is_some_and(|turns| turns <= 1))
        {
            return false;
        }
        for held in statuses {
            if let Held { turns: Some(turns), is_fresh: false, .. } = held {
                *turns -= 1;
            }
        }
        true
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
