//! The commands, run as a designer runs them.

mod authoring;
mod built_in;
mod campaign_lab;
mod content;
mod diagnostics;
mod explain;
mod export;
mod files;
mod forms;
mod lab;
mod limits;
mod manual;
mod mutations;
mod plain_text;
mod replays;
mod report;
mod review;
mod run;
mod settings;
mod writing;

use serde_json::Value;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// Every key of the format. It has one warning, of a bias for a tag that nobody has.
const EXAMPLE: &str = include_str!("../packs/example.yaml");
const BENCHMARK: &str = include_str!("../../benches/benchmark.yaml");
const BARROW: &str = include_str!("../packs/barrow.yaml");
const DUEL: &str = "\
entities:
  - { id: hero, tags: [player] }
  - { id: ogre }
encounters:
  - id: duel
    zones: [{ id: pit }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]
";

/// The example pack without its warning.
fn clean_example() -> String {
    edited(EXAMPLE, "tag: captain", "tag: pirate")
}

/// A text with the first `old` replaced.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "nothing to replace: {old}");
    text.replacen(old, new, 1)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// A temporary folder that holds `example.yaml`, `benchmark.yaml`, `barrow.yaml` and `duel.yaml`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("example.yaml", EXAMPLE)
            .write("benchmark.yaml", BENCHMARK)
            .write("barrow.yaml", BARROW)
            .write("duel.yaml", DUEL);
        desk
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shieldwall"));
        command.args(shell_words::split(line).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Printed {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{err}");
        Printed { out, err }
    }

    #[track_caller]
    fn out(&self, line: &str) -> String {
        self.run(line, 0).out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json"), 0).json()
    }

    /// The log of `run` with these arguments.
    #[track_caller]
    fn events(&self, arguments: &str) -> Vec<Value> {
        let log = self.out(&format!("run {arguments} --format jsonl"));
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

struct Printed {
    out: String,
    err: String,
}

impl Printed {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// Asserts that either stream holds these words.
    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        let Self { out, err } = self;
        assert!(out.contains(words) || err.contains(words), "no `{words}` in:\n{out}{err}");
        self
    }
}
