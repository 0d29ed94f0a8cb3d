//! A CSV file as a table of entities. It becomes the tree that the same entities would have in
//! YAML, so it goes through the same checks, and they point at its cells.

use super::document::{Document, DocumentNode, Mark, NodeId, Tree};
use super::format::PackFile;
use super::place::Place;
use super::problem::Problems;
use super::yaml;
use crate::model::limits;
use crate::text;
use csv::{ReaderBuilder, StringRecord};
use indexmap::IndexMap;
use std::path::Path;
use std::sync::Arc;

const PLAIN: [&str; 9] =
    ["id", "name", "extends", "side", "maxHp", "morale", "policy", "threat", "covered"];
const LISTS: [&str; 4] = ["tags", "abilities", "statuses", "forbids"];
const NESTED: [&str; 4] = ["modifiers", "resist", "tactics", "triggers"];
/// What a spreadsheet calls a row that adds the others up, or that averages them.
const SUMS: [&str; 10] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "totaal",
    "somme",
];
const MEANS: [&str; 5] = ["average", "averages", "avg", "mean", "median"];
/// Columns that are plainly the designer's own.
const NOTES: [&str; 7] =
    ["note", "notes", "comment", "comments", "remark", "remarks", "description"];
const MOST_COLUMNS: usize = 1_024;
const STATS: &str = "stats";
const RESOURCES: &str = "resources";

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnKind {
    Plain,
    List,
    /// Its cells are written as in YAML.
    Nested,
    /// It is a key of this field.
    Under(&'static str),
}

/// The headings that a pack gives a meaning, by their plain spelling, each with its true one.
pub struct Columns(IndexMap<String, (String, ColumnKind)>);

pub fn is_sheet(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["csv", "tsv"].iter().any(|own| ending.eq_ignore_ascii_case(own)))
}

/// `Max HP` and `max_hp` are `maxhp`.
fn plain(heading: &str) -> String {
    heading
        .chars()
        .filter(|c| !c.is_whitespace() && !"_-".contains(*c))
        .flat_map(char::to_lowercase)
        .collect()
}

impl Columns {
    pub fn of<'a>(files: impl Iterator<Item = &'a PackFile>) -> Self {
        let (mut stats, mut resources) = (Vec::new(), Vec::new());
        for file in files {
            let renamed =
                file.stat_mapping.iter().flat_map(|to| [&to.attack, &to.precision, &to.resolve]);
            stats.extend(renamed.flatten().chain(file.extra_stats.keys()).map(String::as_str));
            resources.extend(file.entities.iter().flat_map(|entity| entity.resources.keys()));
            if let Some(profile) = &file.resource_profile {
                let changed =
                    profile.gains.iter().chain(&profile.drains).map(|rule| &rule.resource);
                resources.extend(
                    profile
                        .caps
                        .keys()
                        .chain(changed)
                        .chain(profile.spends.iter().map(|spend| &spend.resource)),
                );
            }
            resources.extend(file.abilities.iter().flat_map(|ability| ability.cost.keys()));
        }
        // Where two have the same spelling, the later counts.
        let all = (resources.into_iter().map(|name| (name.as_str(), ColumnKind::Under(RESOURCES))))
            .chain(
                ["vigor", "instinct", "will"]
                    .into_iter()
                    .chain(stats)
                    .map(|name| (name, ColumnKind::Under(STATS))),
            )
            .chain(LISTS.map(|name| (name, ColumnKind::List)))
            .chain(NESTED.map(|name| (name, ColumnKind::Nested)))
            .chain(PLAIN.map(|name| (name, ColumnKind::Plain)));
        Self(all.map(|(name, kind)| (plain(name), (name.into(), kind))).collect())
    }

    /// The heading for a stat or a resource: its name, unless that would mean something else.
    pub fn heading(&self, field: &'static str, name: &str) -> String {
        let meaning = self.meaning(name, ["0"].into_iter());
        let is_clear = meaning == Ok(Some((name.into(), ColumnKind::Under(field))));
        if is_clear { name.into() } else { format!("{field}.{name}") }
    }

    /// What a column is, or nothing if it is the designer's own; or what is wrong, and the remedy.
    fn meaning<'c>(
        &self,
        heading: &str,
        mut cells: impl Iterator<Item = &'c str>,
    ) -> Result<Option<(String, ColumnKind)>, (String, String)> {
        let names = self.0.values().map(|(name, _)| name.as_str());
        let own = "a column of your own has a heading that starts with `x-`";
        if let Some(known) = self.0.get(&plain(heading)) {
            Ok(Some(known.clone()))
        } else if let Some((field, name)) = heading.split_once('.')
            && let Some(field) = [STATS, RESOURCES].into_iter().find(|&own| own == plain(field))
        {
            Ok(Some((name.into(), ColumnKind::Under(field))))
        } else if heading.to_lowercase().starts_with("x-") || NOTES.contains(&&*plain(heading)) {
            Ok(None)
        } else if heading.is_empty() {
            let help = "give it one, or put a cell that holds a comma in quotes";
            if cells.next().is_none() {
                Ok(None)
            } else {
                Err(("a column with values has no heading".into(), help.into()))
            }
        } else if let Some(likely) =
            text::closest(heading, names.clone()).or((plain(heading) == "hp").then_some("maxHp"))
        {
            Err((
                format!("unknown column `{heading}`"),
                format!(
                    "did you mean `{likely}`? A resource by this name needs a cap under `resourceProfile`"
                ),
            ))
        } else if is_mostly_numbers(cells) {
            Ok(Some((heading.to_lowercase(), ColumnKind::Under(RESOURCES))))
        } else {
            Err((
                format!("unknown column `{heading}`"),
                format!("{}; {own}", text::suggest(heading, names)),
            ))
        }
    }
}

/// The other cells of such a column then get errors of their own.
fn is_mostly_numbers<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let vote = |cell: &str| if cell.starts_with(|c: char| c.is_ascii_digit()) { 1 } else { -1 };
    cells.map(vote).sum::<i32>() >= 0
}

/// A cell's text, and where it starts.
type SheetCell<'a> = (&'a str, Mark);

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// The rows from the header on. The header is the first row with a cell `id`, and the delimiter
/// is the one that gives it the most cells.
fn rows(text: &str) -> Result<Vec<StringRecord>, [&'static str; 2]> {
    const NO_HEADER: [&str; 2] = [
        "this sheet has no header with a column `id`",
        "name the columns in a row, with `id` among them, and save it as CSV",
    ];
    let is_header = |record: &StringRecord| record.iter().any(|cell| plain(cell) == "id");
    let width = |delimiter| Some((records(text, delimiter).find(is_header)?.len(), delimiter));
    let (_, delimiter) = b"\t;,"
        .iter()
        .copied()
        .filter_map(width)
        .max_by_key(|&(cells, _)| cells)
        .ok_or(NO_HEADER)?;
    let from_header = || records(text, delimiter).skip_while(|record| !is_header(record));
    let header = from_header().next().ok_or(NO_HEADER)?;
    let is_entity = |row: &StringRecord| {
        row.iter().any(|cell| cell.contains(char::is_alphanumeric))
            && *row != header
            && !is_summary(row, &SUMS)
    };
    // As in YAML, a row is a node, and so is each of its keys and values.
    let nodes = |row: StringRecord| 1 + 2 * row.iter().filter(|cell| !cell.is_empty()).count();
    if from_header().filter(is_entity).map(nodes).sum::<usize>() > limits::PACK_NODES {
        return Err([
            "this sheet is past the limit of 1,000,000 nodes",
            "each row is one, and each filled cell two; split the sheet",
        ]);
    }
    let mut rows: Vec<_> = from_header().filter(is_entity).collect();
    // Among the others, `average` may well be an entity.
    while rows.pop_if(|last| is_summary(last, &MEANS)).is_some() {}
    rows.insert(0, header);
    Ok(rows)
}

/// Whether a row has only numbers, beside a label that is one of these.
fn is_summary(row: &StringRecord, labels: &[&str]) -> bool {
    let mut words = row.iter().filter(|cell| cell.contains(char::is_alphabetic));
    let is_label = |cell: &str| labels.contains(&plain(cell).trim_end_matches(':'));
    words.next().is_some_and(is_label) && words.next().is_none()
}

fn cells<'a>(record: &'a StringRecord, text: &str) -> Vec<SheetCell<'a>> {
    let position = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as u32));
    let mut rest = &text[position.0..];
    let mut mark = Mark { line: position.1 - 1, column: 0 };
    let cell = |cell: &'a str| {
        let cell = text::from_csv_cell(cell.trim());
        let first = cell.split('"').next().unwrap_or_default();
        let mut pass = |bytes: usize| {
            for letter in rest[..bytes].chars() {
                mark = if letter == '\n' {
                    Mark { line: mark.line + 1, column: 0 }
                } else {
                    Mark { column: mark.column + 1, ..mark }
                };
            }
            rest = &rest[bytes..];
            (mark, rest)
        };
        let skipped = pass(0).1.find(first);
        let start = pass(skipped.unwrap_or(0)).0;
        pass(skipped.map_or(0, |_| first.len()));
        (cell, start)
    };
    record.iter().map(cell).collect()
}

pub fn parse(document: Document, columns: &Columns, problems: &mut Problems) -> Option<Document> {
    let text = document.text.as_deref().unwrap_or_default();
    let unread = || Arc::new(Document::unread(&document.name, text));
    let refuse =
        |[message, help]: [&str; 2]| problems.error(Place::at_offset(&unread(), 0), message, help);
    let records = rows(text).map_err(refuse).ok()?;
    let rows: Vec<_> = records.iter().map(|record| cells(record, text)).collect();
    let (header, rows) = rows.split_first()?;
    let (mut meanings, mut faults) = (Vec::new(), Vec::new());
    for column in 0..rows.iter().map(Vec::len).fold(header.len(), usize::max).min(MOST_COLUMNS + 1)
    {
        let filled =
            rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.0.is_empty());
        let heading = header.get(column).filter(|cell| !cell.0.is_empty()).copied();
        let (heading, mark) =
            heading.unwrap_or(("", filled.clone().next().map(|cell| cell.1).unwrap_or_default()));
        match columns.meaning(heading, filled.map(|cell| cell.0)) {
            _ if column == MOST_COLUMNS => faults
                .push((mark, ("too many columns".into(), format!("the limit is {MOST_COLUMNS}")))),
            Ok(Some(meaning)) if meanings.iter().any(|(_, other)| *other == meaning) => {
                faults.push((
                    mark,
                    (format!("there are two columns `{heading}`"), "keep one of the two".into()),
                ));
            }
            Ok(meaning) => meanings.extend(meaning.map(|meaning| (column, meaning))),
            Err(fault) => faults.push((mark, fault)),
        }
    }
    let mut tree = Tree::default();
    let [root, list] = [header[0].1; 2].map(|mark| tree.add(mark));
    let key = scalar(&mut tree, ("entities", header[0].1));
    let entities: Vec<_> =
        rows.iter().filter_map(|row| entity(&mut tree, row, &meanings, &mut faults)).collect();
    if !faults.is_empty() {
        let unread = unread();
        for (mark, (message, help)) in faults {
            problems.error(Place::at_offset(&unread, mark.offset(text)), message, help);
        }
        return None;
    }
    tree.set_list(list, &entities);
    tree.set_map(root, &[[key, list]]);
    Some(Document { tree, ..document })
}

fn scalar(tree: &mut Tree, (text, mark): SheetCell) -> NodeId {
    let id = tree.add(mark);
    tree.set_scalar(id, text);
    id
}

/// Copies what is written in one cell.
fn graft(tree: &mut Tree, cell: &Tree, node: NodeId, mark: Mark) -> NodeId {
    let id = tree.add(mark);
    let mut copy = |&node| graft(tree, cell, node, mark);
    match cell.get(node) {
        DocumentNode::Empty => {}
        DocumentNode::Scalar(text) => tree.set_scalar(id, text),
        DocumentNode::List(items) => {
            let items: Vec<_> = items.iter().map(copy).collect();
            tree.set_list(id, &items);
        }
        DocumentNode::Map(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|entry| entry.each_ref().map(&mut copy)).collect();
            tree.set_map(id, &entries);
        }
    }
    id
}

/// An empty cell sets nothing. A key is marked at its cell, so that a problem shows its row.
fn entity(
    tree: &mut Tree,
    row: &[SheetCell],
    columns: &[(usize, (String, ColumnKind))],
    faults: &mut Vec<(Mark, (String, String))>,
) -> Option<NodeId> {
    let (mut fields, mut tables) = (Vec::new(), IndexMap::<_, Vec<_>>::new());
    for (column, (name, kind)) in columns {
        let Some(&(text, mark)) = row.get(*column).filter(|cell| !cell.0.is_empty()) else {
            continue;
        };
        let (key, value) = (scalar(tree, (name, mark)), scalar(tree, (text, mark)));
        match kind {
            ColumnKind::Plain => fields.push([key, value]),
            ColumnKind::Under(field) => tables.entry(*field).or_default().push([key, value]),
            ColumnKind::List if !text.starts_with('[') => {
                let words = text.split([' ', ',', ';', '|', '\n']).filter(|word| !word.is_empty());
                let items: Vec<_> = words.map(|word| scalar(tree, (word, mark))).collect();
                tree.set_list(value, &items);
                fields.push([key, value]);
            }
            ColumnKind::List | ColumnKind::Nested => match yaml::parse(text) {
                // Copied out for each row, aliases could make a small sheet into a huge pack.
                Ok(cell) if cell.has_alias() => faults.push((
                    mark,
                    ("a cell cannot hold an alias".into(), "write the value out".into()),
                )),
                Ok(cell) => fields.push([key, graft(tree, &cell, Tree::ROOT, mark)]),
                Err((_, slip)) => {
                    let (message, help) = slip.words();
                    faults.push((mark, (format!("in `{name}`, {message}"), help.to_string())));
                }
            },
        }
    }
    for (field, entries) in tables {
        let mark = tree.mark(entries[0][0]);
        let (key, table) = (scalar(tree, (field, mark)), tree.add(mark));
        tree.set_map(table, &entries);
        fields.push([key, table]);
    }
    let id = tree.add(tree.mark(fields.first()?[0]));
    tree.set_map(id, &fields);
    Some(id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::form::Record;
    use crate::pack::format::EntityFile;

    #[test]
    fn every_key_of_an_entity_can_be_a_column() {
        let columns = [&PLAIN[..], &LISTS, &NESTED, &[STATS, RESOURCES]].concat();
        for key in EntityFile::keys().names() {
            assert!(columns.contains(&key), "{key}");
        }
    }
}
