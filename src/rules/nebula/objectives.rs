//! The objectives: where they are, who controls them, and the rulebook's way to win by them.

use smallvec::{SmallVec, smallvec};

use super::field::{MARKER, MOST_MARKS};
use super::{Battle, Ending, Event};
use crate::engine::{PerPlayer, PieceId, Player};
use crate::geometry::{Model, Point};

/// Something that is drawn like a piece, but that only a referee can name. Each is counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Objective(usize),
    Cargo(usize),
}

impl Mark {
    /// Marks are numbered down from the highest number, which no piece reaches.
    pub fn id(self) -> PieceId {
        let place = match self {
            Self::Objective(index) => index,
            Self::Cargo(index) => MOST_MARKS + index,
        };
        PieceId(u16::MAX - place as u16)
    }

    fn with_id(PieceId(number): PieceId) -> Self {
        let place = usize::from(u16::MAX - number);
        place
            .checked_sub(MOST_MARKS)
            .map_or(Self::Objective(place), Self::Cargo)
    }
}

/// Who has units within 1" of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Nobody,
    /// One side alone, by its captain.
    Held(Player),
    Contested,
}

impl Control {
    pub fn holder(self) -> Option<Player> {
        match self {
            Self::Held(captain) => Some(captain),
            Self::Nobody | Self::Contested => None,
        }
    }
}

impl Battle {
    /// The rulebook's mission has one. Another may have several, or none.
    pub(super) fn objectives(&self) -> SmallVec<[Model; 1]> {
        match (&self.mission, self.objective) {
            (Some(mission), _) => mission.objectives.iter().map(|&at| MARKER.at(at)).collect(),
            (None, Some(moved)) => smallvec![MARKER.at(moved)],
            (None, None) => smallvec![self.field().objective()],
        }
    }

    /// The objectives, and the cargo that lies on the table: all that a unit wants to be beside.
    pub(super) fn prizes(&self) -> SmallVec<[Model; 1]> {
        let mut prizes = self.objectives();
        prizes.extend(self.lying_cargo().map(|(_, model)| model));
        prizes
    }

    pub(super) fn is_at_objective(&self, model: Model) -> bool {
        let mut objectives = self.objectives().into_iter();
        objectives.any(|objective| self.in_contact(model, objective))
    }

    pub(super) fn control_of(&self, place: Model) -> Control {
        let mut control = Control::Nobody;
        for (unit, piece, model) in self.on_table() {
            if !piece.is_unit() || !self.in_contact(model, place) {
                continue;
            }
            let held = Control::Held(self.captain(self.player_of(unit)));
            if control != Control::Nobody && control != held {
                return Control::Contested;
            }
            control = held;
        }
        control
    }

    /// The captain of the side that controls more objectives than any other.
    pub fn controller(&self) -> Option<Player> {
        let mut held: PerPlayer<usize> = self.setup.players.map(|_| 0);
        for objective in self.objectives() {
            if let Some(captain) = self.control_of(objective).holder() {
                held[captain] += 1;
            }
        }
        held.highest()
    }

    /// Whether several sides are at the objectives, and none has the better of it.
    pub(super) fn is_contested(&self) -> bool {
        let mut objectives = self.objectives().into_iter();
        self.controller().is_none()
            && objectives.any(|objective| self.control_of(objective) != Control::Nobody)
    }

    /// The End Phase's check of the rulebook: control for long enough wins.
    pub(super) fn check_control(&mut self) -> Option<Ending> {
        let holder = self.controller();
        let contested = self.is_contested();
        self.events.push(Event::Objective { holder, contested });
        let earlier_holds = self.rounds_held_by(holder);
        if let Some(holder) = holder {
            self.last_eventful_round = self.round;
            if earlier_holds + 1 >= self.house().rounds_to_hold {
                return Some(Ending::Objective(holder));
            }
        }
        self.streak = holder;
        self.earlier_holds = earlier_holds;
        None
    }

    /// At how many End Phases in a row, up to the last, one side has controlled the objective.
    pub(super) fn rounds_held(&self) -> u8 {
        self.streak
            .map_or(0, |_| self.earlier_holds.saturating_add(1))
    }

    pub(super) fn rounds_held_by(&self, captain: Option<Player>) -> u8 {
        if self.streak == captain {
            self.rounds_held()
        } else {
            0
        }
    }

    /// Whether control at the next End Phase could win the battle.
    pub(super) fn is_decisive(&self) -> bool {
        self.rounds_held() + 1 >= self.house().rounds_to_hold
    }

    /// The objective or the cargo token of this battle that has this number.
    pub(super) fn mark(&self, id: PieceId) -> Option<Mark> {
        Some(Mark::with_id(id)).filter(|&mark| match mark {
            Mark::Objective(index) => index < self.objectives().len(),
            Mark::Cargo(index) => index < self.cargo().len(),
        })
    }

    pub(super) fn mark_name(&self, mark: Mark) -> String {
        let (word, index, count) = match mark {
            Mark::Objective(index) => ("Objective", index, self.objectives().len()),
            Mark::Cargo(index) => ("Cargo", index, self.cargo().len()),
        };
        if count == 1 {
            word.into()
        } else {
            format!("{word} {}", index + 1)
        }
    }

    pub(super) fn move_mark(&mut self, mark: Mark, to: Point) {
        match (mark, &mut self.mission) {
            (Mark::Objective(index), Some(mission)) => mission.objectives[index] = to,
            (Mark::Cargo(index), Some(mission)) => mission.drop_cargo(index, to),
            (_, None) => self.objective = Some(to),
        }
    }
}
