//! The rout, which ends Annihilation once one side has an army and the other never will again.

use super::state::Mission;
use super::{Battle, Kind, Status};
use crate::engine::{PieceId, Player, Revision};

impl Battle {
    /// Whether a player has lost an army for good, while the enemy has a Field Unit on the table.
    pub(super) fn is_routed(&self, player: Player) -> bool {
        if self.terms.mission != Mission::Annihilation || self.revision < Revision::Third {
            return false;
        }
        let field_units = || self.entries(player).filter(|&id| self.kind(id).is_field());
        let can_fight = |id| match self[id].status {
            Status::Standing(_) | Status::Training(_) => true,
            Status::Listed => self.has_the_buildings_for(id),
            Status::Withheld | Status::Lost => false,
        };
        field_units().any(|id| self[id].status == Status::Lost)
            && !field_units().any(can_fight)
            && self.army(player.other()).next().is_some()
    }

    /// Whether each building that a Field Unit's training takes is on the table or in the list.
    fn has_the_buildings_for(&self, unit: PieceId) -> bool {
        let owner = self.owner(unit);
        let card = self.card(unit);
        let remaining = || {
            let entries = self.entries(owner);
            let kept = entries.filter(|&id| self[id].status != Status::Lost);
            kept.map(|id| self.card(id))
        };
        let has = |kind: Kind| remaining().any(|other| other.is == kind);
        let has_crystals = self.sides[owner].stock.crystals >= card.cost.crystals;
        let mut needs = card.needs.iter();
        has(Kind::Production)
            && (has_crystals || has(Kind::Extractor))
            && needs.all(|name| remaining().any(|other| other.is_named(name)))
    }
}
