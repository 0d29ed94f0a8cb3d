//! Where a pack comes from: a file, or the binary itself.

use super::document::Document;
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
pub const STARTER: &str = include_str!("starter.yaml");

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
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(limits::PACK_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| self.unreadable(&error))? > limits::PACK_BYTES {
            return Err(PackError::plain(
                format!("{} is too large", self.label()),
                "the limit is 4 MiB; split the pack",
            ));
        }
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        if is_damaged {
            let document = Document::unread(&self.label(), &text);
            let at = document.text.as_ref().and_then(|text| text.find(char::REPLACEMENT_CHARACTER));
            let (message, help) = ("the file is not UTF-8 text", "save it with the encoding UTF-8");
            return Err(PackError::at_offset(document, at.unwrap_or(0), message, help));
        }
        Ok(text.into_owned())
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
