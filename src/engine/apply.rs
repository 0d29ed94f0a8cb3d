//! What each event does to the scene. All that a log shows changes in no other way, so one that
//! today's rules would not give can still be followed, event by event.
//!
//! A log does not show cooldowns, the turns that a status has left, which effect summoned whom,
//! bracing, impatience or the morale that defeats have cost in a tick. Only playing keeps those.

use super::{AnySink, Event, Fight, Source};
use crate::model::{Hook, Memory, Presence, Scene, State, States, Used, Who, ZoneId, limits};

impl Scene {
    /// Whatever a file says, the scene stays one that the rules can go on with.
    #[inline(always)]
    pub(super) fn apply<R>(&mut self, event: &Event<R>) {
        match *event {
            Event::Roll { .. } => self.forced = None,
            Event::Damage { victim: who, hp, .. } | Event::Healed { who, hp, .. } => {
                self.set_hp(who, hp)
            }
            Event::MoraleShift { who, morale, .. } => self.set_morale(who, morale),
            Event::Resource { who, resource, amount, .. } => {
                self.set_resource(who, resource, amount)
            }
            Event::StateGained { who, state, until, source } => {
                self.set_state(who, state, true, until);
                self.memory(who).outflanked |= source == Source::Outflanked;
            }
            Event::StateLost { who, state, .. } => self.set_state(who, state, false, None),
            Event::StatusApplied { who, status, stacks, turns, source } => {
                self.hold(who, status, stacks.max(1), turns, source)
            }
            Event::StatusRemoved { who, status, stacks, .. } => self.reduce(who, status, stacks),
            Event::Moved { who, to, .. } => self.place(who, to),
            Event::Defeated { who, .. } => {
                self.fallen.insert(self[who].side);
                self.set_presence(who, Presence::Defeated);
            }
            Event::Escaped { who } => self.set_presence(who, Presence::Escaped),
            Event::Revived { who, hp, .. } => self.revive(who, hp),
            Event::Arrived { who, zone, summoner } => self.admit(who, zone, summoner),
            // These tell what is about to change, or why it did.
            Event::Action { .. }
            | Event::Dice { .. }
            | Event::Hit { .. }
            | Event::Miss { .. }
            | Event::Intercepted { .. }
            | Event::Flee { .. }
            | Event::Rout { .. }
            | Event::Ambush { .. }
            | Event::Collapse { .. }
            | Event::StatusResisted { .. }
            | Event::TriggerFired { .. }
            | Event::Said { .. } => {}
            // These are about the fight as a whole: see `Fight::follow`.
            Event::Edit { .. }
            | Event::StageStart { .. }
            | Event::TickOrder { .. }
            | Event::TickEnd
            | Event::FightEnd { .. } => {}
        }
    }

    fn set_presence(&mut self, who: Who, presence: Presence) {
        self.update(who, |fighter| fighter.presence = presence);
    }

    pub(super) fn place(&mut self, who: Who, zone: ZoneId) {
        self.update(who, |fighter| fighter.zone = zone);
        self.relocate(who);
    }

    fn revive(&mut self, who: Who, hp: i32) {
        let morale = self.encounter[who].start.morale;
        self.update(who, |fighter| {
            (fighter.presence, fighter.states) = (Presence::Fighting, States::default());
            (fighter.hp, fighter.morale) = (hp.clamp(*limits::HP.start(), fighter.max_hp), morale);
            // The cap on what defeats cost is the tick's, and so outlasts a fall.
            let lost_to_defeats = fighter.memory.lost_to_defeats;
            fighter.memory = Memory { lost_to_defeats, ..Memory::default() };
        });
        self.equip(who);
    }

    /// A newcomer stands as if it had started there, with its states' time still to run.
    fn admit(&mut self, who: Who, zone: ZoneId, summoner: Option<Who>) {
        let (side, waited) = (self[summoner.unwrap_or(who)].side, self.tick - 1);
        self.update(who, |fighter| {
            (fighter.presence, fighter.zone, fighter.side) = (Presence::Fighting, zone, side);
            for state in State::COMBAT {
                if let Some(end) = fighter.last_tick_of(state) {
                    fighter.set_end(state, end + waited);
                }
            }
        });
        self.relocate(who);
        self.order_is_stale = true;
    }
}

impl Fight {
    /// Takes one event of a log as fact. `settle` makes the fight ready to go on from there.
    pub(crate) fn follow<R>(&mut self, tick: u32, event: &Event<R>) {
        self.is_open = true;
        self.scene.tick = tick.clamp(1, self.scene.encounter.tick_limit);
        self.scene.apply(event);
        match *event {
            Event::Action { actor, action, .. } => {
                let is_free = self.content.is_free(action);
                let place = self.order.iter().position(|&who| who == actor).unwrap_or(0);
                self.turn = place + usize::from(!is_free);
                self.scene.has_used_free = is_free;
                if let Some(ability) = action.ability()
                    && self.scene[actor].has(Hook::Abilities)
                {
                    let used = self.scene.kit(actor).use_of(ability);
                    self.scene.set_use(actor, ability, Used { times: used.times + 1, ..used });
                }
            }
            Event::TriggerFired { who, trigger, .. } if self.content[trigger].limit.is_some() => {
                *self.scene.kit_mut(who).firings_mut(trigger) += 1
            }
            // An edit that is refused today leaves only its recorded effects.
            Event::Edit { ref edit, .. } => _ = self.make_edit(edit, &mut AnySink::new(&mut ())),
            Event::TickOrder { ref order } => self.adopt_order(order),
            Event::TickEnd => self.next_tick(),
            Event::FightEnd { outcome, objective } => {
                (self.outcome, self.objective) = (Some(outcome), objective)
            }
            _ => {}
        }
    }

    /// Gives the turn to the next one in the fight, after events have been followed.
    pub(crate) fn settle(&mut self) {
        for who in self.scene.fighting().iter() {
            self.scene.set_hp(who, self.scene[who].hp.max(*limits::HP.start()));
        }
        self.scene.needs_test = true;
        let places = self.order.len();
        let mut ahead = (0..places).map(|ahead| (self.turn + ahead) % places);
        let next = ahead.find(|&place| self.scene[self.order[place]].is_fighting());
        self.turn = next.unwrap_or(0);
        self.outcome = self.outcome.or(next.is_none().then_some(super::Outcome::Defeat));
    }
}
