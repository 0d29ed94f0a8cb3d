//! Packs in several files: reads what `include` names, to be joined into one.

use super::document::Document;
use super::format::PackFile;
use super::join::join;
use super::place::at;
use super::problem::Problems;
use super::{load, origin, spreadsheet};
use crate::model::limits;
use indexmap::{IndexMap, IndexSet};
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 256;

enum IncludedFile {
    Pack(Box<PackFile>),
    /// It is read last, as its columns depend on the stats that the others declare.
    Sheet(Document),
}

struct Includer<'a> {
    /// Each file by its real path, and as it was named.
    files: IndexMap<PathBuf, PathBuf>,
    /// Every path that an `include` has given, whether or not it can be read.
    named: Vec<PathBuf>,
    open: IndexSet<PathBuf>,
    bytes: usize,
    parts: Vec<IncludedFile>,
    is_complete: bool,
    problems: &'a mut Problems,
}

/// The whole pack and the other files that it is made of, or `None` if one cannot be read.
pub fn gather(
    mut root: PackFile,
    path: &Path,
    bytes: usize,
    problems: &mut Problems,
) -> Option<(PackFile, Vec<PathBuf>)> {
    if root.include.is_empty() {
        return at!(root.include).is_whole().then_some((root, Vec::new()));
    }
    let mut includer = Includer::new(path, bytes, problems);
    let (name, description) = (root.name.take(), root.description.take());
    includer.add(root, path);
    let Includer { files, parts, mut is_complete, .. } = includer;
    let packs = parts
        .iter()
        .filter_map(|part| if let IncludedFile::Pack(pack) = part { Some(&**pack) } else { None });
    let columns = spreadsheet::Columns::of(packs);
    let mut whole = PackFile { name, description, ..PackFile::default() };
    for part in parts {
        let part = match part {
            IncludedFile::Pack(pack) => Some(*pack),
            IncludedFile::Sheet(document) => spreadsheet::parse(document, &columns, problems)
                .and_then(|sheet| load::read(sheet, problems)),
        };
        is_complete &= part.map(|part| join(&mut whole, part, problems)).is_some();
    }
    is_complete.then(|| (whole, files.into_values().collect()))
}

/// The files that a pack includes, as far as that can be told in spite of its errors.
pub fn named(yaml: &str, file_name: &str) -> Vec<PathBuf> {
    let (path, problems) = (Path::new(file_name), &mut Problems::default());
    let root = load::read_yaml(Document::unread(file_name, yaml), problems);
    let mut includer = Includer::new(path, yaml.len(), problems);
    root.into_iter().for_each(|root| includer.add(root, path));
    includer.named
}

impl<'a> Includer<'a> {
    fn new(root: &Path, bytes: usize, problems: &'a mut Problems) -> Self {
        Self {
            files: IndexMap::new(),
            named: Vec::new(),
            open: root.canonicalize().into_iter().collect(),
            bytes,
            parts: Vec::new(),
            is_complete: true,
            problems,
        }
    }

    /// Adds what a file includes, and then the file.
    fn add(&mut self, file: PackFile, path: &Path) {
        self.is_complete &= at!(file.include).is_whole();
        for (index, name) in file.include.iter().enumerate() {
            // A pack that is written on Windows has to load elsewhere too.
            let path = path.parent().unwrap_or(path).join(name.replace('\\', "/"));
            if let Err((message, help)) = self.include(&path) {
                self.problems.error(at!(file.include).item(index), message, help);
                self.is_complete = false;
            }
            self.named.push(path);
        }
        self.parts.push(IncludedFile::Pack(file.into()));
    }

    fn include(&mut self, path: &Path) -> Result<(), (String, String)> {
        let name = path.to_string_lossy();
        let unreadable = |error| {
            (format!("cannot read {name}: {error}"), "name a file, relative to this one".into())
        };
        let real = path.canonicalize().map_err(unreadable)?;
        if !real.is_file() {
            return Err((format!("{name} is not a file"), "name a YAML or CSV file".into()));
        } else if self.open.contains(&real) {
            return Err((
                format!("`include` goes in a loop, back to {name}"),
                "remove one `include` from the loop".into(),
            ));
        } else if self.files.insert(real.clone(), path.into()).is_some() {
            return Ok(());
        } else if self.files.len() >= MOST_FILES {
            return Err(("too many files".into(), format!("the limit is {MOST_FILES} in a pack")));
        }
        let bytes = origin::read(path, limits::PACK_BYTES.saturating_sub(self.bytes))
            .map_err(unreadable)?;
        self.bytes += bytes.len();
        if self.bytes > limits::PACK_BYTES {
            return Err((
                format!("with {name}, the pack is too large"),
                "the limit is 4 MiB for all its files together".into(),
            ));
        }
        let Some(text) = origin::decode(&name, &bytes, self.problems) else {
            self.is_complete = false;
            return Ok(());
        };
        let document = Document::unread(&name, &text);
        if spreadsheet::is_sheet(path) {
            self.parts.push(IncludedFile::Sheet(document));
        } else if let Some(file) = load::read_yaml(document, self.problems) {
            self.open.insert(real);
            self.add(file, path);
            self.open.pop();
        } else {
            self.is_complete = false;
        }
        Ok(())
    }
}
