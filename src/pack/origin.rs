//! Where a pack comes from: a file, or the binary itself.

use super::document::Document;
use super::place::Place;
use super::problem::Problems;
use super::{Pack, PackError};
use crate::model::limits;
use crate::text;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../packs/", $name, ".yaml")))),*]
    };
}

/// The name and text of each built-in pack.
pub const BUILT_IN: &[(&str, &str)] =
    &built_in!["tutorial", "undead", "pirates", "samurai", "criminals"];

/// What `shieldwall new` writes.
pub const STARTER: &str = include_str!("starter/encounter.yaml");

/// The name and text of each file that `shieldwall new --dungeon` writes. The first includes the rest.
pub const STARTER_DUNGEON: [(&str, &str); 3] = [
    ("dungeon.yaml", include_str!("starter/dungeon.yaml")),
    ("party.yaml", include_str!("starter/party.yaml")),
    ("bestiary.csv", include_str!("starter/bestiary.csv")),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
}

impl Origin {
    /// A file wins over a built-in pack of the same name.
    pub fn new(file_or_name: &Path) -> Self {
        match BUILT_IN.iter().find(|(name, _)| file_or_name.as_os_str().eq_ignore_ascii_case(name))
        {
            Some(&(name, _)) if !file_or_name.is_file() => Self::BuiltIn(name.into()),
            _ => Self::File(file_or_name.into()),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => text::printable(name),
            Self::File(path) => text::printable(&path.to_string_lossy()),
        }
    }

    pub fn load(&self) -> Result<Pack, PackError> {
        Pack::from_yaml(&self.text()?, &self.label())
    }

    /// The files that it includes, even if it has errors or some of them are missing.
    pub fn includes(&self) -> Vec<PathBuf> {
        self.text().map(|text| super::include::named(&text, &self.label())).unwrap_or_default()
    }

    pub fn text(&self) -> Result<String, PackError> {
        let path = match self {
            Self::File(path) => path,
            Self::BuiltIn(wanted) => {
                let pack = BUILT_IN.iter().find(|(name, _)| name == wanted);
                return pack
                    .map(|&(_, text)| text.into())
                    .ok_or_else(|| self.unreadable(&io::ErrorKind::NotFound.into()));
            }
        };
        let bytes = read(path, limits::PACK_BYTES).map_err(|error| self.unreadable(&error))?;
        if bytes.len() > limits::PACK_BYTES {
            return Err(PackError::plain(
                format!("{} is too large", self.label()),
                "the limit is 4 MiB for all the files of a pack",
            ));
        }
        let mut problems = Problems::default();
        decode(&self.label(), &bytes, &mut problems).ok_or_else(|| problems.into())
    }

    fn unreadable(&self, error: &io::Error) -> PackError {
        let names = BUILT_IN.iter().map(|&(name, _)| name);
        let help = match text::closest(&self.label(), names.clone()) {
            Some(likely) => format!("did you mean the built-in pack `{likely}`?"),
            None => format!(
                "name a YAML file, or a built-in pack: {}",
                Vec::from_iter(names).join(", ")
            ),
        };
        PackError::plain(format!("cannot read {}: {error}", self.label()), help)
    }
}

/// A file's bytes, but only one more than `most`.
pub(super) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn decode(name: &str, bytes: &[u8], problems: &mut Problems) -> Option<String> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let document = Document::unread(name, &text);
        let at = document.text.as_ref().and_then(|text| text.find(char::REPLACEMENT_CHARACTER));
        let at = Place::at_offset(&document.into(), at.unwrap_or(0));
        problems.error(at, "the file is not UTF-8 text", "save it with the encoding UTF-8");
    }
    (!is_damaged).then(|| text.into_owned())
}
