//! Who stands where and in what shape, with the running totals that spare the rules a scan.

mod bearing;
mod groups;
mod holders;
mod kit;
mod rows;
mod shared;
mod upkeep;

pub use kit::{Held, Kit, Known, Used};
pub use shared::Shared;

use super::{
    ById, Cause, Constants, Encounter, ExtraId, Fighter, Group, Memory, Number, Pool, ResourceId,
    Rules, Seed, Set, SideId, Spend, State, Stock, SummonId, TagId, Who, Zone, ZoneId, limits,
};
use educe::Educe;
use groups::Groups;
use rows::Rows;
use std::ops::Index;
use std::sync::Arc;

/// The whole fight at one moment, as formulas see it. Index it with a [`Who`] for a [`Fighter`].
///
/// "Ally" and "enemy" mean one who is in the fight and in the same zone.
// Educe's `clone_from` goes field by field, so restoring a scene allocates nothing.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone)]
pub struct Scene {
    pub(crate) encounter: Shared<Encounter>,
    /// Whether it has holders, arrivals, objectives or dice. If not, the steps for those are skipped.
    pub(crate) has_content: bool,
    /// The seed of the rolls to come.
    pub(crate) seed: Seed,
    pub(crate) tick: u32,
    fighters: Vec<Fighter>,
    /// The sides that have lost someone in this tick.
    pub(crate) fallen: Set<SideId>,
    /// The spends paid for the action being resolved.
    pub(crate) paid: Vec<Spend>,
    /// Whether an edit has decided the next roll.
    pub(crate) forced: Option<bool>,
    /// The ability, status or trigger whose effects are running.
    pub(crate) cause: Option<Cause>,
    /// Whether the present turn has had its free use.
    pub(crate) has_used_free: bool,
    /// Whether a test could find something that the last one did not.
    pub(crate) needs_test: bool,
    /// Whether a test can find something new when nobody has come, gone or moved.
    pub(crate) tests_every_change: bool,
    /// Those who have a status with a `while`.
    pub(crate) conditional: Group,
    /// The effect behind each summons so far.
    pub(crate) summons: Vec<SummonId>,
    /// A row of every resource for each combatant.
    resources: Rows<Stock>,
    /// A row of every extra stat for each combatant.
    extra: Rows<i32>,
    /// One for each combatant, or none at all in a pack without holders.
    kits: Vec<Kit>,
    /// Whether the turn order is to be settled anew when the next tick starts.
    pub(crate) order_is_stale: bool,
    /// Those in the fight, by zone and by side.
    crowds: Groups<ZoneId>,
    sides: Groups<SideId>,
    /// Those whose holders give them a threat.
    pub(crate) threatening: Group,
    pub(crate) has_threats: bool,
    /// Those so hurt that the AI wants to protect them.
    hurt: Group,
    /// Those who lie fallen.
    defeated: Group,
}

impl Scene {
    pub(crate) fn new(encounter: Arc<Encounter>) -> Self {
        let mut scene = Self {
            has_content: !encounter.rules.content.holders.is_empty()
                || !encounter.arrivals.is_empty()
                || encounter.has_objectives()
                || encounter.rules.overrides.iter().flatten().any(|own| own.has_dice()),
            seed: Seed::new(0),
            cause: None,
            has_used_free: false,
            needs_test: false,
            tests_every_change: !encounter.reads_only_presence(),
            conditional: Group::EMPTY,
            summons: Vec::new(),
            fighters: Vec::new(),
            resources: Rows::new(encounter.rules.resources.len()),
            extra: Rows::new(encounter.rules.extra_stats.len()),
            encounter: Shared(encounter),
            tick: 1,
            fallen: Set::EMPTY,
            paid: Vec::new(),
            forced: None,
            kits: Vec::new(),
            order_is_stale: false,
            crowds: Groups::new(0),
            sides: Groups::new(0),
            threatening: Group::EMPTY,
            has_threats: false,
            hurt: Group::EMPTY,
            defeated: Group::EMPTY,
        };
        scene.admit_newcomers();
        scene
    }

    /// The encounter being fought.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// The present tick, counted from 1.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// A combatant's name for people.
    pub fn name(&self, who: Who) -> &str {
        &self.encounter[who].name
    }

    /// Whether a combatant has a tag, given in lower case.
    pub fn has_tag(&self, who: Who, tag: &str) -> bool {
        self.encounter[who].tags.iter().any(|own| own == tag)
    }

    /// How much a combatant has of the resource with this name, if it has that resource.
    pub fn resource(&self, who: Who, name: &str) -> Option<i32> {
        let index = self.rules().resources.iter().position(|resource| resource.name == name)?;
        self.pool(who, Pool::Resource(ResourceId::at(index)))
    }

    /// A combatant's allies, in the order listed.
    #[inline(always)]
    pub fn allies(&self, who: Who) -> impl Iterator<Item = Who> + Clone {
        let squadmates =
            Set::combined(self.sets_around(who), self.fighters.len(), |zone, side, _| zone & side);
        squadmates.filter(move |&other| other != who)
    }

    /// A combatant's enemies, in the order listed.
    #[inline(always)]
    pub fn enemies(&self, who: Who) -> impl Iterator<Item = Who> + Clone {
        Set::combined(self.sets_around(who), self.fighters.len(), |zone, side, _| zone & !side)
    }

    /// Those of a combatant's side in its zone, itself too, whom the AI thinks badly hurt.
    #[inline(always)]
    pub(crate) fn hurt_squadmates(&self, who: Who) -> impl Iterator<Item = Who> {
        Set::combined(self.sets_around(who), self.fighters.len(), |zone, side, hurt| {
            zone & side & hurt
        })
    }

    /// Whether any of a combatant's enemies has a threat.
    #[inline(always)]
    pub(crate) fn faces_threat(&self, who: Who) -> bool {
        let ([zone, side, _], end) = (self.sets_around(who), self.fighters.len());
        self.has_threats
            && Set::combined([zone, side, &self.threatening], end, |zone, side, threat| {
                zone & !side & threat
            })
            .next()
            .is_some()
    }

    /// Those in a combatant's zone, those of its side, and those who are badly hurt.
    #[inline(always)]
    fn sets_around(&self, who: Who) -> [&Group; 3] {
        let own = &self[who];
        [&self.crowds[own.zone], &self.sides[own.side], &self.hurt]
    }

    #[inline(always)]
    pub(crate) fn foes(&self, who: Who) -> Group {
        self.foes_in(self[who].zone, who)
    }

    /// Those in a zone who are not of a combatant's side.
    #[inline(always)]
    pub(crate) fn foes_in(&self, zone: ZoneId, who: Who) -> Group {
        self.occupants(zone).outside(self.members(self[who].side))
    }

    pub(crate) fn constants(&self) -> &Constants {
        &self.encounter.rules.constants
    }

    pub(crate) fn extra_stat(&self, who: Who, stat: ExtraId) -> i32 {
        self.extra[(who, stat.index())]
    }

    pub(crate) fn set_extra_stat(&mut self, who: Who, stat: ExtraId, value: i32) {
        self.extra[(who, stat.index())] = value;
    }

    /// Those of a combatant's side in its zone, itself included if it is in the fight.
    #[inline(always)]
    pub(crate) fn squadmates(&self, who: Who) -> Group {
        self.occupants(self[who].zone).within(self.members(self[who].side))
    }

    /// False also for one whom an edit has yet to add.
    pub(crate) fn is_fighting(&self, who: Who) -> bool {
        self.fighters.get(who.index()).is_some_and(Fighter::is_fighting)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.encounter.rules
    }

    pub(crate) fn zone(&self, zone: ZoneId) -> &Zone {
        &self.encounter.map[zone]
    }

    pub(crate) fn is_in_chokepoint(&self, who: Who) -> bool {
        self[who].company.in_chokepoint
    }

    pub(crate) fn occupants(&self, zone: ZoneId) -> Group {
        self.crowds[zone]
    }

    /// Those of a side who are in the fight, in any zone.
    pub(crate) fn members(&self, side: SideId) -> Group {
        self.sides[side]
    }

    /// Everyone who is in the fight.
    #[inline]
    pub(crate) fn fighting(&self) -> Group {
        self.sides.used().iter().copied().fold(Group::EMPTY, Group::joined)
    }

    pub(crate) fn defeated(&self) -> Group {
        self.defeated
    }

    /// A new tick starts without the defeats of the last.
    pub(crate) fn forget_defeats(&mut self) {
        self.fallen.clear();
        self.fighters.iter_mut().for_each(|own| own.memory.lost_to_defeats = 0);
    }

    /// The whole cast, in the order listed.
    pub(crate) fn fighters(&self) -> &[Fighter] {
        &self.fighters
    }

    pub(crate) fn sides_left(&self) -> usize {
        self.sides.used().iter().filter(|side| !side.is_empty()).count()
    }

    pub(crate) fn ally_count(&self, who: Who) -> i32 {
        let own = &self[who];
        if own.is_fighting() { own.company.allies.into() } else { self.squadmates(who).count() }
    }

    pub(crate) fn enemy_count(&self, who: Who) -> i32 {
        let own = &self[who];
        if own.is_fighting() { own.company.enemies.into() } else { self.foes(who).count() }
    }

    /// Of one who is in the fight.
    pub(crate) fn has_enemy(&self, who: Who) -> bool {
        self[who].company.enemies > 0
    }

    /// Whether a zone counts as a chokepoint.
    pub(crate) fn is_chokepoint(&self, zone: ZoneId) -> bool {
        self.zone(zone).chokepoint && self.rules().engagement
    }

    pub(crate) fn answers(&self, who: Who, tag: TagId) -> bool {
        self.encounter[who].answers[tag.index()]
    }

    #[inline]
    pub(crate) fn pool(&self, who: Who, pool: Pool) -> Option<i32> {
        match pool {
            Pool::Morale => Some(self[who].morale),
            Pool::Resource(resource) => {
                Some(self.stock(who, resource)).filter(|own| own.is_had).map(|own| own.amount)
            }
        }
    }

    /// The resources that a combatant has, with their amounts.
    pub(crate) fn holdings(&self, who: Who) -> impl Iterator<Item = (ResourceId, i32)> {
        let resources = (0..self.rules().resources.len()).map(ResourceId::at);
        resources.filter_map(move |id| Some((id, self.pool(who, Pool::Resource(id))?)))
    }

    /// Sets a resource within its cap.
    #[inline]
    pub(crate) fn set_resource(&mut self, who: Who, resource: ResourceId, amount: i32) {
        let stock = &mut self.resources[(who, resource.index())];
        (stock.amount, stock.is_had) = (stock.fit(amount), true);
    }

    #[inline]
    pub(crate) fn stock(&self, who: Who, resource: ResourceId) -> Stock {
        self.resources[(who, resource.index())]
    }

    /// `until` is the last tick of a combat state that is given.
    #[inline(always)]
    pub(crate) fn set_state(&mut self, who: Who, state: State, on: bool, until: Option<u32>) {
        let fighter = self.fighter_mut(who);
        let before = fighter.aid();
        fighter.states.set(state, on);
        until.into_iter().for_each(|tick| fighter.set_end(state, tick));
        if state == State::Fleeing {
            self.recount_cover(who, before);
        }
    }

    #[inline(always)]
    pub(crate) fn set_hp(&mut self, who: Who, hp: i32) {
        let fighter = self.fighter_mut(who);
        fighter.hp = hp.min(fighter.max_hp).max(0);
        self.note_hurt(who);
    }

    #[inline(always)]
    fn note_hurt(&mut self, who: Who) {
        self.hurt.set(who, self[who].is_under(self.constants()[Number::AiProtectAllyHp]));
    }

    #[inline(always)]
    fn fighter_mut(&mut self, who: Who) -> &mut Fighter {
        self.fighters.at_mut(who)
    }

    #[inline(always)]
    pub(crate) fn set_morale(&mut self, who: Who, morale: i32) {
        self.fighter_mut(who).morale = morale.clamp(*limits::MORALE.start(), *limits::MORALE.end());
    }

    pub(crate) fn memory(&mut self, who: Who) -> &mut Memory {
        &mut self.fighter_mut(who).memory
    }

    /// Tells everyone their place in the turn order, and returns whether any has changed.
    pub(crate) fn set_places(&mut self, order: &[Who]) -> bool {
        let places = order.iter().zip(0..);
        places.fold(false, |differs, (who, place)| {
            differs | (std::mem::replace(&mut self.fighter_mut(*who).place, place) != place)
        })
    }
}

impl Index<Who> for Scene {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: Who) -> &Fighter {
        self.fighters.at(who)
    }
}
