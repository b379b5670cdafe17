//! Following a search from another thread, and stopping it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

/// Shared between a search and whoever waits for it.
#[derive(Debug, Default)]
pub struct Watch {
    stopped: AtomicBool,
    /// Out of `u32::MAX`.
    done: AtomicU32,
    best: AtomicU32,
}

impl Watch {
    /// Makes the search return soon, with what it has.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// How much of the work is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        f64::from(self.done.load(Relaxed)) / f64::from(u32::MAX)
    }

    /// The best score found so far.
    pub fn best(&self) -> u32 {
        self.best.load(Relaxed)
    }

    pub(super) fn meter(&self) -> Meter<'_> {
        Meter { watch: self, start: 0.0, span: 1.0 }
    }
}

/// The searching side of a watch, for a part of the whole work.
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    watch: &'a Watch,
    start: f64,
    span: f64,
}

impl Meter<'_> {
    /// The meter for a stretch of this one's work.
    pub fn part(self, start: f64, span: f64) -> Self {
        Self { start: self.start + start * self.span, span: span * self.span, ..self }
    }

    pub fn reach(self, fraction: f64) {
        let done = (self.start + fraction.min(1.0) * self.span) * f64::from(u32::MAX);
        self.watch.done.fetch_max(done.round() as u32, Relaxed);
    }

    pub fn found(self, score: u32) {
        self.watch.best.fetch_max(score, Relaxed);
    }

    pub fn is_stopped(self) -> bool {
        self.watch.stopped.load(Relaxed)
    }
}
