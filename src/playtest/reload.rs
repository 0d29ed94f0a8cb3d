//! Carries a fight over to a changed pack.

use super::Playtest;
use crate::ai::Player;
use crate::engine::Fight;
use crate::model::Group;
use crate::replay::{Comparison, Rerun, Setup};

impl Playtest {
    /// Plays the same seed and choices under a new setup, and looks at the same moment.
    pub fn reload(&mut self, setup: Setup) -> Comparison {
        let played = self.original.as_ref().unwrap_or(&self.recording);
        let Rerun { mut recording, mut interruption } = Rerun::of(played, setup);
        let (before, after) =
            (self.recording.latest().scene().encounter(), recording.latest().scene().encounter());
        let controlled =
            self.controlled.iter().filter_map(|who| after.find(&before.cast.get(who.index())?.id));
        self.controlled = controlled.collect::<Group>();

        // The AI fills in up to where the user would come in, if the old fight had got that far.
        let is_users_turn = |fight: &Fight| fight.actor().is_some_and(|actor| self.controls(actor));
        let was_over = played.latest().outcome().is_some();
        if interruption.is_none() && (was_over || is_users_turn(played.latest())) {
            let is_hands_off = was_over && !played.steps().iter().any(|step| step.input.is_users());
            let filled =
                recording.play_until(Player::AI, |fight| !is_hands_off && is_users_turn(fight));
            interruption = filled.err().map(|error| error.to_string());
        }

        let comparison = Comparison::of(&self.recording, &recording, interruption);
        let tick = self.fight.scene().tick();
        let into_tick = self.cursor.saturating_sub(self.recording.start_of_tick(tick));
        let position = if self.cursor == self.recording.end() {
            recording.end()
        } else {
            recording.start_of_tick(tick) + into_tick
        };
        let replaced = std::mem::replace(&mut self.recording, recording);
        if !comparison.is_same() {
            self.original.get_or_insert(replaced);
        }
        self.gestures.clear();
        self.seek(position);
        comparison
    }
}
