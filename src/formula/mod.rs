//! Every number of the game, each defined once as a sum of named terms.
//!
//! A formula is generic over its [`Recorder`]: `Vec<Term>` keeps the terms for people, and `()`
//! compiles them away.

pub mod attack;
mod custom;
pub mod defense;
pub mod intercept;
pub mod morale;
pub mod movement;
mod sum;

pub use custom::Fault;
pub use sum::{Recorder, StateTerms, Sum, Term, Terms};

use crate::model::{Scene, Spend, Stat, Who};

/// A stat as a breakdown shows it, in the pack's own word: "cunning 7".
fn stat(scene: &Scene, who: Who, stat: Stat) -> String {
    format!("{} {}", scene.rules().stat_names[stat], scene[who].stats[stat])
}

impl<R: Recorder> Sum<R> {
    /// Adds a stat times a whole factor.
    #[inline(always)]
    fn stat(&mut self, name: &'static str, scene: &Scene, who: Who, which: Stat, factor: i32) {
        self.add(name, scene[who].stats[which] * factor, || {
            format!("{} × {}", stat(scene, who, which), factor.abs())
        });
    }

    /// Adds what the spends paid for this action bought.
    #[inline(always)]
    fn spends(&mut self, scene: &Scene, bonus: impl Fn(&Spend) -> i32) {
        for spend in scene.paid.iter().map(|&index| &scene.rules().spends[index]) {
            self.add_nonzero("spend", bonus(spend), || {
                format!("{} {}", spend.cost, scene.rules().pool_name(spend.pool))
            });
        }
    }
}
