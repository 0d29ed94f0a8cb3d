//! How a combatant's zone stands for it. The scene keeps this true, to spare the rules a scan.

use super::{Constants, Number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Company {
    pub allies: i16,
    pub enemies: i16,
    /// Of its allies, how many are tagged `bodyguard`.
    pub bodyguards: i16,
    /// What its allies give it, as the AI estimates it.
    pub cover: i16,
    /// What that cover takes off the score of attacking it.
    pub deterrence: i16,
    /// False in every zone when engagement is off.
    pub in_chokepoint: bool,
}

/// What one combatant is to each of its allies.
#[derive(Clone, Copy)]
pub struct Aid {
    pub is_bodyguard: bool,
    pub cover: i16,
}

impl Company {
    /// Counts in an ally or, without aid, an enemy. With a sign of -1 it counts that one out.
    #[inline]
    pub fn count(&mut self, aid: Option<Aid>, sign: i16, numbers: &Constants) {
        let Some(aid) = aid else { return self.enemies += sign };
        self.allies += sign;
        self.bodyguards += sign * i16::from(aid.is_bodyguard);
        self.add_cover(sign * aid.cover, numbers);
    }

    #[inline]
    pub fn add_cover(&mut self, cover: i16, numbers: &Constants) {
        self.cover += cover;
        // None of the three is ever below 0.
        let share = self.cover as u32 * numbers[Number::AiCoverWeight] as u32 / 100;
        self.deterrence = share.min(numbers[Number::AiCoverMax] as u32) as i16;
    }
}
