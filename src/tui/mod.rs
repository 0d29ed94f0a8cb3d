use crate::replay::{Lineage, Replay, Setup};
pub enum Launch {
    Picker,
    Choose { lineage: Lineage, seed: Option<u64> },
    Play { setup: Setup, lineage: Lineage },
    Replay { replay: Box<Replay>, with: Option<(Setup, Option<Lineage>)> },
}
pub fn has_terminal() -> bool {
    false
}
pub fn run(_: Launch) -> anyhow::Result<()> {
    anyhow::bail!("the sandbox is not built yet; use `run`")
}
