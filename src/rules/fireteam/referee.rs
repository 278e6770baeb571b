//! What a referee may change in Fireteam.

use super::{Battle, Nerve};
use crate::engine::{
    Dial, DialKind, DialName, PieceId, RefereeAction, Refereed, Refusal, SightRulings,
};
use crate::geometry::{Point, Terrain};

const PINNED: &str = "Pinned";
const BROKEN: &str = "Broken";
const OVERWATCH: &str = "Overwatch";

/// The numbers that a referee may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Damage,
    CommandPoints,
    OfficersPoints,
    Score,
}

impl DialKind for Number {
    const ALL: &'static [Self] = &[
        Self::Damage,
        Self::CommandPoints,
        Self::OfficersPoints,
        Self::Score,
    ];

    fn name(self) -> DialName {
        match self {
            Self::Damage => DialName::new("damage", "Damage"),
            Self::CommandPoints => DialName::new("command-points", "CP"),
            Self::OfficersPoints => DialName::new("officers-points", "Officer's CP"),
            Self::Score => DialName::new("sides-score", "Side's score"),
        }
    }
}

impl Refereed for Battle {
    type Dial = Number;

    const JUDGES_SIGHT: bool = true;

    fn table(&self) -> &Terrain {
        &self.map.terrain
    }

    fn check_piece(&self, piece: PieceId, _: &RefereeAction) -> Result<(), Refusal> {
        Refusal::unless(self.unit_of(piece).is_some(), "there is no such model")?;
        Refusal::unless(self[piece].at.is_some(), "that model is not on the table")
    }

    fn dials(&self, piece: PieceId) -> Vec<Dial> {
        let Some(unit) = self.unit_of(piece) else {
            return Vec::new();
        };
        let side = &self.sides[unit.owner()];
        let hit_points = self.stats(piece).hit_points as u8;
        vec![
            Dial::new(Number::Damage, self[piece].damage, 0..=hit_points),
            Dial::new(Number::CommandPoints, self[unit].points, 0..=20),
            Dial::new(Number::OfficersPoints, side.pool, 0..=20),
            Dial::tally(Number::Score, side.score),
        ]
    }

    fn effects(&self, piece: PieceId) -> Vec<(String, bool)> {
        let Some(unit) = self.unit_of(piece) else {
            return Vec::new();
        };
        let team = &self[unit];
        vec![
            (PINNED.into(), team.nerve == Nerve::Pinned),
            (BROKEN.into(), team.nerve == Nerve::Broken),
            (OVERWATCH.into(), team.watching),
        ]
    }

    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal> {
        let at = self.footing(piece, &self.land(piece), to.plan(), &[])?;
        self[piece].at = Some(at);
        Ok(())
    }

    fn set_dial(&mut self, piece: PieceId, dial: Number, value: u8) {
        let Some(unit) = self.unit_of(piece) else {
            return;
        };
        let is_lethal = value == self.stats(piece).hit_points as u8;
        match dial {
            Number::Damage if is_lethal => self.harm(None, piece, value),
            Number::Damage => self[piece].damage = value,
            Number::CommandPoints => self[unit].points = value,
            Number::OfficersPoints => self.sides[unit.owner()].pool = value,
            Number::Score => self.sides[unit.owner()].score = value.into(),
        }
    }

    fn set_effect(&mut self, piece: PieceId, effect: &str, on: bool) {
        let Some(unit) = self.unit_of(piece) else {
            return;
        };
        match effect {
            OVERWATCH => self[unit].watching = on,
            PINNED if on => self.set_nerve(unit, Nerve::Pinned),
            BROKEN if on => self.set_nerve(unit, Nerve::Broken),
            _ => self.set_nerve(unit, Nerve::Steady),
        }
    }

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal> {
        self.remove(piece);
        Ok(())
    }

    fn sight_rulings(&mut self) -> Option<&mut SightRulings> {
        Some(&mut self.overruled)
    }

    fn position(&self, piece: PieceId) -> Option<Point> {
        self[piece].at
    }
}
