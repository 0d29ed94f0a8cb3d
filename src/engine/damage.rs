//! What any damage does, whether an attack or an effect deals it.

use super::turn::Turn;
use super::{Event, Sink};
use crate::formula::attack::Blow;
use crate::formula::morale::MoraleCause;
use crate::formula::{Fault, Sum};
use crate::model::{Hook, Moment, TagsId, Who};

impl<S: Sink> Turn<'_, S> {
    /// Takes the HP, and returns how many that is.
    #[inline(always)]
    pub fn wound(
        &mut self,
        victim: Who,
        attacker: Who,
        blow: Blow<S::Terms>,
        intercepted: bool,
    ) -> i32 {
        let Blow { damage: Sum { value: damage, terms }, guarded: absorbed, shielded } = blow;
        let hp_lost = damage.min(self.scene[victim].hp);
        let hp = self.scene[victim].hp - hp_lost;
        self.emit(Event::Damage {
            victim,
            attacker,
            damage,
            hp_lost,
            hp,
            absorbed,
            intercepted,
            terms,
        });
        if !S::IS_PLAIN && shielded > 0 {
            self.use_up_shields(victim, shielded);
        }
        hp_lost
    }

    fn use_up_shields(&mut self, victim: Who, mut absorbed: i32) {
        while absorbed > 0 {
            let first = self.scene.holders(victim, Hook::Absorbs).find_map(|(held, _)| held.status);
            let Some(status) = first else { return };
            absorbed -= self.remove_status(victim, status, absorbed);
        }
    }

    /// What follows for one who lost HP and still stands.
    #[inline(always)]
    pub fn survive(
        &mut self,
        victim: Who,
        dealer: Who,
        lost: i32,
        tags: TagsId,
    ) -> Result<(), Fault> {
        if lost > 0 {
            self.cue(Moment::TakeDamage, victim, dealer, lost, tags);
            self.follow_resource_rules(victim, Moment::TakeDamage)?;
        }
        Ok(())
    }

    /// What the loss does to its morale.
    #[inline(always)]
    pub fn shake(&mut self, victim: Who, damage: i32, hp_before: i32) -> Result<(), Fault> {
        if damage > 0 {
            self.unnerve(victim, MoraleCause::Damage { damage, hp_before })?;
        }
        Ok(())
    }
}
