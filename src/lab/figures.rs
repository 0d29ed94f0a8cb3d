//! A tally's figures as the tables show them, in the sandbox and on the command line alike.

use super::stats::{mean, signed, sort_by_figures};
use super::{CombatantTally, Estimate, Paired, Rate, Tally};
use crate::engine::Mechanic;
use crate::text::percent;

impl Rate {
    pub const COLUMNS: [&str; 2] = ["share", "95% interval"];

    pub fn figures(self) -> [String; 2] {
        let [low, high] = self.interval().map(|points| percent(points / 100.0, 1));
        [percent(self.share(), 1), format!("{low} to {high}")]
    }
}

impl Tally {
    pub const MECHANIC_COLUMNS: [&str; 4] = ["fights", "each", "victory with", "without"];
    pub const COMBATANT_COLUMNS: [&str; 8] =
        ["stays", "escapes", "falls", "dealt", "taken", "intercepts", "absorbed", "breaks"];

    pub fn mechanic_figures(&self, mechanic: Mechanic) -> [String; 4] {
        let [with, without] = self.victory_by(mechanic);
        let known = |rate: Rate| if rate.runs == 0 { "-".into() } else { format!("{rate:.0}") };
        [
            percent(self.rate(with.runs).share(), 1),
            self.each(self.firings(mechanic)),
            known(with),
            known(without),
        ]
    }

    pub fn combatant_figures(&self, own: &CombatantTally) -> [String; 8] {
        let [stays, escapes, falls] = whole_percents(self.fates(own));
        let [dealt, taken, absorbed] = [own.damage_dealt, own.damage_taken, own.damage_absorbed]
            .map(|total| format!("{:.1}", self.per_fight(total)));
        let [made, tried] =
            [own.interceptions_made, own.interceptions_tried].map(|total| self.each(total));
        let breaks = percent(self.rate_for(own, own.flights).share(), 0);
        [stays, escapes, falls, dealt, taken, format!("{made} of {tried}"), absorbed, breaks]
    }

    fn each(&self, total: u64) -> String {
        amount(self.per_fight(total))
    }
}

/// A mean, which reads as 0 only if it never happened.
pub fn amount(mean: f64) -> String {
    match mean {
        0.0 => "0".into(),
        ..0.005 => "<.01".into(),
        _ => format!("{mean:.2}"),
    }
}

/// A difference, with `~` before it if it is within the noise.
pub fn rough(change: Paired) -> String {
    format!("{}{change}", if change.is_beyond_noise() { "" } else { "~" })
}

/// The same for a difference of means.
pub fn rough_mean(change: Estimate) -> String {
    format!("{}{}", if change.is_beyond_noise() { "" } else { "~" }, signed(change.value))
}

/// The parts of a whole as percentages that add up to 100: the points that rounding down leaves
/// over go to the parts that lost the most by it.
fn whole_percents<const N: usize>(parts: [u64; N]) -> [String; N] {
    let whole = parts.iter().sum::<u64>().max(1);
    let mut points = parts.map(|part| part * 100 / whole);
    let mut rounded_down: Vec<_> = (0..N).filter(|&index| parts[index] > 0).collect();
    sort_by_figures(&mut rounded_down, |&index| [-((parts[index] * 100 % whole) as f64)]);
    let left_over = 100 - points.iter().sum::<u64>();
    rounded_down.into_iter().take(left_over as usize).for_each(|index| points[index] += 1);
    std::array::from_fn(|index| match points[index] {
        0 | 100 => percent(mean(parts[index], whole), 0),
        points => format!("{points}%"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_fates_add_up_to_a_hundred_and_are_none_or_all_only_if_exactly_so() {
        assert_eq!(whole_percents([1, 1, 1]), ["34%", "33%", "33%"]);
        assert_eq!(whole_percents([336, 337, 327]), ["33%", "34%", "33%"]);
        assert_eq!(whole_percents([999, 0, 1]), [">99%", "0%", "<1%"]);
        assert_eq!(whole_percents([0, 7, 0]), ["0%", "100%", "0%"]);
    }
}
