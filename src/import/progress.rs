//! How far a long job has got, and a way to call it off from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

#[derive(Debug, Default)]
pub struct Progress {
    thousandths: AtomicU32,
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

    /// Records how far the job has got. Fails if it has been cancelled.
    pub(super) fn reach(&self, share: f64) -> Result<(), String> {
        self.thousandths.store((share * 1000.0) as u32, Relaxed);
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
