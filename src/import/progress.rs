//! How far a long job has got, and a way to call it off from another thread.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

#[derive(Debug, Default)]
pub struct Progress {
    thousandths: AtomicU32,
    /// The thousandths of the job that come before its present stage, and those that come after.
    before: AtomicU32,
    after: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// How much of the job is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Does some work that is this part of the job, or of the stage that it is called in. The work
    /// counts its own progress from 0 to 1.
    pub fn stage<T>(&self, part: Range<f64>, work: impl FnOnce() -> T) -> T {
        let start = self.in_thousandths(part.start);
        let end = self.in_thousandths(part.end);
        let before = self.before.swap(start, Relaxed);
        let after = self.after.swap(1000 - end, Relaxed);
        let result = work();
        self.before.store(before, Relaxed);
        self.after.store(after, Relaxed);
        result
    }

    fn in_thousandths(&self, share: f64) -> u32 {
        let start = self.before.load(Relaxed);
        let length = (1000 - self.after.load(Relaxed)).saturating_sub(start);
        start + (share.clamp(0.0, 1.0) * f64::from(length)) as u32
    }

    /// Records how far the present stage has got. The job never seems to go back, even when a stage
    /// is done again. Fails if it has been cancelled.
    pub(super) fn reach(&self, share: f64) -> Result<(), String> {
        let reached = self.in_thousandths(share);
        self.thousandths.fetch_max(reached, Relaxed);
        self.go_on()
    }

    pub(super) fn go_on(&self) -> Result<(), String> {
        if self.cancelled.load(Relaxed) {
            Err("the import was cancelled".into())
        } else {
            Ok(())
        }
    }
}
