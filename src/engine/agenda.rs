//! The work that a game has still to do, kept as data.
//!
//! A move can be interrupted by a free attack, that attack by a roll, and so on. The pending work is
//! a list of steps in the state, not a call stack, so a game can be saved at any question.

use std::collections::VecDeque;
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

/// The steps that are waiting, in the order in which they will be taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Agenda<Step>(VecDeque<Step>);

impl<Step> Agenda<Step> {
    /// The step that is being asked, or that comes next.
    pub fn first(&self) -> Option<&Step> {
        self.0.front()
    }

    pub fn take_first(&mut self) -> Option<Step> {
        self.0.pop_front()
    }

    pub fn put_first(&mut self, step: Step) {
        self.0.push_front(step);
    }

    pub fn put_last(&mut self, step: Step) {
        self.0.push_back(step);
    }

    /// Puts these steps, in their order, before all that are waiting.
    pub fn put_all_first(&mut self, steps: impl IntoIterator<Item = Step>) {
        let waiting = self.0.len();
        self.0.extend(steps);
        self.0.rotate_left(waiting);
    }

    /// Brings a step to the front, if it is in the run of steps of one kind that comes first.
    /// Returns whether it was.
    pub fn bring_forward(&mut self, step: &Step) -> bool
    where
        Step: PartialEq,
    {
        let is_like = |other: &&Step| discriminant(*other) == discriminant(step);
        let place = self.iter().take_while(is_like).position(|it| it == step);
        place.inspect(|&place| self.0.swap(0, place)).is_some()
    }

    /// Drops all but the first `count` steps.
    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, step: &Step) -> bool
    where
        Step: PartialEq,
    {
        self.0.contains(step)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Step> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.0.iter_mut()
    }
}

impl<Step, const COUNT: usize> From<[Step; COUNT]> for Agenda<Step> {
    fn from(steps: [Step; COUNT]) -> Self {
        Self(steps.into())
    }
}

impl<Step> FromIterator<Step> for Agenda<Step> {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl<Step> Extend<Step> for Agenda<Step> {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        self.0.extend(steps);
    }
}

/// A game's state that works through an [`Agenda`]. The game says what its steps mean, and
/// [`run_agenda`](Self::run_agenda) does the rest.
pub trait FollowsAgenda {
    type Step;

    fn agenda_mut(&mut self) -> &mut Agenda<Self::Step>;

    /// Takes the next step off the agenda. This is where a game checks for its end, and says what
    /// follows an empty agenda. `None` stops there, to wait for a command.
    fn next_step(&mut self) -> Option<Self::Step>;

    /// Whether a step needs an answer from a player or from the dice.
    fn asks(&self, step: &Self::Step) -> bool;

    /// Carries out a step that asks nothing.
    fn run(&mut self, step: Self::Step);

    /// Makes a step the open question. It waits at the head of the agenda until it is answered.
    fn pose(&mut self, step: Self::Step) {
        self.agenda_mut().put_first(step);
    }

    /// Has these steps taken next, in their order.
    fn then(&mut self, steps: impl IntoIterator<Item = Self::Step>) {
        self.agenda_mut().put_all_first(steps);
    }

    /// Works through the agenda as far as the next question.
    fn run_agenda(&mut self) {
        while let Some(step) = self.next_step() {
            if self.asks(&step) {
                return self.pose(step);
            }
            self.run(step);
        }
    }
}
