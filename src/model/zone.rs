//! Zones and the ways between them.

use super::{HolderId, ZoneId};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use strum::{Display, EnumString, VariantArray};

/// The zone tags that the rules know.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ZoneTag {
    Chokepoint,
    AmbushEntry,
}

#[derive(Clone, Debug, Default)]
pub struct Zone {
    pub id: String,
    pub name: String,
    pub chokepoint: bool,
    pub ambush_entry: bool,
    /// The tags that only labels ask about, in lower case.
    pub other_tags: Vec<String>,
    pub holder: Option<HolderId>,
    /// In the order that the encounter lists its zones.
    pub neighbors: Vec<ZoneId>,
}

impl Zone {
    pub fn has(&self, tag: ZoneTag) -> bool {
        match tag {
            ZoneTag::Chokepoint => self.chokepoint,
            ZoneTag::AmbushEntry => self.ambush_entry,
        }
    }

    pub fn set(&mut self, tag: ZoneTag, on: bool) {
        match tag {
            ZoneTag::Chokepoint => self.chokepoint = on,
            ZoneTag::AmbushEntry => self.ambush_entry = on,
        }
    }

    pub fn tags(&self) -> impl Iterator<Item = ZoneTag> {
        ZoneTag::VARIANTS.iter().copied().filter(|&tag| self.has(tag))
    }
}

/// A zone that can be reached, and the neighbour through which the shortest way leads.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub to: ZoneId,
    pub first_step: ZoneId,
}

#[derive(Clone, Debug)]
pub struct Map {
    pub zones: Vec<Zone>,
    routes: Vec<OnceLock<Vec<Route>>>,
}

impl Map {
    pub fn new(zones: Vec<Zone>) -> Self {
        Self { routes: vec![OnceLock::new(); zones.len()], zones }
    }

    pub fn ids(&self) -> impl Iterator<Item = ZoneId> + use<> {
        (0..self.zones.len()).map(ZoneId::at)
    }

    pub fn find(&self, id: &str) -> Option<ZoneId> {
        self.ids().find(|&zone| self[zone].id == id)
    }

    /// Every other zone that can be reached, nearest first.
    pub fn routes(&self, from: ZoneId) -> &[Route] {
        self.routes[from.index()].get_or_init(|| self.search(from))
    }

    fn search(&self, from: ZoneId) -> Vec<Route> {
        let mut seen = vec![false; self.zones.len()];
        seen[from.index()] = true;
        let mut routes = Vec::new();
        let mut reach = |routes: &mut Vec<Route>, from: ZoneId, first_step: Option<ZoneId>| {
            for &to in &self[from].neighbors {
                if !std::mem::replace(&mut seen[to.index()], true) {
                    routes.push(Route { to, first_step: first_step.unwrap_or(to) });
                }
            }
        };
        reach(&mut routes, from, None);
        let mut next = 0;
        while let Some(&Route { to, first_step }) = routes.get(next) {
            reach(&mut routes, to, Some(first_step));
            next += 1;
        }
        routes
    }
}

impl std::ops::Index<ZoneId> for Map {
    type Output = Zone;

    fn index(&self, zone: ZoneId) -> &Zone {
        &self.zones[zone.index()]
    }
}
