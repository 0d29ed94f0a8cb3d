//! A tally's figures as the tables show them, in the sandbox and on the command line alike.

use super::{CombatantTally, Rate, Tally};
use crate::engine::{Mechanic, Outcome};
use crate::text::percent;

impl Tally {
    pub const OUTCOME_COLUMNS: [&str; 2] = ["share", "95% interval"];
    pub const MECHANIC_COLUMNS: [&str; 4] = ["fights", "each", "victory with", "without"];
    pub const COMBATANT_COLUMNS: [&str; 6] =
        ["survives", "flees", "dealt", "taken", "absorbed", "intercepts"];

    pub fn outcome_figures(&self, outcome: Outcome) -> [String; 2] {
        let rate = self.outcome(outcome);
        let [low, high] = rate.interval().map(|points| percent(points / 100.0, 1));
        [percent(rate.share(), 1), format!("{low} to {high}")]
    }

    pub fn mechanic_figures(&self, mechanic: Mechanic) -> [String; 4] {
        let [with, without] = self.victory_by(mechanic);
        let known = |rate: Rate| if rate.runs == 0 { "-".into() } else { format!("{rate:.0}") };
        [
            percent(self.rate(with.runs).share(), 1),
            self.each(self.firings[mechanic as usize]),
            known(with),
            known(without),
        ]
    }

    pub fn combatant_figures(&self, own: &CombatantTally) -> [String; 6] {
        let [survives, flees] = [self.runs - own.defeats, own.flights]
            .map(|fights| percent(self.rate(fights).share(), 0));
        let [dealt, taken, absorbed] = [own.damage_dealt, own.damage_taken, own.damage_absorbed]
            .map(|total| format!("{:.1}", self.per_fight(total)));
        [
            survives,
            flees,
            dealt,
            taken,
            absorbed,
            format!(
                "{} of {}",
                self.each(own.interceptions_made),
                self.each(own.interceptions_tried)
            ),
        ]
    }

    /// How often a fight, which reads as 0 only if it never happened.
    fn each(&self, total: u64) -> String {
        match self.per_fight(total) {
            0.0 => "0".into(),
            ..0.005 => "<.01".into(),
            mean => format!("{mean:.2}"),
        }
    }
}
