//! The picker: packs, fights to resume and replays.

mod preview;
mod view;

use super::click::Click;
use super::keymap::{Command, key, moved};
use super::reply::{AppEffect, Opener, Opening, Places, Reply, diagnostics};
use crate::pack::{BUILT_IN, Origin, Pack, PackError};
use crate::playtest::SavedFile;
use crate::playtest::folders::{self, ReplayFile, SavedFight};
use crate::replay::{Lineage, Reader, Setup};
use crate::text::count;

/// Older unfinished fights are listed among the replays.
const OFFERED_TO_RESUME: usize = 3;

enum Item {
    Pack(Lineage),
    Autosaved(SavedFight),
    Replay(ReplayFile),
}

impl Item {
    /// A replay, or a fight's newest autosave.
    fn file(&self) -> Option<&ReplayFile> {
        match self {
            Self::Autosaved(SavedFight { newest: file, .. }) | Self::Replay(file) => Some(file),
            Self::Pack(_) => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PickerPane {
    #[default]
    Items,
    /// A pack's campaigns and encounters, or a fight's branches.
    Encounters,
}

#[derive(Default)]
pub struct Picker {
    /// Each with the heading that it is listed under.
    items: Vec<(&'static str, Item)>,
    selected: usize,
    /// Only the selected pack is loaded, so that a folder of large ones opens at once.
    pack: Option<Result<Pack, PackError>>,
    /// Those of the selected fight, the newest first.
    branches: Vec<ReplayFile>,
    encounter: usize,
    focus: PickerPane,
    seed: Option<u64>,
    /// Whether the last key asked to delete the selection.
    is_deleting: bool,
    places: Option<Places>,
}

impl Picker {
    pub fn new(places: &Places) -> Self {
        let pack = |origin| Item::Pack(Lineage::new(origin));
        let autosaves = folders::fights(&places.autosaves).into_iter();
        let (unfinished, finished): (Vec<_>, Vec<_>) =
            autosaves.partition(|fight| fight.newest.outcome.is_none());
        let mut unfinished = unfinished.into_iter().map(Item::Autosaved);
        let mut items: Vec<_> =
            unfinished.by_ref().take(OFFERED_TO_RESUME).map(|item| ("Resume", item)).collect();

        // Other programs' YAML files have no business here.
        let files = folders::packs(&places.work).into_iter().map(Origin::File);
        let own = files.filter(|origin| {
            origin.text().map_or(true, |text| {
                ["entities", "encounters", "campaigns"].iter().any(|key| text.contains(key))
            })
        });
        items.extend(own.map(|origin| ("Your packs", pack(origin))));
        let built_in = BUILT_IN.iter().map(|&(name, _)| Origin::BuiltIn(name.into()));
        items.extend(built_in.map(|origin| ("Built-in packs", pack(origin))));

        let saved = [places.work.clone(), places.work.join("replays")]
            .into_iter()
            .flat_map(|folder| folders::replays(&folder));
        items.extend(saved.map(|replay| ("Saved replays", Item::Replay(replay))));
        let recent = finished.into_iter().map(Item::Autosaved).chain(unfinished);
        items.extend(recent.map(|item| ("Recent fights", item)));
        Self { places: Some(places.clone()), ..Self::of(items) }
    }

    pub fn of_one(lineage: Lineage, seed: Option<u64>) -> Self {
        Self {
            focus: PickerPane::Encounters,
            seed,
            ..Self::of(vec![("Pack", Item::Pack(lineage))])
        }
    }

    fn of(items: Vec<(&'static str, Item)>) -> Self {
        let mut picker = Self { items, ..Self::default() };
        picker.select(0);
        picker
    }

    fn item(&self) -> &Item {
        &self.items[self.selected].1
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.encounter) = (index, 0);
        (self.pack, self.branches) = match &self.items[index].1 {
            Item::Pack(lineage) => (Some(lineage.origin.load()), Vec::new()),
            Item::Autosaved(fight) => (None, fight.branches()),
            Item::Replay(_) => (None, Vec::new()),
        };
    }

    /// Reads the selected pack again.
    pub fn refresh(&mut self) {
        self.select(self.selected);
        self.focus = PickerPane::Items;
    }

    fn encounters(&self) -> usize {
        self.pack.iter().flatten().flat_map(Pack::listings).count() + self.branches.len()
    }

    pub fn run(&mut self, command: Command) -> Option<Reply> {
        use Command::*;
        let was_deleting = std::mem::take(&mut self.is_deleting);
        match (self.focus, command, command.rows()) {
            (PickerPane::Items, _, Some(rows)) => {
                self.select(moved(self.selected, rows, self.items.len()))
            }
            (PickerPane::Encounters, _, Some(rows)) => {
                self.encounter = moved(self.encounter, rows, self.encounters())
            }
            (PickerPane::Items, Right | NextPanel | PreviousPanel, _) if self.encounters() > 0 => {
                self.focus = PickerPane::Encounters
            }
            (PickerPane::Items, Confirm, _) if self.pack.is_some() && self.encounters() > 1 => {
                self.focus = PickerPane::Encounters
            }
            (PickerPane::Encounters, Left | Back | NextPanel | PreviousPanel, _) => {
                self.focus = PickerPane::Items
            }
            (PickerPane::Items, Back, _) => return Some(Reply::Leave),
            (_, OpenPack, _) => {
                return match self.item() {
                    Item::Pack(Lineage { origin: Origin::File(path), .. }) => Some(Reply::Do(
                        AppEffect::edit(path, self.pack.as_ref().map_or(&[], diagnostics)),
                    )),
                    _ => Reply::info(
                        "This has no pack file. Open it first, and the same key makes one",
                    ),
                };
            }
            // Another sandbox may have moved the fight to a new file.
            (_, Confirm, _) if self.file().is_some_and(|file| !file.path.exists()) => {
                self.list_again();
                return Reply::info("That file has gone. This is the list as it is now");
            }
            (_, Confirm, _) => return Some(Reply::Start(self.opener())),
            (_, Delete, _) => return self.delete(was_deleting),
            _ => {}
        }
        None
    }

    /// The branch that Enter opens.
    fn branch(&self) -> Option<&ReplayFile> {
        self.branches.get(if self.focus == PickerPane::Items { 0 } else { self.encounter })
    }

    /// The file that Enter opens, unless a pack is selected.
    fn file(&self) -> Option<&ReplayFile> {
        self.branch().or(self.item().file())
    }

    fn opener(&self) -> Opener {
        let (fight, is_autosave) = match self.item() {
            Item::Autosaved(fight) => (self.branch().unwrap_or(&fight.newest), true),
            Item::Replay(fight) => (fight, false),
            Item::Pack(lineage) => {
                let (lineage, row) = (lineage.clone(), self.encounter);
                let seed = self.seed.unwrap_or_else(Setup::random_seed);
                return Box::new(move |_| {
                    // It is read again, in case it was mended while the picker was open.
                    let pack = lineage.origin.load()?;
                    let id = pack.listings().nth(row).map(|listing| listing.id);
                    Ok(Opening::Play(Setup::adjusted(&pack, id, &lineage.settings, seed)?, lineage))
                });
            }
        };
        let (path, resumes) = (fight.path.clone(), is_autosave && fight.outcome.is_none());
        Box::new(move |stop| {
            let (file, reader) = (SavedFile::at(path.clone())?, Reader::open(&path)?);
            let file = reader.is_current().then_some(file);
            let replay = reader.load_unless(stop);
            Ok(if resumes { Opening::Resume(replay, file) } else { Opening::Replay(replay) })
        })
    }

    /// Deletes the selected branch or, in the first column, the whole fight. It asks first.
    fn delete(&mut self, is_sure: bool) -> Option<Reply> {
        let chosen = match self.focus {
            PickerPane::Items => &self.branches[..],
            PickerPane::Encounters => self.branch().map(std::slice::from_ref).unwrap_or_default(),
        };
        let Some(first) = chosen.first() else {
            return Reply::info("Only autosaves can be deleted here");
        };
        let what = format!(
            "{} of {} #{}",
            count(chosen.len() as u64, "autosave"),
            first.encounter,
            first.seed
        );
        if !is_sure {
            self.is_deleting = true;
            return Reply::error(format!("Press {} again to delete {what}", key(Command::Delete)));
        }
        let result = chosen.iter().try_for_each(|branch| std::fs::remove_file(&branch.path));
        self.list_again();
        match result {
            Ok(()) => Reply::info(format!("Deleted {what}")),
            Err(error) => Reply::error(format!("Cannot delete {what}: {error}")),
        }
    }

    /// Lists the folders again, and stays with what is left of the selected fight.
    fn list_again(&mut self) {
        let Some(places) = &self.places else { return };
        let mut fresh = Self::new(places);
        let is_same_fight = |(_, item): &(_, Item)| match item {
            Item::Autosaved(fight) => {
                self.branches.iter().any(|own| own.is_of_same_fight(&fight.newest))
            }
            Item::Pack(_) | Item::Replay(_) => false,
        };
        let same = fresh.items.iter().position(is_same_fight);
        fresh.select(same.unwrap_or(self.selected.min(fresh.items.len() - 1)));
        if same.is_some() {
            fresh.focus = self.focus;
            fresh.encounter = self.encounter.min(fresh.branches.len().saturating_sub(1));
        }
        *self = fresh;
    }

    /// Selects a row, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        self.is_deleting = false;
        let before = (self.focus, self.selected, self.encounter);
        match click {
            Click::Item(row) if row < self.items.len() => {
                self.focus = PickerPane::Items;
                self.select(row);
            }
            Click::Encounter(row) if row < self.encounters() => {
                (self.focus, self.encounter) = (PickerPane::Encounters, row)
            }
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
                            .listings()
                            .any(|listing| is_match(listing.name) || is_match(listing.id))
                };
                is_match(&lineage.origin.label()) || lineage.origin.load().is_ok_and(names)
            }
            Item::Autosaved(SavedFight { newest: fight, .. }) | Item::Replay(fight) => is_match(
                &format!("{} {} {} {}", fight.pack, fight.encounter, fight.seed, fight.ending()),
            ),
        };
        let found = (1..=self.items.len())
            .map(|ahead| (self.selected + ahead) % self.items.len())
            .find(matches);
        (self.focus, self.is_deleting) = (PickerPane::Items, false);
        found.map(|index| self.select(index)).is_some()
    }
}
