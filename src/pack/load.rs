//! From a file or a replay to a pack, through every check.

use super::document::{Document, Node, Tree};
use super::form::{Form, Nested, Reader};
use super::format::PackFile;
use super::formulas::{self, Compiler, Review};
use super::lint::{self, WornTags};
use super::place::{Cursor, Place};
use super::problem::Problems;
use super::{Pack, PackError, encounters, rules, yaml};
use crate::expr::Labels;
use crate::model::Rules;
use serde_json::{Value, json};
use std::sync::Arc;

/// In the first release a label was only ever a tag or a state, and its replays must still play
/// that way. So a pack in a replay has this key if its labels mean more.
const WIDE_LABELS: &str = "x-wideLabels";

impl Pack {
    /// Loads a pack from its text. Diagnostics call it `file_name`.
    pub fn from_yaml(yaml: &str, file_name: &str) -> Result<Self, PackError> {
        let document = Document::unread(file_name, yaml);
        match yaml::parse(document.text.as_deref().unwrap_or_default()) {
            Ok(tree) => Self::load(Document { tree, ..document }),
            Err((offset, slip)) => {
                let (message, help) = slip.words();
                Err(PackError::at_offset(document, offset, &message, help))
            }
        }
    }

    /// Loads the pack that a replay holds. What a file would be refused for as a likely slip
    /// stands, as that is how the fight was played.
    pub(crate) fn from_json(json: &Value, name: &str) -> Result<Self, PackError> {
        Self::load(Document::from_json(name, json))
    }

    pub(crate) fn to_json(&self) -> Value {
        marked(&self.file, self.labels.is_some())
    }

    /// Checks a changed copy of a pack's file.
    pub(super) fn revise(file: &PackFile, name: &str) -> Result<Self, PackError> {
        Self::from_json(
            &marked(file, file.at.document.as_deref().is_none_or(has_wide_labels)),
            name,
        )
    }

    /// Compiles this pack's expressions again, into rules whose params have been changed.
    pub(super) fn recompile(&self, rules: &mut Rules) {
        let none = Labels::default();
        let labels = self.labels.as_deref().unwrap_or(&none);
        Compiler { rules, labels, review: None }.compile(&self.file);
    }

    fn load(document: Document) -> Result<Self, PackError> {
        let (document, mut problems) = (Arc::new(document), Problems::default());
        let mut file = read(&document, &mut problems).unwrap_or_default();
        file.name.get_or_insert_with(|| document.stem());
        let mut rules = rules::resolve(&file, &mut problems);
        let worn = WornTags::of(&file);
        let labels = match has_wide_labels(&document) && !file.formulas.is_empty() {
            true => formulas::labels(&file, &rules),
            false => Labels::default(),
        };
        let review = Some(Review::new(&file, &worn, &mut problems));
        let mut compiler = Compiler { rules: &mut rules, labels: &labels, review };
        compiler.compile(&file);
        let labels =
            compiler.review.is_some_and(|review| review.has_wide_label).then(|| labels.into());
        encounters::check(&file, &rules, &mut problems);
        lint::tags(&file, &rules, &worn, &mut problems);
        lint::resources(&file, &rules, &mut problems);
        if problems.errors() > 0 {
            return Err(PackError(problems.into_diagnostics()));
        }
        let warnings = problems.into_diagnostics();
        Ok(Self { file: file.into(), rules, labels, warnings, settings: Vec::new() })
    }
}

fn read(document: &Arc<Document>, problems: &mut Problems) -> Option<PackFile> {
    let top = Cursor::default();
    if matches!(document.tree.get(top.node), Node::Empty) {
        let help = "`shieldwall new FILE` writes a pack to start from";
        problems.error(Place::new(document, top), "the file is empty", help);
        return None;
    }
    Nested::RECORD.read(top, &mut Reader::new(document, problems))
}

fn marked(file: &PackFile, has_wide_labels: bool) -> Value {
    let mut json = json!(file);
    if has_wide_labels {
        json[WIDE_LABELS] = true.into();
    }
    json
}

fn has_wide_labels(Document { text, tree, .. }: &Document) -> bool {
    let Node::Map(entries) = tree.get(Tree::ROOT) else { return false };
    text.is_some() || entries.iter().any(|&[key, _]| tree.text(key) == WIDE_LABELS)
}
