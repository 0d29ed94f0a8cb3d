//! Reports as text, JSON or CSV.

use super::ExitStatus;
use super::args::Output;
use super::load::Playable;
use crate::lab::{Batch, Control, Table, whom_played};
use crate::text;
use anyhow::Result;
use comfy_table::CellAlignment;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, ErrorKind, Write};

/// A command's result in each of its forms.
pub struct Printout {
    text: String,
    json: Value,
    /// The CSV: one flat object for each row.
    rows: Vec<Value>,
    pub columns: Vec<String>,
}

impl Printout {
    pub fn new(
        text: String,
        json: impl Serialize,
        rows: impl IntoIterator<Item: Serialize>,
    ) -> Self {
        Self::of_values(text, json!(json), rows.into_iter().map(|row| json!(row)).collect())
    }

    fn of_values(text: String, json: Value, rows: Vec<Value>) -> Self {
        let columns = rows
            .first()
            .and_then(Value::as_object)
            .map(|row| row.keys().cloned().collect())
            .unwrap_or_default();
        Self { text, json, rows, columns }
    }

    pub fn print(&self, output: Output) -> Result<()> {
        match output {
            Output { json: true, .. } => print(format!("{:#}", self.json)),
            Output { csv: true, .. } => print(csv(&self.columns, &self.rows)?),
            _ => print(self.text.trim_end()),
        }
    }

    /// Prints a batch's report, marked if Ctrl-C cut it short.
    pub fn conclude(mut self, control: &Control, output: Output) -> Result<ExitStatus> {
        let is_partial = control.is_stopped();
        self.json["partial"] = is_partial.into();
        if is_partial {
            self.text = match self.json["runs"].as_u64() {
                Some(0) => {
                    "Interrupted: these results are partial, and no fight had ended yet.".into()
                }
                _ => format!("Interrupted: these results are partial.\n\n{}", self.text),
            };
            self.columns.push("partial".into());
            self.rows.iter_mut().for_each(|row| row["partial"] = true.into());
        }
        self.print(output)?;
        Ok(if is_partial { ExitStatus::Interrupted } else { ExitStatus::Success })
    }
}

/// Each row is a flat object.
pub fn csv(columns: &[String], rows: &[Value]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    if !columns.is_empty() {
        csv.write_record(columns.iter().map(|column| text::csv_cell(column)))?;
    }
    for row in rows {
        csv.write_record(columns.iter().map(|column| match &row[column] {
            Value::Null => String::new(),
            Value::String(text) => text::csv_cell(text),
            other => other.to_string(),
        }))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// Prints lines without anything that a terminal would obey. A reader that has left is no error,
/// and does not change a check's verdict.
pub fn print(lines: impl AsRef<str>) -> Result<()> {
    let lines: String = lines.as_ref().lines().map(|line| text::printable(line) + "\n").collect();
    match io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// The first `labels` columns are set left, and the others right.
pub fn table(
    labels: usize,
    header: impl IntoIterator<Item = impl ToString>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    lay_out(
        labels,
        header.into_iter().map(|title| title.to_string()).collect(),
        rows.into_iter().collect(),
    )
}

fn lay_out(labels: usize, header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < labels {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}

pub fn bar(share: f64, width: usize) -> String {
    format!("{:░<width$}", "█".repeat((share * width as f64).round() as usize))
}

/// A table of the lab's, with its title over the labels.
pub fn section(section: &Table) -> String {
    let has_bars = section.rows.iter().any(|row| row.share.is_some());
    let header = [section.topic.to_string()].into_iter().chain(has_bars.then(String::new));
    let lines = section.rows.iter().map(|row| {
        let bar = has_bars.then(|| bar(row.share.unwrap_or(0.0), 10));
        [row.label.clone()].into_iter().chain(bar).chain(row.figures.clone()).collect()
    });
    table(1, header.chain(section.columns.iter().map(|&name| name.into())), lines)
}

pub fn title(subject: &Playable, batch: &Batch, runs: u64) -> String {
    let bans = if batch.bans.is_empty() {
        String::new()
    } else {
        format!(", without {}", batch.bans.join(", "))
    };
    format!(
        "{} › {}: {} from seed {}, player {} for {}{bans}\n",
        subject.pack.name(),
        subject.campaign.name,
        subject.count(runs),
        batch.seed,
        batch.player.policy,
        whom_played(&subject.campaign, batch.player.controls),
    )
}
