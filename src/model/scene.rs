//! Who stands where and in what shape, with the running totals that spare the rules a scan.

use super::{
    Encounter, Fighter, Group, Pool, Presence, ResourceId, Rules, SideId, State, TagId, Who, Zone,
    ZoneId,
};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Those of one side in one zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Squad {
    count: i16,
    bodyguards: i16,
    cover: i32,
}

/// Everyone in one zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Crowd {
    members: Group,
    count: i16,
}

/// The whole fight at one moment, as formulas see it. Index it with a [`Who`] for a [`Fighter`].
///
/// "Ally" and "enemy" mean one who is in the fight and in the same zone.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) encounter: Arc<Encounter>,
    pub(crate) tick: u32,
    pub(crate) fighters: Vec<Fighter>,
    /// The sides of those defeated in this tick.
    pub(crate) fallen: Vec<SideId>,
    /// The spends, by position, paid for the action being resolved.
    pub(crate) paid: Vec<usize>,
    /// Whether an edit has decided the next roll.
    pub(crate) forced: Option<bool>,
    /// A row of every resource for each combatant.
    resources: Vec<Option<i32>>,
    crowds: Vec<Crowd>,
    /// A row of every side for each zone.
    squads: Vec<Squad>,
    sides: Vec<Group>,
}

impl Scene {
    pub(crate) fn new(encounter: Arc<Encounter>) -> Self {
        let mut scene = Self {
            encounter,
            tick: 1,
            fighters: Vec::new(),
            fallen: Vec::new(),
            paid: Vec::new(),
            forced: None,
            resources: Vec::new(),
            crowds: Vec::new(),
            squads: Vec::new(),
            sides: Vec::new(),
        };
        scene.admit_newcomers();
        scene
    }

    /// Becomes a copy of an earlier moment of the same encounter, without allocating.
    pub(crate) fn restore(&mut self, earlier: &Self) {
        self.tick = earlier.tick;
        self.forced = earlier.forced;
        self.fighters.clone_from(&earlier.fighters);
        self.fallen.clone_from(&earlier.fallen);
        self.resources.clone_from(&earlier.resources);
        self.crowds.clone_from(&earlier.crowds);
        self.squads.clone_from(&earlier.squads);
        self.sides.clone_from(&earlier.sides);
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
    #[inline]
    pub fn allies(&self, who: Who) -> impl Iterator<Item = Who> + use<> {
        let fighter = &self[who];
        let mut allies = self.occupants(fighter.zone).within(self.members(fighter.side));
        allies.remove(who);
        allies.iter()
    }

    /// A combatant's enemies, in the order listed.
    #[inline]
    pub fn enemies(&self, who: Who) -> impl Iterator<Item = Who> + use<> {
        let fighter = &self[who];
        self.occupants(fighter.zone).outside(self.members(fighter.side)).iter()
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

    pub(crate) fn is_chokepoint(&self, zone: ZoneId) -> bool {
        self.zone(zone).chokepoint && self.rules().engagement
    }

    pub(crate) fn occupants(&self, zone: ZoneId) -> Group {
        self.crowds[zone.index()].members
    }

    /// Those of a side who are in the fight, in any zone.
    pub(crate) fn members(&self, side: SideId) -> Group {
        self.sides[side.index()]
    }

    pub(crate) fn sides_left(&self) -> usize {
        self.sides.iter().filter(|side| !side.is_empty()).count()
    }

    pub(crate) fn friends_in(&self, zone: ZoneId, side: SideId) -> i32 {
        self.squad(zone, side).count.into()
    }

    pub(crate) fn foes_in(&self, zone: ZoneId, side: SideId) -> i32 {
        i32::from(self.crowds[zone.index()].count) - self.friends_in(zone, side)
    }

    pub(crate) fn ally_count(&self, who: Who) -> i32 {
        self.friends_in(self[who].zone, self[who].side) - 1
    }

    pub(crate) fn enemy_count(&self, who: Who) -> i32 {
        self.foes_in(self[who].zone, self[who].side)
    }

    pub(crate) fn has_enemy(&self, who: Who) -> bool {
        self.enemy_count(who) > 0
    }

    pub(crate) fn has_bodyguard(&self, who: Who) -> bool {
        let fighter = &self[who];
        self.squad(fighter.zone, fighter.side).bodyguards > fighter.traits.bodyguard.into()
    }

    /// The cover that a combatant's allies give it, as the AI estimates it.
    pub(crate) fn cover(&self, fighter: &Fighter) -> i32 {
        self.squad(fighter.zone, fighter.side).cover - fighter.cover_given()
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

    #[inline]
    pub(crate) fn set_state(&mut self, who: Who, state: State, on: bool) {
        // Of all the states, only FLEEING bears on a total.
        if state == State::Fleeing {
            self.update(who, |fighter| fighter.states.set(state, on));
        } else {
            self[who].states.set(state, on);
        }
    }

    /// Changes what the totals depend on: a combatant's zone, presence, traits or FLEEING.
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
        self.crowds = vec![Crowd::default(); encounter.map.zones.len()];
        self.sides = vec![Group::default(); encounter.sides.len()];
        self.squads = vec![Squad::default(); self.crowds.len() * self.sides.len()];
        encounter.everyone().for_each(|who| self.count(who, 1));
    }

    fn count(&mut self, who: Who, sign: i16) {
        let fighter = &self.fighters[who.index()];
        if fighter.presence != Presence::Fighting {
            return;
        }
        let squad = self.squad_index(fighter.zone, fighter.side);
        let squad = &mut self.squads[squad];
        squad.count += sign;
        squad.bodyguards += sign * i16::from(fighter.traits.bodyguard);
        squad.cover += i32::from(sign) * fighter.cover_given();
        let crowd = &mut self.crowds[fighter.zone.index()];
        crowd.count += sign;
        for group in [&mut crowd.members, &mut self.sides[fighter.side.index()]] {
            if sign > 0 { group.insert(who) } else { group.remove(who) }
        }
    }

    fn squad(&self, zone: ZoneId, side: SideId) -> &Squad {
        &self.squads[self.squad_index(zone, side)]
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
        (self.tick, self.forced, &self.fighters, &self.fallen, &self.resources)
            == (other.tick, other.forced, &other.fighters, &other.fallen, &other.resources)
    }
}

impl Index<Who> for Scene {
    type Output = Fighter;

    fn index(&self, who: Who) -> &Fighter {
        &self.fighters[who.index()]
    }
}

impl IndexMut<Who> for Scene {
    fn index_mut(&mut self, who: Who) -> &mut Fighter {
        &mut self.fighters[who.index()]
    }
}
