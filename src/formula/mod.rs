//! Every number of the game, each defined once as a sum of named terms.
//!
//! A formula is generic over its [`Recorder`]: `Vec<Term>` keeps the terms for people, and `()`
//! compiles them away.

pub mod attack;
mod custom;
pub mod deeds;
pub mod defense;
mod frame;
mod holders;
pub mod intercept;
pub mod morale;
pub mod movement;
pub mod places;
mod sum;

pub use crate::expr::{Fault, Roller, average};
pub use frame::Frame;
pub use holders::{Between, resistance, resisters};
pub use sum::{Recorder, StateTerms, Sum, Term, Terms, factor, hundredth, percent_of};

use crate::model::{Constants, Fighter, Number, Scene, Spend, Stat, Who};

/// A stat as a breakdown shows it, in the pack's own word: "cunning 7".
fn stat(scene: &Scene, who: Who, stat: Stat) -> String {
    format!("{} {}", scene.rules().stat_names[stat], scene[who].stats[stat])
}

/// The points of will over the baseline, which may be below 0.
#[inline]
fn spare_will(scene: &Scene, who: Who) -> i32 {
    scene[who].stats.will - scene.constants()[Number::WillBaseline]
}

/// The same as a breakdown shows it: "(will 7 - 3)".
fn spare_will_words(scene: &Scene, who: Who) -> String {
    format!("({} - {})", stat(scene, who, Stat::Will), scene.constants()[Number::WillBaseline])
}

impl<R: Recorder> Sum<R> {
    /// Adds a stat times a whole factor.
    #[inline(always)]
    fn stat(&mut self, name: &'static str, scene: &Scene, who: Who, which: Stat, factor: i32) {
        self.add(name, scene[who].stats[which] * factor, || match factor.abs() {
            1 => stat(scene, who, which),
            factor => format!("{} × {factor}", stat(scene, who, which)),
        });
    }

    #[inline(always)]
    pub fn health(&mut self, fighter: &Fighter, scale: i32) {
        self.add("health", fighter.hp_share(scale), || {
            format!("HP {}/{} × {scale}", fighter.hp, fighter.max_hp)
        });
    }

    /// Adds a percentage of its morale over the midpoint.
    #[inline(always)]
    pub fn morale(&mut self, fighter: &Fighter, percent: i32, numbers: &Constants) {
        let midpoint = numbers[Number::MoraleMidpoint];
        self.add("morale", percent_of(fighter.morale - midpoint, percent), || {
            format!("({} - {midpoint}) × {}", fighter.morale, factor(percent))
        });
    }

    /// Adds what the spends paid for this action bought.
    #[inline(always)]
    fn spends(&mut self, scene: &Scene, bonus: impl Fn(&Spend) -> i32) {
        for spend in &scene.paid {
            self.add_nonzero("spend", bonus(spend), || {
                format!("{} {}", spend.cost, scene.rules().pool_name(spend.pool))
            });
        }
    }
}
