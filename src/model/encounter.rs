//! A validated encounter: who takes part, where, and in what shape they start.

use super::tags::Traits;
use super::{
    Arrival, ById, Controls, Due, ExtraId, Fighter, Group, HolderId, Map, Objective, Player,
    Policy, Presence, ResourceId, Rules, SideId, States, Stats, StatusId, Who, ZoneId,
};
use crate::expr::Expr;
use std::sync::Arc;

/// An entity with its defaults and its `extends` filled in.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub entity: String,
    pub name: Arc<str>,
    pub side: Arc<str>,
    pub tags: Arc<[String]>,
    pub max_hp: i32,
    pub morale: i32,
    pub stats: Stats,
    pub resources: Vec<(ResourceId, i32)>,
    /// Its own values of extra stats. The others have the pack's defaults.
    pub extra: Vec<(ExtraId, i32)>,
    pub holder: Option<HolderId>,
    /// The statuses that it starts with.
    pub statuses: Vec<StatusId>,
    /// How it plays when nobody controls it.
    pub policy: Policy,
}

impl Sheet {
    pub fn is_player(&self) -> bool {
        self.tags.iter().any(|tag| tag == super::tags::PLAYER)
    }
}

#[derive(Clone, Debug)]
pub struct Combatant {
    pub id: String,
    pub name: String,
    pub entity: String,
    pub copy: u32,
    pub tags: Arc<[String]>,
    /// For each of the rules' asked tags, whether it has that tag.
    pub answers: Vec<bool>,
    /// Whether the AI stays put while it has no enemy.
    pub hold: bool,
    pub start: Fighter,
    pub start_resources: Vec<(ResourceId, i32)>,
    pub start_extra: Vec<(ExtraId, i32)>,
    pub start_statuses: Vec<StatusId>,
    pub holder: Option<HolderId>,
    /// Whether it waits for a `summon`.
    pub is_summoned: bool,
    pub policy: Policy,
}

impl Combatant {
    /// What it starts with of a resource, if it has that.
    pub fn start_amount(&self, resource: ResourceId) -> Option<i32> {
        self.start_resources.iter().find(|&&(own, _)| own == resource).map(|&(_, amount)| amount)
    }

    /// Gives it these tags, and returns the traits that follow from them.
    pub fn retag(&mut self, tags: Arc<[String]>, rules: &Rules) -> Traits {
        self.answers = rules.asked_tags.iter().map(|asked| tags.contains(asked)).collect();
        self.tags = tags;
        Traits::of(&self.tags, rules)
    }
}

/// An encounter that is ready to be fought, from [`Pack::encounter`](crate::Pack::encounter).
#[derive(Clone, Debug)]
pub struct Encounter {
    /// Its id in the pack.
    pub id: String,
    /// Its name for people.
    pub name: String,
    pub(crate) description: String,
    pub(crate) tick_limit: u32,
    pub(crate) rules: Rules,
    pub(crate) map: Map,
    pub(crate) sides: Vec<Arc<str>>,
    pub(crate) cast: Vec<Combatant>,
    pub(crate) player: Option<Who>,
    /// The side whose victory is counted. It need not have anyone left in it.
    pub(crate) party: SideId,
    /// Who stands in for the user, unless a command says otherwise.
    pub played_by: Player,
    /// If there are any, they replace "nobody but the party is left".
    pub(crate) victory: Vec<Objective>,
    pub(crate) defeat: Vec<Objective>,
    /// Whether the party carries its resources on to another fight.
    pub(crate) saves_resources: bool,
    pub(crate) estimates: super::Estimates,
    pub(crate) arrivals: Vec<Arrival>,
    /// The moment at which its fight is taken up, if not at the beginning.
    pub(crate) resume: Option<Arc<super::Resume>>,
}

impl Encounter {
    /// Every combatant, in the order listed.
    pub fn everyone(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        (0..self.cast.len()).map(Who::at)
    }

    /// The combatant with this id, such as `deckhand-2`.
    pub fn find(&self, id: &str) -> Option<Who> {
        self.cast.iter().position(|combatant| combatant.id == id).map(Who::at)
    }

    /// The player or, with none, the first of the party.
    pub fn hero(&self) -> Who {
        let first = || {
            self.everyone()
                .find(|&who| self[who].start.side == self.party && !self[who].is_summoned)
        };
        self.player.or_else(first).unwrap_or_default()
    }

    /// Whether the keyboard, or a policy in its place, plays this combatant.
    #[inline]
    pub(crate) fn is_controlled(&self, who: Who, controls: Controls) -> bool {
        !self[who].is_summoned
            && self[who].start.side == self.party
            && (controls == Controls::Party || who == self.hero())
    }

    pub(crate) fn controlled(&self, controls: Controls) -> Group {
        self.everyone().filter(|&who| self.is_controlled(who, controls)).collect()
    }

    pub(crate) fn has_objectives(&self) -> bool {
        !self.victory.is_empty() || !self.defeat.is_empty()
    }

    /// Whether its objectives and arrivals read only the tick, and who is in the fight and where.
    pub(crate) fn reads_only_presence(&self) -> bool {
        let objectives = self.victory.iter().chain(&self.defeat).map(|own| &own.condition);
        let arrivals = self.arrivals.iter().filter_map(|arrival| match &arrival.due {
            Due::When(condition) => Some(condition),
            Due::Tick(_) => None,
        });
        objectives.chain(arrivals).all(Expr::reads_only_presence)
    }

    /// An objective by its position among those for victory and then those for defeat.
    pub(crate) fn objective(&self, id: super::ObjectiveId) -> Option<&Objective> {
        self.victory.iter().chain(&self.defeat).nth(id.index())
    }

    /// Forbids a kind of action to those whom the keyboard would play.
    pub(crate) fn ban(&mut self, choice: super::Choice, controls: Controls) {
        let (controlled, mut content) = (self.controlled(controls), (*self.rules.content).clone());
        for who in controlled.iter() {
            let own = &mut self.cast[who.index()];
            let mut holder =
                own.holder.map_or_else(Default::default, |holder| content[holder].clone());
            match choice {
                super::Choice::Plain(verb) => holder.forbids.verbs.push(verb),
                super::Choice::Ability(ability) => holder.forbids.abilities.push(ability),
            }
            own.holder = Some(HolderId::at(content.holders.len()));
            content.holders.push(holder);
        }
        (self.rules.content, self.estimates) = (content.indexed().into(), Default::default());
    }

    pub(crate) fn party(&self) -> SideId {
        self.party
    }

    /// Adds a copy of an entity, unhurt and without states. A lone copy has no number in its id.
    pub(crate) fn enlist(
        &mut self,
        sheet: &Sheet,
        zone: ZoneId,
        number: Option<u32>,
    ) -> &mut Combatant {
        let who = Who::at(self.cast.len());
        let side = self.sides.iter().position(|side| *side == sheet.side).unwrap_or_else(|| {
            self.sides.push(sheet.side.clone());
            self.sides.len() - 1
        });
        let copy = number.unwrap_or(1);
        let traits = Traits::of(&sheet.tags, &self.rules);
        let mut combatant = Combatant {
            id: numbered(&sheet.entity, '-', number),
            name: numbered(&sheet.name, ' ', number),
            entity: sheet.entity.clone(),
            copy,
            tags: Arc::default(),
            answers: Vec::new(),
            hold: false,
            start: Fighter {
                hp: sheet.max_hp,
                max_hp: sheet.max_hp,
                morale: sheet.morale,
                stats: sheet.stats,
                zone,
                side: SideId::at(side),
                company: Default::default(),
                place: Fighter::NO_PLACE,
                presence: Presence::Fighting,
                states: States::default(),
                ends: Default::default(),
                memory: Default::default(),
                traits,
                is_cooling: false,
                hooks: Default::default(),
                makeup: 0,
                controls: None,
                policy: sheet.policy,
                identity: identity(&sheet.entity, copy),
            },
            start_resources: sheet.resources.clone(),
            start_extra: sheet.extra.clone(),
            policy: sheet.policy,
            start_statuses: sheet.statuses.clone(),
            holder: sheet.holder,
            is_summoned: false,
        };
        combatant.retag(sheet.tags.clone(), &self.rules);
        if traits.player {
            self.player = Some(who);
        }
        self.cast.push(combatant);
        &mut self.cast[who.index()]
    }
}

impl std::ops::Index<Who> for Encounter {
    type Output = Combatant;

    fn index(&self, who: Who) -> &Combatant {
        self.cast.at(who)
    }
}

fn numbered(text: &str, separator: char, number: Option<u32>) -> String {
    number.map_or_else(|| text.to_owned(), |number| format!("{text}{separator}{number}"))
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn identity(entity: &str, copy: u32) -> u64 {
    let bytes = entity.bytes().chain(copy.to_le_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
