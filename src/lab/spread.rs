//! Spreads numbered jobs over threads, and adds up their results in order.

use super::{Batch, Control, LabError};
use crate::ai::Halt;
use crate::formula::Fault;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread takes on this fraction of the jobs handed out so far. So slow jobs go one at a time,
/// quick ones cost next to no bookkeeping, and a stop wastes little.
const CHUNK_DIVISOR: u64 = 16;
const LARGEST_CHUNK: u64 = 1_024;

/// What some consecutive jobs come to.
pub trait Totals: Send {
    /// Takes in the totals of the jobs that come right after its own.
    fn append(&mut self, later: Self);
}

/// One for each of several things that every job measures.
impl<T: Totals> Totals for Vec<T> {
    fn append(&mut self, later: Self) {
        self.iter_mut().zip(later).for_each(|(own, later)| own.append(later));
    }
}

impl<K: Ord + Send, T: Totals + Default> Totals for BTreeMap<K, T> {
    fn append(&mut self, later: Self) {
        later.into_iter().for_each(|(key, more)| self.entry(key).or_default().append(more));
    }
}

impl<A: Totals, B: Totals> Totals for (A, B) {
    fn append(&mut self, later: Self) {
        self.0.append(later.0);
        self.1.append(later.1);
    }
}

impl Totals for u64 {
    fn append(&mut self, later: Self) {
        *self += later;
    }
}

/// What the jobs found, in their order.
pub struct Finds<T = u64>(pub Vec<T>);

impl<T> Default for Finds<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Send> Totals for Finds<T> {
    fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

/// Hands the jobs out in chunks. It is not generic, so the threads' code is compiled once.
struct Queue<'a> {
    numbers: Range<u64>,
    threads: u64,
    control: &'a Control,
    next: Mutex<u64>,
    /// The earliest, with the number of its job.
    fault: Mutex<Option<(u64, Fault)>>,
}

impl Queue<'_> {
    fn take_chunk(&self) -> Option<Range<u64>> {
        let mut next = lock(&self.next);
        let (start, left) = (*next, self.numbers.end - *next);
        if left == 0 || self.control.is_stopped() || lock(&self.fault).is_some() {
            return None;
        }
        // Chunks shrink again toward the end, so that the threads finish together.
        let size = ((start - self.numbers.start) / CHUNK_DIVISOR).min(left / 2) / self.threads;
        *next += size.clamp(1, LARGEST_CHUNK);
        Some(start..*next)
    }

    fn note_halt(&self, number: u64, halt: Halt) {
        let mut first = lock(&self.fault);
        if let Halt::Fault(fault) = halt
            && first.as_ref().is_none_or(|&(earlier, _)| number < earlier)
        {
            *first = Some((number, fault));
        }
    }
}

/// Adds a chunk's totals to the unbroken stretches of finished jobs, of which there are about as
/// many as threads.
fn join<T: Totals>(stretches: &mut Vec<(Range<u64>, T)>, mut chunk: Range<u64>, mut totals: T) {
    if let Some(next) = stretches.iter().position(|(own, _)| own.start == chunk.end) {
        let (later, more) = stretches.swap_remove(next);
        totals.append(more);
        chunk.end = later.end;
    }
    match stretches.iter_mut().find(|(own, _)| own.end == chunk.start) {
        Some((earlier, so_far)) => {
            so_far.append(totals);
            earlier.end = chunk.end;
        }
        None => stretches.push((chunk, totals)),
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Batch {
    /// Does a job for each number, and returns how many were done and their totals. Each thread has
    /// one `workspace` for all of its jobs.
    ///
    /// After a stop, the totals are those of the first so many jobs, each of them whole: leaving out
    /// only the unfinished would favour short fights. Of several faults, the first is reported.
    pub(super) fn spread<W, T: Totals>(
        &self,
        numbers: Range<u64>,
        workspace: impl Fn() -> W + Sync,
        empty: impl Fn() -> T + Sync,
        job: impl Fn(&mut W, &mut T, u64) -> Result<(), Halt> + Sync,
    ) -> Result<(u64, T), LabError> {
        let (first, stretches) = (numbers.start, Mutex::new(Vec::new()));
        self.on_threads(numbers, &|queue| {
            let mut workspace = workspace();
            while let Some(chunk) = queue.take_chunk() {
                let mut totals = empty();
                for number in chunk.clone() {
                    if let Err(halt) = job(&mut workspace, &mut totals, number) {
                        return queue.note_halt(number, halt);
                    }
                }
                self.control.done.fetch_add(chunk.end - chunk.start, Relaxed);
                join(&mut lock(&stretches), chunk, totals);
            }
        })?;
        let unbroken = lock(&stretches).drain(..).find(|(own, _)| own.start == first);
        Ok(unbroken.map_or_else(|| (0, empty()), |(own, totals)| (own.end - first, totals)))
    }

    fn on_threads(
        &self,
        numbers: Range<u64>,
        work: &(dyn Fn(&Queue) + Sync),
    ) -> Result<(), LabError> {
        let (jobs, control) = (numbers.end - numbers.start, &self.control);
        let (threads, next) = (jobs.min(self.threads as u64).max(1), Mutex::new(numbers.start));
        let queue = Queue { numbers, threads, control, next, fault: Mutex::new(None) };
        control.plan(jobs);
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| _ = scope.spawn(|| work(&queue)));
            work(&queue);
        });
        let fault = lock(&queue.fault).take();
        fault.map_or(Ok(()), |(seed, fault)| Err(LabError::Fault { seed, fault }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_keeps_the_first_jobs_and_nothing_of_an_unfinished_one() {
        for threads in [1, 2, 7] {
            let batch = Batch { threads, ..Batch::of(0) };
            let job = |_: &mut (), finds: &mut Finds, number| {
                finds.0.push(number);
                if number == 3_000 {
                    batch.control.cancel();
                    return Err(Halt::Stopped);
                }
                Ok(())
            };
            let (done, finds) = batch.spread(1_000..9_000, || (), Finds::default, job).unwrap();
            assert!((1_800..=2_000).contains(&done), "{done}");
            assert_eq!(finds.0, Vec::from_iter(1_000..1_000 + done));
        }
    }
}
