//! Spreads numbered jobs over threads, and adds up their results in order.

use super::{Batch, LabError};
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

/// The numbers of the jobs that found something, in order.
#[derive(Default)]
pub struct Finds(pub Vec<u64>);

impl Totals for Finds {
    fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

/// What the threads share.
struct Ledger<T> {
    numbers: Range<u64>,
    next: u64,
    /// Each unbroken stretch of finished jobs, by its first number, with its end.
    finished: BTreeMap<u64, (u64, T)>,
    faults: BTreeMap<u64, Fault>,
}

impl<T: Totals> Ledger<T> {
    fn take_chunk(&mut self, threads: u64) -> Option<Range<u64>> {
        let (start, left) = (self.next, self.numbers.end - self.next);
        if left == 0 || !self.faults.is_empty() {
            return None;
        }
        // Chunks shrink again toward the end, so that the threads finish together.
        let size = ((start - self.numbers.start) / CHUNK_DIVISOR).min(left / 2) / threads;
        self.next += size.clamp(1, LARGEST_CHUNK);
        Some(start..self.next)
    }

    fn finish(&mut self, Range { start, mut end }: Range<u64>, mut totals: T) {
        if let Some((later_end, later)) = self.finished.remove(&end) {
            totals.append(later);
            end = later_end;
        }
        match self.finished.range_mut(..start).next_back() {
            Some((_, (earlier_end, earlier))) if *earlier_end == start => {
                earlier.append(totals);
                *earlier_end = end;
            }
            _ => _ = self.finished.insert(start, (end, totals)),
        }
    }
}

fn lock<T>(ledger: &Mutex<T>) -> MutexGuard<'_, T> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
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
        let (first, jobs) = (numbers.start, numbers.end - numbers.start);
        let threads = jobs.min(self.threads as u64).max(1);
        self.control.plan(jobs);
        let ledger = Mutex::new(Ledger {
            numbers,
            next: first,
            finished: BTreeMap::new(),
            faults: BTreeMap::new(),
        });
        let next_chunk = || {
            self.control.stop.check().ok()?;
            lock(&ledger).take_chunk(threads)
        };
        let work = || {
            let mut workspace = workspace();
            while let Some(chunk) = next_chunk() {
                let mut totals = empty();
                for number in chunk.clone() {
                    match job(&mut workspace, &mut totals, number) {
                        Ok(()) => {}
                        Err(Halt::Stopped) => return,
                        Err(Halt::Fault(fault)) => {
                            lock(&ledger).faults.insert(number, fault);
                            return;
                        }
                    }
                }
                self.control.done.fetch_add(chunk.end - chunk.start, Relaxed);
                lock(&ledger).finish(chunk, totals);
            }
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| _ = scope.spawn(work));
            work();
        });
        let mut ledger = lock(&ledger);
        if let Some((seed, fault)) = ledger.faults.pop_first() {
            return Err(LabError::Fault { seed, fault });
        }
        let (end, totals) = ledger.finished.remove(&first).unwrap_or_else(|| (first, empty()));
        Ok((end - first, totals))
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
