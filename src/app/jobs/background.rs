//! Keeping a slow answer up to date while its question changes from frame to frame.

use super::job::Job;
use crate::content::Problem;

/// The answer to the latest question. Only one is worked on at a time, and those that were asked
/// meanwhile are skipped.
pub struct Background<Q, A> {
    wanted: Option<Q>,
    running: Option<(Q, Job<A>)>,
    done: Option<(Q, Result<A, Problem>)>,
    /// A panic of the work that nobody has been told of yet.
    unreported: Option<Problem>,
}

impl<Q, A> Default for Background<Q, A> {
    fn default() -> Self {
        Self {
            wanted: None,
            running: None,
            done: None,
            unreported: None,
        }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Background<Q, A> {
    /// Says what is wanted now, and returns the answer if it has just come. Call it in every frame.
    pub fn ask(
        &mut self,
        question: Option<Q>,
        work: impl FnOnce(Q) -> A + Send + 'static,
    ) -> Option<&A> {
        self.wanted = question;
        let finished = self.running.take_if(|(_, job)| job.is_finished());
        let fresh = finished.is_some();
        if let Some((question, job)) = finished {
            let outcome = job.wait();
            if let Err(panic) = &outcome {
                self.unreported = Some(panic.clone());
            }
            self.done = Some((question, outcome));
        }
        if self.is_busy()
            && self.running.is_none()
            && let Some(question) = self.wanted.clone()
        {
            self.running = Some((question.clone(), Job::compute(move || work(question))));
        }
        self.answer().filter(|_| fresh)
    }

    /// The answer, or the panic that came in its place. Never those of an earlier question.
    pub fn outcome(&self) -> Option<Result<&A, &Problem>> {
        let (question, outcome) = self.done.as_ref()?;
        (Some(question) == self.wanted.as_ref()).then_some(outcome.as_ref())
    }

    pub fn answer(&self) -> Option<&A> {
        self.outcome()?.ok()
    }

    /// The last answer that came, even if it is to an earlier question.
    pub fn latest(&self) -> Option<&A> {
        let (_, outcome) = self.done.as_ref()?;
        outcome.as_ref().ok()
    }

    /// Fails once after each panic of the work. `work` names it for the user.
    pub fn check(&mut self, work: &str) -> Result<(), Problem> {
        match self.unreported.take() {
            Some(panic) => Err(Problem::new(format!("{work} failed: {panic}"))),
            None => Ok(()),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() && (self.running.is_some() || self.outcome().is_none())
    }
}
