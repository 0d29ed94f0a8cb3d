//! Tells the interface when a file may have changed.

use crate::tui::Message;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// An editor saves in several steps. The file is read once it has been still for this long.
const SETTLING: Duration = Duration::from_millis(30);
/// Links can go round in a circle.
const MOST_LINKS: usize = 16;

enum Signal {
    Touched,
    Ended,
}

/// Watches some files, given by their absolute paths, until it is dropped.
pub struct FileWatch(Sender<Signal>);

impl FileWatch {
    pub fn start(paths: Vec<PathBuf>, outbox: Sender<Message>) -> notify::Result<Self> {
        let (signal, signals) = mpsc::channel();
        let own = signal.clone();
        let mut watcher = Some(watch(&paths, &own)?);
        std::thread::spawn(move || {
            while let Ok(Signal::Touched) = signals.recv() {
                while let Ok(next) = signals.recv_timeout(SETTLING) {
                    let Signal::Touched = next else { return };
                }
                // Folders and links may have come or gone, and a watch dies with its folder.
                watcher = watch(&paths, &own).ok().or(watcher);
                _ = outbox.send(Message::FolderChanged);
            }
        });
        Ok(Self(signal))
    }
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        _ = self.0.send(Signal::Ended);
    }
}

/// Watches folders, as a watch on the file itself dies when an editor saves by renaming.
fn watch(paths: &[PathBuf], signal: &Sender<Signal>) -> notify::Result<RecommendedWatcher> {
    let all_names = || paths.iter().flat_map(|path| names_of(path)).collect::<Vec<_>>();
    let (names, touch) = (all_names(), signal.clone());
    let watched = folders(&names);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let leads_here = |path: &PathBuf| names.iter().any(|name| name.starts_with(path));
        // Reading the file is an event too, and must not set off another reading.
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(leads_here)) {
            _ = touch.send(Signal::Touched);
        }
    })?;
    let result =
        watched.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive));
    if watched != folders(&all_names()) {
        // They changed meanwhile, so this must be done again.
        _ = signal.send(Signal::Touched);
    }
    result.map(|()| watcher)
}

/// A path, and what it becomes as each link in it is followed.
fn names_of(path: &Path) -> Vec<PathBuf> {
    let follow = |path: &PathBuf| {
        let link = path.ancestors().filter(|part| part.is_symlink()).last()?;
        let target = link.parent()?.join(link.read_link().ok()?);
        Some(target.components().chain(path.strip_prefix(link).ok()?.components()).collect())
    };
    let names = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    names.chain(path.canonicalize()).collect()
}

/// For each name, the nearest folder that exists, and the folder of each link on the way to it.
fn folders(names: &[PathBuf]) -> BTreeSet<PathBuf> {
    let folders = names.iter().flat_map(|name| {
        let links = name.ancestors().filter(|part| part.is_symlink()).filter_map(Path::parent);
        links.chain(name.ancestors().skip(1).find(|folder| folder.is_dir()))
    });
    folders.map(Path::to_path_buf).collect()
}
