//! Falls: which ones are dangerous, and the roll for damage on landing.

use super::moving::Walk;
use super::{Battle, Event};
use crate::engine::PieceId;
use crate::geometry::Length;
use crate::geometry::movement::{Gait, Motion, Stretch};

impl Battle {
    pub(super) fn risks_damage(&self, unit: PieceId, stretch: &Stretch) -> bool {
        stretch.motion == Motion::Fall
            && stretch.length() >= self.house().fall_height
            && self[unit].gait() == Gait::Walk
    }

    /// The height of a dangerous fall that has just ended, counting any part of it before a mine
    /// went off.
    pub(super) fn finished_fall(&self, walk: &Walk) -> Option<Length> {
        let falling = walk
            .behind
            .iter()
            .rev()
            .take_while(|stretch| stretch.motion == Motion::Fall);
        let whole = Stretch {
            from: falling.last()?.from,
            ..*walk.behind.last()?
        };
        self.risks_damage(walk.unit, &whole).then(|| whole.length())
    }

    pub(super) fn land(&mut self, unit: PieceId, height: Length, face: u8) {
        self.events.push(Event::Fell { unit, height, face });
        self.wound(unit, (face >= self.house().fall_roll).into(), None);
    }
}
