//! Carries a fight over to a changed pack.

use super::Playtest;
use crate::ai::{Player, Stop};
use crate::engine::Fight;
use crate::replay::{Comparison, Recording, Rerun, Setup, Time};

/// The fight under a new pack, and how it differs.
pub struct Reloaded {
    recording: Recording,
    comparison: Comparison,
}

impl Playtest {
    /// Plays the same seed and choices under a new setup. It is the slow half of a reload, and
    /// changes nothing.
    pub fn rerun(&self, setup: Setup, stop: &Stop) -> Reloaded {
        let played = self.original.as_ref().unwrap_or(&self.recording);
        let Rerun { mut recording, mut interruption } = Rerun::of(played, setup, stop);

        // The AI fills in up to where the user would come in, if the old fight had got that far.
        let is_users_turn = |fight: &Fight| {
            fight.actor().is_some_and(|actor| self.controls_in(fight.scene().encounter(), actor))
        };
        let was_over = played.latest().outcome().is_some();
        if interruption.is_none()
            && played.latest().is_open()
            && (was_over || is_users_turn(played.latest()))
        {
            let is_hands_off =
                was_over && !played.choices(0..played.end()).any(|choice| choice.is_users());
            let goes_to_the_end = is_hands_off && played.run().outcome().is_some();
            let filled = recording.play_on(Player::AI, stop, |fight| match fight.outcome() {
                Some(_) => !goes_to_the_end,
                None => !is_hands_off && is_users_turn(fight),
            });
            interruption = filled.err().map(|error| error.to_string());
        }
        let comparison = Comparison::of(&self.recording, &recording, interruption, stop);
        Reloaded { recording, comparison }
    }

    /// Takes up a rerun of the present recording.
    pub fn switch_to(&mut self, Reloaded { recording, comparison }: Reloaded) -> Comparison {
        let time = Time::of(&self.run);
        let position = if self.cursor == self.recording.end() {
            recording.end()
        } else if self.run.is_between_stages() {
            recording.start_of(Time { stage: time.stage + 1, tick: 0 })
        } else {
            recording.start_of(time) + self.cursor.saturating_sub(self.recording.start_of(time))
        };
        let replaced = std::mem::replace(&mut self.recording, recording);
        // What the pack now says about the player replaces what it said before.
        let [was, is] = [&replaced, &self.recording].map(|own| own.setup.campaign.played_by);
        self.play_as(Player {
            controls: if was.controls == is.controls { self.player.controls } else { is.controls },
            policy: if was.policy == is.policy { self.player.policy } else { is.policy },
        });
        if !comparison.is_same() {
            self.original.get_or_insert(replaced);
        }
        self.moves.clear();
        self.seek(position);
        comparison
    }
}
