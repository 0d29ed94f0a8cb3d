//! Finds the packs and replays that the picker offers.

use crate::engine::{EventKind, Outcome};
use crate::text::printable;
use etcetera::BaseStrategy;
use indexmap::IndexMap;
use serde::Deserialize;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// From each folder, the newest replays or fights. Each is opened, and the picker must come up at once.
const REPLAYS_LISTED: usize = 300;
/// Enough for the last line of a fight of 256.
const TAIL_BYTES: u64 = 64 << 10;

/// Where fights are saved as they go.
pub fn autosave_folder() -> PathBuf {
    let chosen =
        std::env::var_os("SHIELDWALL_STATE").filter(|chosen| !chosen.is_empty()).map(PathBuf::from);
    let usual = || {
        let home = etcetera::choose_base_strategy().ok()?;
        Some(home.state_dir().unwrap_or_else(|| home.data_dir()).join("shieldwall"))
    };
    chosen.or_else(usual).unwrap_or(".shieldwall".into()).join("fights")
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let fits = |path: &PathBuf| {
        path.extension()
            .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
    };
    let mut files: Vec<_> = paths
        .filter(|path| fits(path) && path.is_file())
        .map(|path| path.strip_prefix(".").map_or(path.clone(), Path::to_path_buf))
        .collect();
    files.sort();
    files
}

/// The YAML files in a folder and in its `packs`.
pub fn packs(folder: &Path) -> Vec<PathBuf> {
    [folder, &folder.join("packs")]
        .iter()
        .flat_map(|folder| files(folder, &["yaml", "yml"]))
        .collect()
}

#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub path: PathBuf,
    pub pack: String,
    pub encounter: String,
    pub seed: u64,
    pub outcome: Option<Outcome>,
    /// In a campaign, the position of the stage that it has reached.
    pub stage: Option<usize>,
    pub tick: u32,
    pub saved: SystemTime,
    /// How it parts from the earlier autosaves of its fight.
    pub branch: Option<String>,
}

impl ReplayFile {
    pub fn is_of_same_fight(&self, other: &Self) -> bool {
        fight_name(&self.path) == fight_name(&other.path)
    }

    /// Its outcome, or the stage or tick that it has reached.
    pub fn ending(&self) -> String {
        match (self.outcome, self.stage) {
            (Some(outcome), _) => outcome.to_string(),
            (None, Some(stage)) => format!("stage {}", stage + 1),
            (None, None) => format!("tick {}", self.tick),
        }
    }
}

/// The autosaves of one seed of one encounter.
#[derive(Clone, Debug)]
pub struct SavedFight {
    pub newest: ReplayFile,
    /// The newest first.
    files: Vec<(SystemTime, PathBuf)>,
}

impl SavedFight {
    pub fn branch_count(&self) -> usize {
        self.files.len()
    }

    pub fn branches(&self) -> Vec<ReplayFile> {
        self.files.iter().cloned().filter_map(|(saved, path)| read_ends(path, saved)).collect()
    }
}

/// What the names of one fight's autosaves have in common.
fn fight_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit_once('-').map_or(&*name, |(fight, _)| fight).into()
}

fn newest_first(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let dated = |path: PathBuf| Some((path.metadata().ok()?.modified().ok()?, path));
    let mut files: Vec<_> = files(folder, &["jsonl"]).into_iter().filter_map(dated).collect();
    files.sort_by_key(|&(saved, _)| Reverse(saved));
    files
}

/// The latest replays in a folder, the newest first.
pub fn replays(folder: &Path) -> Vec<ReplayFile> {
    let files = newest_first(folder).into_iter();
    files.filter_map(|(saved, path)| read_ends(path, saved)).take(REPLAYS_LISTED).collect()
}

/// The latest fights in the autosave folder, the newest first.
pub fn fights(folder: &Path) -> Vec<SavedFight> {
    let mut fights = IndexMap::<String, Vec<_>>::new();
    for (saved, path) in newest_first(folder) {
        fights.entry(fight_name(&path)).or_default().push((saved, path));
    }
    let listed = fights.into_values().filter_map(|files| {
        let newest = files.iter().find_map(|(saved, path)| read_ends(path.clone(), *saved))?;
        Some(SavedFight { newest, files })
    });
    listed.take(REPLAYS_LISTED).collect()
}

/// What the picker needs of a replay's first line.
#[derive(Deserialize)]
struct First {
    seed: u64,
    encounter: String,
    branch: Option<String>,
    pack: Named,
}

/// A pack, or one of its encounters or campaigns.
#[derive(Deserialize)]
struct Named {
    #[serde(default)]
    id: String,
    name: Option<String>,
    #[serde(default)]
    encounters: Vec<Named>,
    #[serde(default)]
    campaigns: Vec<Named>,
    #[serde(default)]
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Stage {
    fight: Option<String>,
}

/// What it needs of the last.
#[derive(Default, Deserialize)]
struct Last {
    r#type: String,
    stage: Option<usize>,
    tick: u32,
    outcome: Option<Outcome>,
}

fn last_whole_line(mut file: File) -> Option<Last> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL_BYTES))).ok()?;
    file.take(TAIL_BYTES).read_to_end(&mut tail).ok()?;
    // Without its zero bytes, the ASCII of UTF-16 reads as well as that of UTF-8.
    tail.retain(|&byte| byte != 0 && byte.is_ascii());
    let mut lines = tail.rsplit(|&byte| matches!(byte, b'\n' | b'\r'));
    Some(lines.find_map(|line| serde_json::from_slice(line).ok()).unwrap_or_default())
}

/// Reads only a replay's first line and its last whole one.
fn read_ends(path: PathBuf, saved: SystemTime) -> Option<ReplayFile> {
    let file = File::open(&path).ok()?;
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(&file);
    let header: First =
        serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter().next()?.ok()?;
    let last = last_whole_line(file)?;
    let mut listed = header.pack.encounters.into_iter().chain(header.pack.campaigns);
    let named = listed.find(|own| own.id == header.encounter);
    let stages = named.as_ref().map_or(&[][..], |named| &named.stages);
    let is_at_last_stage = last.stage.unwrap_or(0) >= stages.len();
    let ends_in_rest = stages.last().is_some_and(|stage| stage.fight.is_none());
    let outcome = match last.outcome {
        Some(Outcome::Victory) if !is_at_last_stage => None,
        None if is_at_last_stage && ends_in_rest => Some(Outcome::Victory),
        outcome => outcome,
    };
    let ends_tick = last.r#type == EventKind::TickEnd.to_string();
    Some(ReplayFile {
        path,
        pack: printable(&header.pack.name.unwrap_or_default()),
        encounter: printable(&named.and_then(|own| own.name).unwrap_or(header.encounter)),
        seed: header.seed,
        outcome,
        stage: last.stage.map(|stage| stage.saturating_sub(1)),
        tick: last.tick.saturating_add(ends_tick.into()).max(1),
        saved,
        branch: header.branch.as_deref().map(printable),
    })
}
