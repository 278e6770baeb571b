//! Every model stays within its leader's Discipline. Only losses and a referee can split a team.

use super::{Battle, UnitId};
use crate::engine::{PieceId, Refusal, Revision};
use crate::geometry::Point;

impl Battle {
    /// Whether a model at a place would be within the Discipline of a leader at another.
    pub(super) fn is_within_discipline(
        &self,
        (leader, leader_at): (PieceId, Point),
        (id, at): (PieceId, Point),
    ) -> bool {
        let head = self.profile(leader).body().at(leader_at);
        self.profile(id).body().at(at).distance(head) <= self.discipline_radius(leader)
    }

    /// Whether a team may stand at these places, of which the leader's is first. Revisions before
    /// the second let a model fall behind.
    pub(super) fn keeps_discipline(&self, places: &[(PieceId, Point)]) -> bool {
        let Some((&head, others)) = places.split_first() else {
            return true;
        };
        self.revision < Revision::Second
            || others
                .iter()
                .all(|&other| self.is_within_discipline(head, other))
    }

    /// A leader may pass to another team only if the models that it leaves are within the
    /// Discipline of their new leader.
    pub(super) fn may_leave(&self, id: PieceId, unit: UnitId) -> Result<(), Refusal> {
        if self.leader(unit) != Some(id) {
            return Ok(());
        }
        let mut after = self.clone();
        after.leave(id, unit);
        let left: Vec<(PieceId, Point)> = after
            .models(unit)
            .map(|(id, model)| (id, model.at))
            .collect();
        Refusal::unless(
            after.keeps_discipline(&left),
            "the rest would not be within their new leader's Discipline",
        )
    }
}
