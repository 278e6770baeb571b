//! Work that is too slow for a frame, done on another thread.

use std::thread::JoinHandle;

/// The answer to the latest question. Only one is worked on at a time, and those that were asked
/// meanwhile are skipped.
pub struct Background<Q, A> {
    wanted: Option<Q>,
    running: Option<(Q, JoinHandle<A>)>,
    done: Option<(Q, Option<A>)>,
}

impl<Q, A> Default for Background<Q, A> {
    fn default() -> Self {
        Self { wanted: None, running: None, done: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Background<Q, A> {
    /// Says what is wanted now, and returns the answer if it has just come. Call it in every frame.
    pub fn ask(&mut self, question: Option<Q>, work: impl FnOnce(Q) -> A + Send + 'static) -> Option<&A> {
        self.wanted = question;
        let finished = self.running.take_if(|running| running.1.is_finished());
        let fresh = finished.map(|(question, thread)| self.done = Some((question, thread.join().ok()))).is_some();
        if let Some(question) = self.wanted.clone().filter(|_| self.is_busy() && self.running.is_none()) {
            self.running = Some((question.clone(), std::thread::spawn(move || work(question))));
        }
        self.answer().filter(|_| fresh)
    }

    /// Never the answer to an earlier question.
    pub fn answer(&self) -> Option<&A> {
        self.done.as_ref().filter(|done| Some(&done.0) == self.wanted.as_ref())?.1.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some()
            && (self.running.is_some() || self.wanted.as_ref() != self.done.as_ref().map(|done| &done.0))
    }
}
