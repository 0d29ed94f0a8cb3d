//! Who stands where and in what shape, with the running totals that spare the rules a scan.

use super::table::Table;
use super::{
    Encounter, Fighter, Group, Pool, Presence, ResourceId, Rules, SideId, State, TagId, Who, Zone,
    ZoneId,
};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// How one zone stands for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Squad {
    pub friends: i16,
    pub foes: i16,
    /// False for every zone when engagement is off.
    pub chokepoint: bool,
    bodyguards: i16,
    wounded: i16,
    cover: i16,
}

/// The sides that have lost someone in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DefeatLog {
    bits: [u64; 4],
    sides: u16,
}

impl DefeatLog {
    pub fn push(&mut self, side: SideId) {
        self.sides += u16::from(!self.has(side));
        self.bits[side.index() / 64] |= 1 << (side.index() % 64);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn has(&self, side: SideId) -> bool {
        self.bits[side.index() / 64] >> (side.index() % 64) & 1 == 1
    }

    pub fn has_other_than(&self, side: SideId) -> bool {
        self.sides > self.has(side).into()
    }
}

/// The whole fight at one moment, as formulas see it. Index it with a [`Who`] for a [`Fighter`].
///
/// "Ally" and "enemy" mean one who is in the fight and in the same zone.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) encounter: Arc<Encounter>,
    pub(crate) tick: u32,
    pub(crate) fighters: Table<Fighter>,
    pub(crate) fallen: DefeatLog,
    /// The spends, by position, paid for the action being resolved.
    pub(crate) paid: Vec<usize>,
    /// Whether an edit has decided the next roll.
    pub(crate) forced: Option<bool>,
    /// A row of every resource for each combatant.
    resources: Vec<Option<i32>>,
    crowds: Table<Group>,
    /// A row of every side for each zone.
    squads: Vec<Squad>,
    sides: Table<Group>,
}

impl Scene {
    pub(crate) fn new(encounter: Arc<Encounter>) -> Self {
        let mut scene = Self {
            fighters: Table::filled(encounter.cast[0].start, 0),
            encounter,
            tick: 1,
            fallen: DefeatLog::default(),
            paid: Vec::new(),
            forced: None,
            resources: Vec::new(),
            crowds: Table::filled(Group::default(), 0),
            squads: Vec::new(),
            sides: Table::filled(Group::default(), 0),
        };
        scene.admit_newcomers();
        scene
    }

    /// Becomes a copy of an earlier moment of the same encounter, without allocating.
    pub(crate) fn restore(&mut self, earlier: &Self) {
        self.tick = earlier.tick;
        self.forced = earlier.forced;
        self.fighters.restore(&earlier.fighters);
        self.fallen = earlier.fallen;
        self.resources.clone_from(&earlier.resources);
        self.crowds.restore(&earlier.crowds);
        self.squads.clone_from(&earlier.squads);
        self.sides.restore(&earlier.sides);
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
    pub fn allies(&self, who: Who) -> impl Iterator<Item = Who> {
        self.neighbors(who, true).filter(move |&ally| ally != who)
    }

    /// A combatant's enemies, in the order listed.
    #[inline(always)]
    pub fn enemies(&self, who: Who) -> impl Iterator<Item = Who> {
        self.neighbors(who, false)
    }

    #[inline(always)]
    fn neighbors(&self, who: Who, of_its_side: bool) -> impl Iterator<Item = Who> {
        let (crowd, side) =
            (self.crowds.at(self[who].zone.index()), self.sides.at(self[who].side.index()));
        let squad = self.squad_of(&self[who]);
        crowd.sift(side, of_its_side, if of_its_side { squad.friends } else { squad.foes }.into())
    }

    /// Those of a combatant's side in its zone, itself included if it is in the fight.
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
        self.squad_of(&self[who]).chokepoint
    }

    pub(crate) fn occupants(&self, zone: ZoneId) -> Group {
        *self.crowds.at(zone.index())
    }

    /// Those of a side who are in the fight, in any zone.
    pub(crate) fn members(&self, side: SideId) -> Group {
        *self.sides.at(side.index())
    }

    pub(crate) fn sides_left(&self) -> usize {
        self.sides.iter().filter(|side| !side.is_empty()).count()
    }

    pub(crate) fn ally_count(&self, who: Who) -> i32 {
        i32::from(self.squad_of(&self[who]).friends) - 1
    }

    pub(crate) fn enemy_count(&self, who: Who) -> i32 {
        self.squad_of(&self[who]).foes.into()
    }

    pub(crate) fn has_enemy(&self, who: Who) -> bool {
        self.enemy_count(who) > 0
    }

    pub(crate) fn has_bodyguard(&self, who: Who) -> bool {
        let fighter = &self[who];
        self.squad_of(fighter).bodyguards > fighter.traits.bodyguard.into()
    }

    /// The cover that a combatant's allies give it, as the AI estimates it.
    pub(crate) fn cover(&self, fighter: &Fighter) -> i32 {
        i32::from(self.squad_of(fighter).cover) - fighter.cover_given()
    }

    pub(crate) fn answers(&self, who: Who, tag: TagId) -> bool {
        self.encounter[who].answers[tag.index()]
    }

    pub(crate) fn pool(&self, who: Who, pool: Pool) -> Option<i32> {
        match pool {
            Pool::Morale => Some(self[who].morale),
            Pool::Resource(resource) => self.resources[self.slot(who, resource)],
        }
    }

    /// The resources that a combatant has, with their amounts.
    pub(crate) fn holdings(&self, who: Who) -> impl Iterator<Item = (ResourceId, i32)> {
        let resources = (0..self.rules().resources.len()).map(ResourceId::at);
        resources.filter_map(move |id| Some((id, self.pool(who, Pool::Resource(id))?)))
    }

    /// Sets a resource within its cap, and returns what it now holds.
    pub(crate) fn set_resource(&mut self, who: Who, resource: ResourceId, amount: i32) -> i32 {
        let amount = amount.clamp(0, self.rules().resources[resource.index()].cap);
        let slot = self.slot(who, resource);
        self.resources[slot] = Some(amount);
        amount
    }

    #[inline(always)]
    pub(crate) fn set_state(&mut self, who: Who, state: State, on: bool) {
        let given = self[who].cover_given();
        self[who].states.set(state, on);
        // Of all the states, only FLEEING bears on a total.
        if state == State::Fleeing && self[who].is_fighting() {
            let (squad, change) = (usize::from(self[who].squad), self[who].cover_given() - given);
            self.squads[squad].cover += change as i16;
        }
    }

    pub(crate) fn set_hp(&mut self, who: Who, hp: i32) {
        let was_wounded = self[who].is_wounded();
        self[who].hp = hp;
        let (squad, change) = (
            usize::from(self[who].squad),
            i16::from(self[who].is_wounded()) - i16::from(was_wounded),
        );
        self.squads[squad].wounded += change;
    }

    pub(crate) fn has_wounded_ally(&self, who: Who) -> bool {
        self.squad_of(&self[who]).wounded > self[who].is_wounded().into()
    }

    /// Changes what the totals depend on: a combatant's zone, presence or traits.
    pub(crate) fn update(&mut self, who: Who, change: impl FnOnce(&mut Fighter)) {
        self.count(who, -1);
        change(&mut self[who]);
        self.count(who, 1);
    }

    /// Brings in those whom the encounter lists and the scene does not have yet.
    pub(crate) fn admit_newcomers(&mut self) {
        let encounter = self.encounter.clone();
        self.resources.resize(encounter.cast.len() * encounter.rules.resources.len(), None);
        for who in encounter.everyone().skip(self.fighters.len()) {
            self.fighters.push(encounter[who].start);
            for &(resource, amount) in &encounter[who].start_resources {
                self.set_resource(who, resource, amount);
            }
        }
        self.recount();
    }

    /// Works the totals out afresh, as is needed when the encounter itself has changed.
    pub(crate) fn recount(&mut self) {
        let encounter = self.encounter.clone();
        self.crowds = Table::filled(Group::default(), encounter.map.zones.len());
        self.sides = Table::filled(Group::default(), encounter.sides.len());
        let empty = |zone: &Zone| Squad {
            chokepoint: zone.chokepoint && encounter.rules.engagement,
            ..Squad::default()
        };
        self.squads = encounter
            .map
            .zones
            .iter()
            .flat_map(|zone| vec![empty(zone); self.sides.len()])
            .collect();
        encounter.everyone().for_each(|who| self.count(who, 1));
    }

    #[inline(always)]
    fn count(&mut self, who: Who, sign: i16) {
        let first = self.squad_index(self[who].zone, SideId::at(0));
        let fighter = self.fighters.at_mut(who.index());
        fighter.squad = (first + fighter.side.index()) as u16;
        if fighter.presence != Presence::Fighting {
            return;
        }
        for (side, squad) in self.squads[first..][..self.sides.len()].iter_mut().enumerate() {
            if side == fighter.side.index() {
                squad.friends += sign;
                squad.wounded += sign * i16::from(fighter.is_wounded());
                squad.bodyguards += sign * i16::from(fighter.traits.bodyguard);
                squad.cover += sign * fighter.cover_given() as i16;
            } else {
                squad.foes += sign;
            }
        }
        for group in
            [self.crowds.at_mut(fighter.zone.index()), self.sides.at_mut(fighter.side.index())]
        {
            if sign > 0 { group.insert(who) } else { group.remove(who) }
        }
    }

    pub(crate) fn squad(&self, zone: ZoneId, side: SideId) -> &Squad {
        &self.squads[self.squad_index(zone, side)]
    }

    fn squad_of(&self, fighter: &Fighter) -> &Squad {
        &self.squads[usize::from(fighter.squad)]
    }

    fn squad_index(&self, zone: ZoneId, side: SideId) -> usize {
        zone.index() * self.sides.len() + side.index()
    }

    fn slot(&self, who: Who, resource: ResourceId) -> usize {
        who.index() * self.rules().resources.len() + resource.index()
    }
}

/// Two scenes are equal when everyone and everything in them stands the same.
impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        (self.tick, self.forced, &self.fighters[..], &self.fallen, &self.resources)
            == (other.tick, other.forced, &other.fighters[..], &other.fallen, &other.resources)
    }
}

impl Index<Who> for Scene {
    type Output = Fighter;

    fn index(&self, who: Who) -> &Fighter {
        self.fighters.at(who.index())
    }
}

impl IndexMut<Who> for Scene {
    fn index_mut(&mut self, who: Who) -> &mut Fighter {
        self.fighters.at_mut(who.index())
    }
}
