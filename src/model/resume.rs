//! The moment at which an encounter is taken up, if it does not start from its beginning.

use super::{
    AbilityId, Held, Memory, Presence, ResourceId, Scene, SideId, State, States, SummonId,
    TriggerId, Used, Who, ZoneId,
};

#[derive(Clone, Debug, Default)]
pub struct Resume {
    pub tick: u32,
    /// The seed that settles ties in the turn order, whatever the seed of the dice.
    pub ties: Option<u64>,
    /// That of the present tick. If it is empty, the order is settled as usual.
    pub order: Vec<Who>,
    pub turn: Option<Who>,
    pub has_used_free: bool,
    /// How many rolls and dice the turn's effects have made.
    pub throws: u32,
    pub forced: Option<bool>,
    /// The sides that have lost someone in this tick.
    pub fallen: Vec<SideId>,
    pub summons: Vec<SummonId>,
    pub cast: Vec<ResumedFighter>,
}

/// How one combatant stands at that moment.
#[derive(Clone, Debug)]
pub struct ResumedFighter {
    pub who: Who,
    pub presence: Presence,
    pub zone: ZoneId,
    pub side: SideId,
    pub hp: i32,
    pub morale: i32,
    pub memory: Memory,
    /// Without them it has its line's, and those that follow from where it stands.
    pub states: Option<States>,
    /// The last tick of each combat state.
    pub ends: Vec<(State, u32)>,
    pub resources: Vec<(ResourceId, i32)>,
    /// Without them it has those that it starts with.
    pub statuses: Option<Vec<Held>>,
    pub used: Vec<(AbilityId, Used)>,
    pub fired: Vec<(TriggerId, u32)>,
}

impl Scene {
    /// Makes a scene in which nothing has happened into that moment.
    pub(crate) fn take_up(&mut self, resume: &Resume) {
        (self.tick, self.forced) = (resume.tick, resume.forced);
        (self.has_used_free, self.needs_test) = (resume.has_used_free, true);
        self.fallen = resume.fallen.iter().copied().collect();
        self.summons.clone_from(&resume.summons);
        resume.cast.iter().for_each(|standing| self.stand(standing));
    }

    fn stand(&mut self, standing: &ResumedFighter) {
        let ResumedFighter { who, presence, zone, side, hp, morale, memory, states, .. } =
            *standing;
        self.update(who, |own| {
            (own.presence, own.zone, own.side) = (presence, zone, side);
            (own.hp, own.morale, own.memory) = (hp, morale, memory);
            own.states = states.unwrap_or(own.states);
            standing.ends.iter().for_each(|&(state, tick)| own.set_end(state, tick));
        });
        for &(resource, amount) in &standing.resources {
            self.set_resource(who, resource, amount);
        }
        if self.content().holders.is_empty() {
            return;
        }
        self.relocate(who);
        if let Some(statuses) = &standing.statuses {
            for status in self.encounter[who].start_statuses.clone() {
                self.reduce(who, status, 0);
            }
            for (status, held) in statuses.iter().filter_map(|held| Some((held.status?, held))) {
                self.hold(who, status, held.stacks, held.turns, held.source);
                self.kit_mut(who).let_turn_count(|own| own.status == held.status && !held.is_fresh);
            }
        }
        standing.used.iter().for_each(|&(ability, used)| self.set_use(who, ability, used));
        let kit = self.kit_mut(who);
        standing.fired.iter().for_each(|&(trigger, times)| *kit.firings_mut(trigger) = times);
    }
}
