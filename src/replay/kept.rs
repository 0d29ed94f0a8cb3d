//! The few bytes that are kept of each step.

use crate::campaign::Run;
use crate::engine::By;
use crate::model::{Action, Who};
use crate::narrate::KeyMoment;
use std::ops::Range;
use std::sync::Arc;

const BLOCK: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct KeptStep {
    /// The position of its stage.
    pub stage: u32,
    /// 0 for an opening.
    pub tick: u32,
    /// Whose turn it was.
    pub actor: Who,
    /// `None` for an edit or an opening.
    pub act: Option<(Action, By)>,
    /// The gravest in the step.
    pub key_moment: Option<KeyMoment>,
}

/// A tick of a stage. No step comes at an earlier one than the step before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub stage: usize,
    pub tick: u32,
}

impl Time {
    pub fn of(run: &Run) -> Self {
        let tick = if run.fight.is_open() { run.fight.scene().tick() } else { 0 };
        Self { stage: run.position(), tick }
    }
}

impl KeptStep {
    pub fn is_users(self) -> bool {
        !self.is_opening() && !matches!(self.act, Some((_, By::Ai)))
    }

    pub fn is_opening(self) -> bool {
        self.tick == 0
    }

    pub fn time(self) -> Time {
        Time { stage: self.stage as usize, tick: self.tick }
    }
}

/// A list whose copies share their blocks, so that a worker can be given a long fight for nothing.
#[derive(Clone, Debug, Default)]
pub struct KeptSteps {
    /// All but the last are full.
    blocks: Vec<Arc<Vec<KeptStep>>>,
}

impl KeptSteps {
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    pub fn get(&self, position: usize) -> Option<KeptStep> {
        self.blocks.get(position / BLOCK)?.get(position % BLOCK).copied()
    }

    pub fn get_mut(&mut self, position: usize) -> Option<&mut KeptStep> {
        Arc::make_mut(self.blocks.get_mut(position / BLOCK)?).get_mut(position % BLOCK)
    }

    pub fn range(
        &self,
        positions: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = KeptStep> + ExactSizeIterator {
        positions.map(|position| self.blocks[position / BLOCK][position % BLOCK])
    }

    /// The position of the first choice that is not `is_before`.
    pub fn partition_point(&self, is_before: impl Fn(&KeptStep) -> bool) -> usize {
        let block = self.blocks.partition_point(|block| is_before(&block[0])).saturating_sub(1);
        block * BLOCK + self.blocks.get(block).map_or(0, |block| block.partition_point(is_before))
    }

    pub fn push(&mut self, choice: KeptStep) {
        match self.blocks.last_mut().filter(|last| last.len() < BLOCK) {
            Some(last) => Arc::make_mut(last).push(choice),
            None => self.blocks.push(vec![choice].into()),
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.blocks.truncate(length.div_ceil(BLOCK));
        if let Some(last) = self.blocks.get_mut(length / BLOCK) {
            Arc::make_mut(last).truncate(length % BLOCK);
        }
    }
}
