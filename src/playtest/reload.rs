//! Carries a fight over to a changed pack.

use super::Playtest;
use crate::ai::{Player, Stop};
use crate::engine::Fight;
use crate::model::{Group, Who};
use crate::replay::{Comparison, Recording, Rerun, Setup};

/// The fight under a new pack, and how it differs.
pub struct Reloaded {
    recording: Recording,
    comparison: Comparison,
}

impl Playtest {
    /// Plays the same seed and choices under a new setup, and looks at the same moment.
    pub fn reload(&mut self, setup: Setup) -> Comparison {
        self.switch_to(self.rerun(setup, &Stop::default()))
    }

    /// The slow half of a reload, which changes nothing.
    pub fn rerun(&self, setup: Setup, stop: &Stop) -> Reloaded {
        let played = self.original.as_ref().unwrap_or(&self.recording);
        let Rerun { mut recording, mut interruption } = Rerun::unless(played, setup, stop);

        // The AI fills in up to where the user would come in, if the old fight had got that far.
        let is_turn_of =
            |group: Group, fight: &Fight| fight.actor().is_some_and(|actor| group.contains(actor));
        let was_over = played.latest().outcome().is_some();
        if interruption.is_none()
            && (was_over || is_turn_of(self.controlled_in(played), played.latest()))
        {
            let is_hands_off =
                was_over && !played.choices(0..played.end()).any(|choice| choice.is_users());
            let users =
                if is_hands_off { Group::default() } else { self.controlled_in(&recording) };
            let filled = recording.play_on(Player::AI, stop, |fight| is_turn_of(users, fight));
            interruption = filled.err().map(|error| error.to_string());
        }
        let comparison = Comparison::unless(&self.recording, &recording, interruption, stop);
        Reloaded { recording, comparison }
    }

    /// Takes up a rerun of the present recording.
    pub fn switch_to(&mut self, Reloaded { recording, comparison }: Reloaded) -> Comparison {
        let tick = self.fight.scene().tick();
        let into_tick = self.cursor.saturating_sub(self.recording.start_of_tick(tick));
        let position = if self.cursor == self.recording.end() {
            recording.end()
        } else {
            recording.start_of_tick(tick) + into_tick
        };
        self.controlled = self.controlled_in(&recording);
        let replaced = std::mem::replace(&mut self.recording, recording);
        // What the pack now says about the player replaces what it said before.
        let [was, is] = [&replaced, &self.recording].map(|own| own.setup.encounter.played_by);
        self.play_as(Player {
            controls: if was.controls == is.controls { self.player.controls } else { is.controls },
            policy: if was.policy == is.policy { self.player.policy } else { is.policy },
        });
        if !comparison.is_same() {
            self.original.get_or_insert(replaced);
        }
        self.gestures.clear();
        self.seek(position);
        comparison
    }

    /// The user's combatants in another version of the fight. Any that are new follow `controls`.
    fn controlled_in(&self, other: &Recording) -> Group {
        let (here, there) = (self.recording.encounter(), other.encounter());
        let usual = super::keyboard(&other.setup, self.player.controls);
        let is_controlled = |&who: &Who| {
            here.find(&there[who].id).map_or(usual.contains(who), |own| self.controls(own))
        };
        there.everyone().filter(is_controlled).collect()
    }
}
