//! Tells the interface when a file may have changed.

use crate::tui::Message;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// An editor saves in several steps. The file is read once it has been still for this long.
const SETTLING: Duration = Duration::from_millis(30);

/// Watches the folder, as a watch on the file itself dies when an editor saves by renaming.
pub fn watcher(path: &Path, outbox: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let paths: Vec<PathBuf> =
        [std::path::absolute(path), path.canonicalize()].into_iter().flatten().collect();
    let names: Vec<_> =
        paths.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
    let (touch, touches) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| names.iter().any(|name| path.ends_with(name));
        // Reading the file is an event too, and must not set off another reading.
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            _ = touch.send(());
        }
    })?;
    paths
        .iter()
        .filter_map(|path| path.parent())
        .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
    std::thread::spawn(move || {
        while touches.recv().is_ok() {
            while touches.recv_timeout(SETTLING).is_ok() {}
            _ = outbox.send(Message::FolderChanged);
        }
    });
    Ok(watcher)
}
