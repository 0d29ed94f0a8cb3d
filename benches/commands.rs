//! Measures the real binary on every workload, and prints the tables of the performance page.
//! Instruction counts need valgrind, and memory needs GNU time.

mod workloads;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::process::{Command, Output};
use std::time::Instant;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_shieldwall");
/// Each batch is sized to about this many actions, or a fifth of it with abilities.
const ACTIONS: f64 = 5e5;

struct Bench(TempDir);

impl Bench {
    fn of(yaml: &str) -> Self {
        let bench = Self(TempDir::new().unwrap());
        std::fs::write(bench.0.path().join("pack.yaml"), yaml).unwrap();
        let replay = bench.output(&[], "run pack.yaml --seed 1 --format jsonl").unwrap().stdout;
        std::fs::write(bench.0.path().join("fight.jsonl"), replay).unwrap();
        bench
    }

    /// `None` if the wrapper is not installed.
    fn output(&self, wrapper: &[&str], line: &str) -> Option<Output> {
        let words: Vec<_> =
            wrapper.iter().copied().chain([BINARY]).chain(line.split(' ')).collect();
        let output = Command::new(words[0]).args(&words[1..]).current_dir(&self.0).output().ok()?;
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        Some(output)
    }

    /// The best of three, in milliseconds.
    fn time(&self, line: &str) -> f64 {
        let once = |_| {
            let started = Instant::now();
            self.output(&[], line);
            started.elapsed().as_secs_f64() * 1e3
        };
        (0..3).map(once).fold(f64::INFINITY, f64::min)
    }

    fn actions(&self, runs: u64) -> f64 {
        let report: serde_json::Value =
            serde_json::from_slice(&self.output(&[], &sim(runs)).unwrap().stdout).unwrap();
        report["actions"].as_f64().unwrap()
    }

    /// The last number on the line of a wrapper's report that has `label`.
    fn reading(&self, wrapper: &[&str], label: &str, line: &str) -> f64 {
        let report = self
            .output(wrapper, line)
            .map(|output| String::from_utf8_lossy(&output.stderr).into_owned())
            .unwrap_or_default();
        let line = report.lines().rfind(|line| line.contains(label)).unwrap_or_default();
        line.replace(',', "").rsplit(' ').find_map(|word| word.parse().ok()).unwrap_or(f64::NAN)
    }

    /// Start-up and the report are left out, by taking off a batch of one.
    fn instructions_per_action(&self, runs: u64) -> f64 {
        let count = |runs| self.reading(&["valgrind", "--tool=callgrind"], "Collected", &sim(runs));
        (count(runs) - count(1)) / (self.actions(runs) - self.actions(1))
    }

    /// In the second half of a batch, for each thousand actions.
    fn allocations(&self, runs: u64) -> f64 {
        let count = |runs| self.reading(&["valgrind", "--tool=dhat"], "Total:", &sim(runs));
        1e3 * (count(runs) - count(runs / 2)) / (self.actions(runs) - self.actions(runs / 2))
    }

    fn megabytes(&self, line: &str) -> f64 {
        self.reading(&["time", "-f", "peak %M"], "peak", line) / 1024.0
    }

    /// Milliseconds from launch in a terminal until each text has been drawn, one after another.
    fn drawn<const N: usize>(&self, line: &str, texts: [&str; N]) -> [f64; N] {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 50, cols: 200, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(line.split_whitespace());
        command.cwd(self.0.path());
        command.env("SHIELDWALL_STATE", self.0.path());
        let (started, mut child) = (Instant::now(), pair.slave.spawn_command(command).unwrap());
        let (mut output, mut screen) = (
            pair.master.try_clone_reader().unwrap(),
            vt100::Parser::new(50.try_into().unwrap(), 200.try_into().unwrap(), 0),
        );
        let times = texts.map(|text| {
            let is_there = |screen: String| {
                text.strip_prefix("no ")
                    .map_or(screen.contains(text), |text| !screen.contains(text))
            };
            while !is_there(screen.screen().contents()) {
                let mut bytes = [0; 1 << 16];
                let length = output.read(&mut bytes).unwrap();
                screen.process(&bytes[..length]);
            }
            started.elapsed().as_secs_f64() * 1e3
        });
        pair.master.take_writer().unwrap().write_all(b"q").unwrap();
        child.wait().unwrap();
        times
    }
}

fn sim(runs: u64) -> String {
    format!("sim pack.yaml --threads 1 --json --runs {runs}")
}

fn main() {
    println!(
        "| Workload | Instructions an action | Million actions a second | `sim` MB | First frame | `check` | `run` | `--verify` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, yaml) in workloads::all() {
        let bench = Bench::of(&yaml);
        let actions = if yaml.contains("abilities") { ACTIONS / 5.0 } else { ACTIONS };
        let runs = (10.0 * actions / bench.actions(10)) as u64;
        let pace = bench.actions(10 * runs) / bench.time(&sim(10 * runs)) / 1e3;
        let (instructions, memory) = (
            bench.instructions_per_action(runs),
            bench.megabytes(&format!("sim pack.yaml --json --runs {}", 10 * runs)),
        );
        let frame = (0..3)
            .map(|_| bench.drawn("play pack.yaml --seed 1", ["quit"])[0])
            .fold(f64::INFINITY, f64::min);
        let [check, run, verify] =
            ["check pack.yaml", "run pack.yaml --seed 1", "replay fight.jsonl --verify"]
                .map(|line| bench.time(line));
        println!(
            "| {name} | {instructions:.0} | {pace:.1} | {memory:.0} | {frame:.0} ms | {check:.0} ms | {run:.0} ms | {verify:.0} ms |"
        );
    }

    for (name, yaml) in workloads::all() {
        if ["4 against 4", "crypt"].contains(&name) {
            let allocations = Bench::of(&yaml).allocations(2_000);
            println!("{name}: {allocations:.1} allocations in 1,000 actions");
        }
    }
    let bench = Bench::of(workloads::BENCHMARK);
    let [one, two] = [1, 2].map(|threads| {
        bench.time(&format!("sim pack.yaml --json --runs 500000 --threads {threads}"))
    });
    println!("\nOne thread: {:.0} fights a second. Two: {:.2} times that.", 5e8 / one, one / two);
    let [_, first, _] = bench.drawn("play pack.yaml --seed 1", ["quit", "no …", "±"]);
    let [_, precise] = bench.drawn("play pack.yaml --seed 1", ["±2", "no ±2"]);
    println!(
        "Picker: {:.0} ms. Menu odds: first {first:.0} ms, ±1 at {precise:.0} ms.",
        bench.drawn("", ["quit"])[0]
    );
    for line in [
        "sim pack.yaml",
        "sim pack.yaml --player expert",
        "find pack.yaml --event collapse",
        "compare pack.yaml --with-set ogre.vigor=9",
        "sweep pack.yaml",
        "tune pack.yaml --vary ogre.maxHp=10..80 --victory 60",
        "sim pack.yaml --player expert --controls party --runs 200 --threads 1 --json",
        "review pack.yaml",
    ] {
        println!("{line}: {:.0} ms", bench.time(line));
    }
    let growth = |small: String, large: String, line| {
        Bench::of(&large).time(line) / Bench::of(&small).time(line)
    };
    let check = growth(workloads::bestiary(2_000), workloads::bestiary(20_000), "check pack.yaml");
    let [run, verify] = ["run pack.yaml --seed 1", "replay fight.jsonl --verify"]
        .map(|line| growth(workloads::siege(1_000), workloads::siege(10_000), line));
    println!(
        "Ten times the input: `check` × {check:.1}, `run` × {run:.1}, `--verify` × {verify:.1}"
    );
}
