//! What a referee may change in Outpost.

use super::card::TURNS;
use super::{Asset, Battle, Status};
use crate::engine::{
    Dial, DialKind, DialName, PieceId, RefereeAction, Refereed, Refusal, SightRulings,
};
use crate::geometry::{Point, Terrain};

const MOVED: &str = "Has moved";
const ACTED: &str = "Has acted";

/// The numbers that a referee may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Damage,
    Counters,
    Carbon,
    Crystals,
    Score,
}

impl DialKind for Number {
    const ALL: &'static [Self] = &[
        Self::Damage,
        Self::Counters,
        Self::Carbon,
        Self::Crystals,
        Self::Score,
    ];

    fn name(self) -> DialName {
        match self {
            Self::Damage => DialName::new("damage", "Damage"),
            Self::Counters => DialName::new("counters", "Counters"),
            Self::Carbon => DialName::new("sides-carbon", "Side's Carbon"),
            Self::Crystals => DialName::new("sides-crystals", "Side's Crystals"),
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
        Refusal::unless(self.has(piece), "only units and buildings can be changed")
    }

    fn dials(&self, piece: PieceId) -> Vec<Dial> {
        if !self.has(piece) {
            return Vec::new();
        }
        let asset = self[piece];
        let side = &self.sides[self.owner(piece)];

        let mut dials = Vec::new();
        if self.at(piece).is_some() {
            dials.push(Dial::new(
                Number::Damage,
                asset.damage,
                0..=self.hit_points(piece),
            ));
        }
        if asset.counters > 0 {
            dials.push(Dial::new(
                Number::Counters,
                asset.counters,
                0..=*TURNS.end(),
            ));
        }
        dials.push(Dial::tally(Number::Carbon, side.stock.carbon));
        dials.push(Dial::tally(Number::Crystals, side.stock.crystals));
        dials.push(Dial::tally(Number::Score, side.score));
        dials
    }

    fn effects(&self, piece: PieceId) -> Vec<(String, bool)> {
        if !self.has(piece) || self.at(piece).is_none() {
            return Vec::new();
        }
        vec![
            (MOVED.into(), self[piece].moved),
            (ACTED.into(), self[piece].acted),
        ]
    }

    /// Moving what is not on the table puts it there, finished.
    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal> {
        let post = self.footing(piece, to.plan(), &self.posts())?;
        if self.at(piece).is_none() {
            self[piece] = Asset::default();
        }
        self[piece].status = Status::Standing(post.model.at);
        Ok(())
    }

    fn set_dial(&mut self, piece: PieceId, dial: Number, value: u8) {
        let owner = self.owner(piece);
        match dial {
            Number::Damage if value == self.hit_points(piece) => self.harm(None, piece, value),
            Number::Damage => self[piece].damage = value,
            Number::Counters => self[piece].counters = value,
            Number::Carbon => self.sides[owner].stock.carbon = value.into(),
            Number::Crystals => self.sides[owner].stock.crystals = value.into(),
            Number::Score => self.sides[owner].score = value.into(),
        }
    }

    fn set_effect(&mut self, piece: PieceId, effect: &str, on: bool) {
        if effect == MOVED {
            self[piece].moved = on;
        } else {
            self[piece].acted = on;
        }
    }

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal> {
        Refusal::unless(self.at(piece).is_some(), "that is not on the table")?;
        self.remove(piece);
        Ok(())
    }

    fn sight_rulings(&mut self) -> Option<&mut SightRulings> {
        Some(&mut self.overruled)
    }

    fn position(&self, piece: PieceId) -> Option<Point> {
        self.at(piece)
    }
}
