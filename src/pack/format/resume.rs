//! The moment at which an encounter is taken up, as it is written.

use super::{MOST_STACKS, MOST_TAGS, TAG};
use crate::model::limits::{self, COMBATANTS, HP, MORALE, RESOURCE, STAT, TICKS};
use crate::model::{Presence, State};
use crate::pack::form::{Flag, List, MapOf, Nested, Required, Text, WholeNumber, Word, record};
use crate::pack::schema;
use indexmap::IndexMap;
use strum::VariantArray;

const TICK: WholeNumber<u32> = WholeNumber(1..=*TICKS.end() as u32);
const COUNT: WholeNumber<u32> = WholeNumber(0..=i32::MAX as u32);
const SHORT_COUNT: WholeNumber<u16> = WholeNumber(0..=*TICKS.end() as u16);

record! {
    pub struct ResumeFile {
        /// The present tick. The default is 1.
        pub tick: Option<u32> = TICK,
        /// Whose turn it is. That turn has begun. The default is the first in the order.
        pub turn: Option<String> = Text,
        /// The turn order of this tick. The next one settles it as usual.
        pub order: Vec<String> = List::of(Text).length(0..=COMBATANTS),
        /// The seed that settles ties in the turn order, whatever the seed of the dice.
        pub ties: Option<String> = Text,
        /// Whether this turn has had its free use.
        pub used_free: Option<bool> = Flag,
        /// How many rolls and dice this turn's effects have made.
        pub rolls_made: Option<u32> = COUNT,
        /// When true the next roll succeeds, and when false it fails.
        pub forced_roll: Option<bool> = Flag,
        /// The sides that have lost someone in this tick.
        pub lost_someone: Vec<String> = List::of(Text),
        /// For each ability or trigger that summons, how many it has brought.
        pub summons: IndexMap<String, u32> = MapOf::of(WholeNumber(0..=COMBATANTS as u32)),
        /// The side whose victory is counted, if it is not the usual one.
        pub party: Option<String> = Text,
        /// When true, the party plays as if it carried its resources on to another fight.
        pub saves_resources: Option<bool> = Flag,
        /// How each stands. What is left out is as at the start.
        pub combatants: Vec<StandingFile> =
            List::of(Nested::<StandingFile>::RECORD).length(0..=limits::COMBATANTS),
    }
}

record! {
    pub struct StandingFile {
        /// The id of a combatant, such as `wolf-2`.
        pub id: String = Required(Text),
        /// For one who has no line: the entity of which it is the next copy.
        pub entity: Option<String> = Text,
        /// With `entity`: when true, it comes only by a `summon`.
        pub summoned: Option<bool> = Flag,
        /// Whether it is in the fight, has left it, or has yet to come.
        pub is: Option<Presence> = Word("presence", Presence::VARIANTS),
        /// Where it stands, or last stood.
        pub zone: Option<String> = Text,
        /// Whose side it is on.
        pub side: Option<String> = Text,
        /// Its hit points.
        pub hp: Option<i32> = WholeNumber(0..=*HP.end()),
        /// Replaces its `maxHp`.
        pub max_hp: Option<i32> = WholeNumber(HP),
        /// Its morale.
        pub morale: Option<i32> = WholeNumber(MORALE),
        /// Replaces some of its stats. Statuses add to them.
        pub stats: IndexMap<String, i32> = MapOf::of(WholeNumber(STAT)).offering(schema::stats),
        /// Replaces its tags.
        pub tags: Option<Vec<String>> = List::of(TAG).length(0..=MOST_TAGS),
        /// What it has of some resources.
        pub resources: IndexMap<String, i32> = MapOf::of(WholeNumber(RESOURCE)),
        /// All its states, with those that follow from where it stands.
        pub states: Option<Vec<State>> = List::of(Word("state", State::VARIANTS)),
        /// The last tick of each combat state. The default is its usual duration from now.
        pub until: IndexMap<String, u16> = MapOf::of(WholeNumber(0..=u16::MAX)),
        /// All its statuses.
        pub statuses: Option<Vec<HeldFile>> = List::of(Nested::<HeldFile>::RECORD),
        /// For some abilities, the ends of its own turns that must pass before another use.
        pub cooldowns: IndexMap<String, u32> = MapOf::of(COUNT),
        /// How often it has used some abilities.
        pub uses: IndexMap<String, u32> = MapOf::of(COUNT),
        /// How often each of its triggers with a `limit` has fired.
        pub fired: IndexMap<String, u32> = MapOf::of(COUNT),
        /// When true, it has been outflanked and is not PROTECTED.
        pub outflanked: Option<bool> = Flag,
        /// The ends of its own turns that a brace has still to last.
        pub braced_turns: Option<u16> = SHORT_COUNT,
        /// Its latest turns in a row that had an enemy and no attack. They make the AI impatient.
        pub idle_turns: Option<i32> = WholeNumber(0..=*TICKS.end()),
        /// Its latest turns in a row on which it guarded with no enemy at hand.
        pub waited_turns: Option<u16> = SHORT_COUNT,
        /// The morale that defeats have cost it in this tick.
        pub morale_lost: Option<i32> = WholeNumber(limits::PARAM),
    }
}

record! {
    pub struct HeldFile {
        /// The id of a status.
        pub id: String = Required(Text),
        /// The default is 1.
        pub stacks: Option<i32> = WholeNumber(1..=MOST_STACKS),
        /// How many of its bearer's turns are left. Without this it lasts the fight.
        pub turns: Option<u32> = WholeNumber(1..=i32::MAX as u32),
        /// Who last applied it. The default is its bearer.
        pub source: Option<String> = Text,
        /// When true, it was applied during the present turn of its bearer, which does not count.
        pub fresh: Option<bool> = Flag,
    }
}
