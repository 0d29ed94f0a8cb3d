//! From a file or a replay to a pack, through every check.

use super::compile::{self, Scripts, SlipCheck};
use super::document::{Document, DocumentNode, Tree};
use super::form::{Form, FormReader, Nested};
use super::format::PackFile;
use super::lint::{self, EntityTags};
use super::place::{Cursor, Place, at};
use super::plan::FEWER_SUMMONS;
use super::problem::Problems;
use super::{Pack, PackError, campaigns, encounters, include, parties, rules, yaml};
use crate::expr::Labels;
use crate::model::Rules;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In the first release a label was only ever a tag or a state, and its replays must still play
/// that way. So a pack in a replay has this key if its labels mean more.
const WIDE_LABELS: &str = "x-wideLabels";

impl Pack {
    /// Loads a pack from its text. Diagnostics call it `file_name`, and what it includes is
    /// sought beside that.
    pub fn from_yaml(yaml: &str, file_name: &str) -> Result<Self, PackError> {
        let mut problems = Problems::default();
        let whole = read_yaml(Document::unread(file_name, yaml), &mut problems).and_then(|root| {
            include::gather(root, Path::new(file_name), yaml.len(), &mut problems)
        });
        Self::check(whole, file_name, true, problems)
    }

    /// Loads the pack that a replay holds. What a file would be refused for as a likely slip
    /// stands, as that is how the fight was played. It reads no other file.
    pub(crate) fn from_json(json: &Value, name: &str) -> Result<Self, PackError> {
        let mut problems = Problems::default();
        let file = read(Document::from_json(name, json), &mut problems);
        let whole = file.map(|file| (PackFile { include: Vec::new(), ..file }, Vec::new()));
        Self::check(whole, name, json.get(WIDE_LABELS).is_some(), problems)
    }

    pub(crate) fn to_json(&self) -> Value {
        marked(&self.file, self.scripts.has_wide_label)
    }

    /// Checks a changed copy of a pack's file.
    pub(super) fn revise(file: &PackFile, name: &str) -> Result<Self, PackError> {
        Self::from_json(
            &marked(file, file.at.document.as_deref().is_none_or(has_wide_labels)),
            name,
        )
    }

    /// Compiles this pack again, into rules whose params have been changed.
    pub(super) fn recompile(&self, rules: &mut Rules) -> Arc<Scripts> {
        compile::compile(&self.file, rules, &self.labels, None, &mut Problems::default()).into()
    }

    fn check(
        whole: Option<(PackFile, Vec<PathBuf>)>,
        name: &str,
        has_wide_labels: bool,
        mut problems: Problems,
    ) -> Result<Self, PackError> {
        let Some((mut file, included)) = whole else { return Err(problems.into()) };
        check_for_content(&file, &mut problems);
        file.name.get_or_insert_with(|| {
            Path::new(&crate::text::printable(name))
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        });
        parties::write_out(&mut file, &mut problems);
        let mut rules = rules::resolve(&file, &mut problems);
        let worn = EntityTags::of(&file);
        let labels =
            if has_wide_labels { compile::labels(&file, &rules, &worn) } else { Labels::default() };
        let review = SlipCheck::new(&file, &rules, &worn);
        let scripts = compile::compile(&file, &mut rules, &labels, Some(&review), &mut problems);
        encounters::check(&file, &rules, &mut problems);
        campaigns::check(&file, &rules, &mut problems);
        lint::tags(&file, &rules, &worn, &mut problems);
        lint::resources(&file, &rules, &scripts.read, &mut problems);
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        let pack = Self {
            file: file.into(),
            rules,
            labels: labels.into(),
            scripts: scripts.into(),
            included: included.into(),
            warnings: Vec::new(),
            settings: Vec::new(),
        };
        // How many can be summoned, and who is there to resume, shows only once an encounter is built.
        let can_summon = !pack.rules.content.summons.is_empty();
        for encounter in
            pack.file.encounters.iter().filter(|own| can_summon || own.resume.is_some())
        {
            if let Err(overfull) = pack.plan(Some(&encounter.id))?.build(&mut problems) {
                problems.error(
                    at!(encounter.combatants).key(),
                    overfull.to_string(),
                    FEWER_SUMMONS,
                );
            }
        }
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        Ok(Self { warnings: problems.into_diagnostics(), ..pack })
    }
}

/// Gives a document its tree, and reads that.
pub fn read_yaml(document: Document, problems: &mut Problems) -> Option<PackFile> {
    match yaml::parse(document.text.as_deref().unwrap_or_default()) {
        Ok(tree) => read(Document { tree, ..document }, problems),
        Err((offset, slip)) => {
            let (message, help) = slip.words();
            problems.error(Place::at_offset(&document.into(), offset), message, help);
            None
        }
    }
}

pub fn read(document: Document, problems: &mut Problems) -> Option<PackFile> {
    let (document, top) = (Arc::new(document), Cursor::default());
    if matches!(document.tree.get(top.node), DocumentNode::Empty) {
        let help = "`shieldwall new FILE` writes a pack to start from";
        problems.error(Place::new(&document, top), "the file is empty", help);
        return None;
    }
    Nested::RECORD.read(top, &mut FormReader::new(&document, problems))
}

/// A file may be only a part of a pack, but it has to hold something.
fn check_for_content(file: &PackFile, problems: &mut Problems) {
    let is_content = |field| !["name", "description", "entities"].contains(&field);
    if file.entities.is_empty()
        && at!(file.entities).is_whole()
        && !file.at.written().any(is_content)
    {
        problems.error(
            file.at.place(),
            "a pack needs `entities`",
            "add `entities:`, with an `id` for each",
        );
    }
}

fn marked(file: &PackFile, has_wide_labels: bool) -> Value {
    let mut json = json!(file);
    if has_wide_labels {
        json[WIDE_LABELS] = true.into();
    }
    json
}

fn has_wide_labels(Document { text, tree, .. }: &Document) -> bool {
    let DocumentNode::Map(entries) = tree.get(Tree::ROOT) else { return false };
    text.is_some() || entries.iter().any(|&[key, _]| tree.text(key) == WIDE_LABELS)
}
