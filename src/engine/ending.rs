//! The test that follows each action: statuses that lapse, arrivals, and the outcome.

use super::turn::Turn;
use super::{Event, Outcome, Sink};
use crate::formula::{Fault, Frame};
use crate::model::{Arrival, Due, Moment, Objective, ObjectiveId, Presence, Scene, Who, ZoneId};

impl<S: Sink> Turn<'_, S> {
    /// All of a test but the outcome.
    #[inline]
    pub fn test(&mut self) -> Result<(), Fault> {
        if S::IS_PLAIN {
            return Ok(());
        }
        if self.scene.tests_every_change {
            self.test_statuses()?;
        }
        for line in 0..self.scene.encounter.arrivals.len() {
            let arrival = &self.scene.encounter.arrivals[line];
            if self.scene.awaits(arrival) && self.scene.is_due(arrival)? {
                for who in arrival.members.iter() {
                    // One who fell in an earlier stage of a campaign does not come.
                    if self.scene[who].presence == Presence::Waiting {
                        self.bring_in(who, self.scene[who].zone, None);
                    }
                }
                self.run_triggers(0)?;
            }
        }
        Ok(())
    }

    pub fn bring_in(&mut self, who: Who, zone: ZoneId, summoner: Option<Who>) {
        self.emit(Event::Arrived { who, zone, summoner });
        self.scene.needs_test = true;
        self.reevaluate(zone);
        self.cue_own(Moment::FightStart, who);
    }
}

impl crate::model::Encounter {
    pub(crate) fn objectives(&self, outcome: Outcome) -> &[Objective] {
        match outcome {
            Outcome::Victory => &self.victory,
            Outcome::Defeat => &self.defeat,
            Outcome::Retreat | Outcome::Stalemate => &[],
        }
    }
}

impl Scene {
    /// Whether a line is still to come.
    pub(crate) fn awaits(&self, arrival: &Arrival) -> bool {
        arrival.members.iter().any(|who| self[who].presence == Presence::Waiting)
    }

    fn is_due(&self, arrival: &Arrival) -> Result<bool, Fault> {
        match &arrival.due {
            Due::Tick(tick) => Ok(self.tick >= *tick),
            Due::When(condition) => {
                Frame::of(Who::default()).holds(self, "arrives", condition, Who::default())
            }
        }
    }

    /// The first objective for this outcome that holds.
    #[inline]
    pub(crate) fn met(&self, outcome: Outcome) -> Result<Option<ObjectiveId>, Fault> {
        let first = if outcome == Outcome::Victory { 0 } else { self.encounter.victory.len() };
        for (index, Objective { words, condition }) in
            (first..).zip(self.encounter.objectives(outcome))
        {
            if Frame::of(Who::default()).holds(self, words, condition, Who::default())? {
                return Ok(Some(ObjectiveId::at(index)));
            }
        }
        Ok(None)
    }

    /// How the fight ends if it is decided, and by which objective, if any.
    pub(crate) fn verdict(&self) -> Result<Option<(Outcome, Option<ObjectiveId>)>, Fault> {
        let encounter = self.encounter();
        let usual = match encounter.player.map(|player| self[player].presence) {
            Some(Presence::Escaped) => Some(Outcome::Retreat),
            Some(Presence::Defeated) => Some(Outcome::Defeat),
            _ => self.members(encounter.party).is_empty().then_some(Outcome::Defeat),
        };
        if let Some(outcome) = usual {
            return Ok(Some((outcome, None)));
        }
        for outcome in
            [Outcome::Defeat, Outcome::Victory].into_iter().filter(|_| encounter.has_objectives())
        {
            if let objective @ Some(_) = self.met(outcome)? {
                return Ok(Some((outcome, objective)));
            }
        }
        let is_timed =
            |arrival: &Arrival| matches!(arrival.due, Due::Tick(_)) && self.awaits(arrival);
        let is_won = encounter.victory.is_empty()
            && self.sides_left() == 1
            && !encounter.arrivals.iter().any(is_timed);
        Ok(is_won.then_some((Outcome::Victory, None)))
    }
}
