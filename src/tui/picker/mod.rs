//! The picker: packs, fights to resume and replays.

mod view;

use super::canvas::Click;
use super::keymap::{Command, moved};
use super::overlay::Overlay;
use super::reply::{Effect, Opening, Places, Reply};
use crate::pack::{BUILT_IN, Origin, Pack, PackError};
use crate::playtest::shelf::{self, Shelved};
use crate::replay::{Lineage, Reader, Setup};

/// Older unfinished fights are listed among the replays.
const OFFERED_TO_RESUME: usize = 3;

enum Item {
    Pack(Lineage),
    Resume(Shelved),
    Replay(Shelved),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Items,
    Encounters,
}

pub struct Picker {
    /// Each with the heading that it is listed under.
    items: Vec<(&'static str, Item)>,
    selected: usize,
    /// Only the selected pack is loaded, so that a folder of large ones opens at once.
    pack: Option<Result<Pack, PackError>>,
    encounter: usize,
    focus: Column,
    seed: Option<u64>,
}

impl Picker {
    pub fn new(places: &Places) -> Self {
        let pack = |origin| Item::Pack(Lineage { origin, settings: Vec::new() });
        let autosaves = shelf::replays(&places.autosaves).into_iter();
        let (unfinished, finished): (Vec<_>, Vec<_>) =
            autosaves.partition(|fight| fight.outcome.is_none());
        let mut unfinished = unfinished.into_iter().map(Item::Resume);
        let mut items: Vec<_> =
            unfinished.by_ref().take(OFFERED_TO_RESUME).map(|item| ("Resume", item)).collect();

        // Other programs' YAML files have no business here.
        let files = shelf::packs(&places.work).into_iter().map(Origin::File);
        let own = files.filter(|origin| {
            origin
                .text()
                .map_or(true, |text| text.contains("entities") || text.contains("encounters"))
        });
        items.extend(own.map(|origin| ("Your packs", pack(origin))));
        items.extend(
            BUILT_IN
                .iter()
                .map(|&(name, _)| ("Built-in packs", pack(Origin::BuiltIn(name.into())))),
        );

        let saved = [places.work.clone(), places.work.join("replays")]
            .into_iter()
            .flat_map(|folder| shelf::replays(&folder));
        items.extend(saved.map(|replay| ("Saved replays", Item::Replay(replay))));
        items.extend(
            finished
                .into_iter()
                .map(Item::Replay)
                .chain(unfinished)
                .map(|item| ("Recent fights", item)),
        );
        Self::of(items, Column::Items, None)
    }

    pub fn of_one(lineage: Lineage, seed: Option<u64>) -> Self {
        Self::of(vec![("Pack", Item::Pack(lineage))], Column::Encounters, seed)
    }

    fn of(items: Vec<(&'static str, Item)>, focus: Column, seed: Option<u64>) -> Self {
        let mut picker = Self { items, selected: 0, pack: None, encounter: 0, focus, seed };
        picker.select(0);
        picker
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.encounter) = (index, 0);
        self.pack = match &self.items[index].1 {
            Item::Pack(lineage) => Some(lineage.origin.load()),
            Item::Resume(_) | Item::Replay(_) => None,
        };
    }

    /// Reads the selected pack again.
    pub fn refresh(&mut self) {
        self.select(self.selected);
        self.focus = Column::Items;
    }

    fn encounters(&self) -> usize {
        self.pack.iter().flatten().flat_map(Pack::encounters).count()
    }

    pub fn run(&mut self, command: Command) -> Option<Reply> {
        use Command::*;
        match (self.focus, command, command.rows()) {
            (Column::Items, _, Some(rows)) => {
                self.select(moved(self.selected, rows, self.items.len()))
            }
            (Column::Encounters, _, Some(rows)) => {
                self.encounter = moved(self.encounter, rows, self.encounters())
            }
            (Column::Items, Right | NextPanel | PreviousPanel, _) if self.encounters() > 0 => {
                self.focus = Column::Encounters
            }
            (Column::Items, Confirm, _) if self.encounters() > 1 => self.focus = Column::Encounters,
            (Column::Encounters, Left | Back | NextPanel | PreviousPanel, _) => {
                self.focus = Column::Items
            }
            (Column::Items, Back, _) => return Some(Reply::Leave),
            (_, OpenPack, _) => {
                return match &self.items[self.selected].1 {
                    Item::Pack(Lineage { origin: Origin::File(path), .. }) => {
                        Some(Reply::Do(Effect::Edit(path.clone())))
                    }
                    _ => Reply::info(
                        "This has no pack file. Open it first, and the same key makes one",
                    ),
                };
            }
            (_, Confirm, _) => {
                return match self.choice() {
                    Ok(choice) => Some(Reply::Start(choice.into())),
                    Err(error) => Reply::open(Overlay::report("This cannot be opened", error)),
                };
            }
            _ => {}
        }
        None
    }

    fn choice(&self) -> anyhow::Result<Opening> {
        Ok(match &self.items[self.selected].1 {
            Item::Resume(fight) => {
                Opening::Resume(Reader::open(&fight.path)?.load(), fight.path.clone())
            }
            Item::Replay(fight) => Opening::Replay(Reader::open(&fight.path)?.load()),
            Item::Pack(lineage) => {
                // It is read again, in case it was mended while the picker was open.
                let pack = lineage.origin.load()?;
                let id = pack.encounters().nth(self.encounter).map(|listing| listing.id);
                let seed = self.seed.unwrap_or_else(Setup::random_seed);
                Opening::Play(Setup::adjusted(&pack, id, &lineage.settings, seed)?, lineage.clone())
            }
        })
    }

    /// Selects a row, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        let before = (self.focus, self.selected, self.encounter);
        match click {
            Click::Row(0, row) if row < self.items.len() => {
                self.focus = Column::Items;
                self.select(row);
            }
            Click::Row(_, row) => (self.focus, self.encounter) = (Column::Encounters, row),
            _ => return false,
        }
        before == (self.focus, self.selected, self.encounter)
    }

    pub fn search(&mut self, is_match: impl Fn(&str) -> bool) -> bool {
        let matches = |&index: &usize| match &self.items[index].1 {
            Item::Pack(lineage) => {
                let names = |pack: Pack| {
                    is_match(pack.name())
                        || pack
                            .encounters()
                            .any(|listing| is_match(listing.name) || is_match(listing.id))
                };
                is_match(&lineage.origin.label()) || lineage.origin.load().is_ok_and(names)
            }
            Item::Resume(fight) | Item::Replay(fight) => is_match(&format!(
                "{} {} {} {}",
                fight.pack,
                fight.encounter,
                fight.seed,
                fight.ending()
            )),
        };
        let found = (1..=self.items.len())
            .map(|ahead| (self.selected + ahead) % self.items.len())
            .find(matches);
        self.focus = Column::Items;
        found.map(|index| self.select(index)).is_some()
    }
}
