//! What a combatant's holders give it and forbid it.

use super::{Held, Kit, Scene};
use crate::model::{
    AbilityId, ById, Choice, Content, Holder, Hook, Presence, StatusId, SummonId, Verb, Who,
};

impl Scene {
    pub(crate) fn content(&self) -> &Content {
        &self.encounter.rules.content
    }

    #[inline]
    pub(crate) fn kit(&self, who: Who) -> &Kit {
        static NONE: Kit = Kit::EMPTY;
        self.kits.get(who.index()).unwrap_or_else(|| {
            std::hint::cold_path();
            &NONE
        })
    }

    /// Only a pack with holders has anything to change.
    pub(crate) fn kit_mut(&mut self, who: Who) -> &mut Kit {
        self.kits.at_mut(who)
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

    #[inline]
    pub(crate) fn statuses(&self, who: Who) -> impl Iterator<Item = (StatusId, &Held)> + Clone {
        self.kit(who).statuses().iter().filter_map(|held| Some((held.status?, held)))
    }

    #[inline]
    pub(crate) fn status(&self, who: Who, status: StatusId) -> Option<&Held> {
        self.kit(who).statuses().iter().find(|held| held.status == Some(status))
    }

    #[inline]
    pub(crate) fn stacks(&self, who: Who, status: StatusId) -> i32 {
        self.status(who, status).map_or(0, |held| held.stacks)
    }

    /// A combatant's abilities, each once, in the order of its holders.
    pub(crate) fn abilities(&self, who: Who) -> impl Iterator<Item = AbilityId> + Clone {
        self.kit(who).abilities().iter().map(|own| own.id)
    }

    /// The first of a combatant's holders that forbids it this kind of action.
    #[inline(always)]
    pub(crate) fn forbidder(&self, who: Who, choice: Choice) -> Option<&Holder> {
        if self[who].has(Hook::Forbids) { self.first_forbidder(who, choice) } else { None }
    }

    #[cold]
    fn first_forbidder(&self, who: Who, choice: Choice) -> Option<&Holder> {
        self.holders(who, Hook::Forbids).map(|(_, holder)| holder).find(
            |Holder { forbids, .. }| match choice {
                Choice::Plain(Verb::Wait) => false,
                Choice::Plain(verb) => forbids.all || forbids.verbs.contains(&verb),
                Choice::Ability(ability) => forbids.all || forbids.abilities.contains(&ability),
            },
        )
    }

    /// Whether it is forbidden everything, counters and the attacks of its effects too.
    #[inline(always)]
    pub(crate) fn is_helpless(&self, who: Who) -> bool {
        self[who].has(Hook::Helpless)
    }

    /// Whether an `attack` effect of its can be made.
    #[inline]
    pub(crate) fn can_strike(&self, who: Who) -> bool {
        self[who].is_fighting() && !self.is_helpless(who)
    }

    pub(crate) fn is_forbidden_to_intercept(&self, who: Who) -> bool {
        self.holders(who, Hook::Forbids)
            .any(|(_, holder)| holder.forbids.all || holder.forbids.intercept)
    }

    pub(crate) fn threat(&self, who: Who) -> i32 {
        self.kit(who).threat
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
}
