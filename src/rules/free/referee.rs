//! What a referee may change on the free table, which is everything.

use super::{FreeTable, MOST_PIECES, Piece};
use crate::engine::{
    Dial, DialKind, DialName, Figure, PieceId, PieceTemplate, Player, RefereeAction, Refereed,
    Refusal, Rules, SmokeView, Tally,
};
use crate::geometry::{Body, Facing, Length, Point, Terrain};
use crate::sight_rules::SightRule;

/// The numbers that a referee may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Damage,
    HitPoints,
}

impl DialKind for Number {
    const ALL: &'static [Self] = &[Self::Damage, Self::HitPoints];

    fn name(self) -> DialName {
        match self {
            Self::Damage => DialName::new("damage", "Damage"),
            Self::HitPoints => DialName::new("hit-points", "Hit Points"),
        }
    }
}

impl FreeTable {
    pub(super) fn piece(&self, PieceId(index): PieceId) -> Option<&Piece> {
        self.pieces.get(usize::from(index))
    }

    fn piece_mut(&mut self, PieceId(index): PieceId) -> &mut Piece {
        &mut self.pieces[usize::from(index)]
    }
}

impl Refereed for FreeTable {
    type Dial = Number;

    const OPEN: bool = true;

    fn table(&self) -> &Terrain {
        &self.map.terrain
    }

    fn check_piece(&self, piece: PieceId, _: &RefereeAction) -> Result<(), Refusal> {
        Refusal::unless(self.piece(piece).is_some(), "there is no such piece")
    }

    fn dials(&self, piece: PieceId) -> Vec<Dial> {
        let Some(piece) = self.piece(piece) else {
            return Vec::new();
        };
        let hit_points = piece.what.hit_points;
        vec![
            Dial::new(
                Number::Damage,
                piece.damage,
                0..=hit_points.max(piece.damage),
            ),
            Dial::new(Number::HitPoints, hit_points, 0..=100),
        ]
    }

    fn effects(&self, piece: PieceId) -> Vec<(String, bool)> {
        let effects = self
            .piece(piece)
            .into_iter()
            .flat_map(|piece| &piece.effects);
        effects.map(|effect| (effect.clone(), true)).collect()
    }

    fn templates(&self) -> Vec<PieceTemplate> {
        let flat = Body::round(Length::inches(1), Length::from_inches(0.25));
        vec![
            PieceTemplate {
                hit_points: 1,
                ..PieceTemplate::new("Model", Figure::Trooper, Body::STANDARD)
            },
            PieceTemplate::new("Marker", Figure::Marker, flat),
            PieceTemplate::new("Objective", Figure::Objective, flat),
            PieceTemplate::new(
                "Smoke",
                Figure::Smoke,
                Body::round(Length::inches(5), flat.height),
            ),
        ]
    }

    fn template_of(&self, piece: PieceId) -> Option<PieceTemplate> {
        Some(self.piece(piece)?.what.clone())
    }

    fn tallies(&self) -> Vec<(Tally, u16)> {
        let mut tallies = vec![(Tally::Round, self.round())];
        let players = self.scores.players();
        tallies.extend(players.map(|player| (Tally::Score(player), self.scores[player])));
        tallies
    }

    fn alter_piece(&mut self, piece: PieceId, name: &str, body: Body) -> Result<(), Refusal> {
        let what = &mut self.piece_mut(piece).what;
        what.name = name.into();
        what.base = body.base;
        what.height = body.height;
        Ok(())
    }

    fn set_tally(&mut self, tally: Tally, value: u16) -> Result<(), Refusal> {
        match tally {
            Tally::Round => self.rounds_played = value.saturating_sub(1),
            Tally::Score(player) => self.scores[player] = value,
        }
        Ok(())
    }

    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal> {
        self.piece_mut(piece).at = Some(to);
        Ok(())
    }

    fn turn_piece(&mut self, piece: PieceId, facing: Facing) -> Result<(), Refusal> {
        let has_facing = self
            .piece(piece)
            .is_some_and(|piece| self.has_facing(&piece.what));
        Refusal::unless(has_facing, "a round model has no facing")?;
        self.piece_mut(piece).facing = facing;
        Ok(())
    }

    fn set_sight_rule(&mut self, rule: Option<SightRule>) -> Result<(), Refusal> {
        self.sight_rule = rule;
        Ok(())
    }

    fn set_dial(&mut self, piece: PieceId, dial: Number, value: u8) {
        let piece = self.piece_mut(piece);
        match dial {
            Number::Damage => piece.damage = value,
            Number::HitPoints => piece.what.hit_points = value,
        }
    }

    fn set_effect(&mut self, piece: PieceId, effect: &str, on: bool) {
        let effects = &mut self.piece_mut(piece).effects;
        effects.retain(|other| other != effect);
        if on {
            effects.push(effect.into());
        }
    }

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal> {
        self.piece_mut(piece).at = None;
        Ok(())
    }

    fn place_piece(
        &mut self,
        what: &PieceTemplate,
        owner: Option<Player>,
        at: Point,
    ) -> Result<(), Refusal> {
        if self.pieces.len().max(self.smoke.len()) >= MOST_PIECES {
            return Err(Refusal::rule("the table is over the limit of 2,000 pieces"));
        }
        if what.figure == Figure::Smoke {
            let diameter = what.base.diameter();
            let diameter =
                diameter.ok_or(Refusal::rule("smoke is round, so give it a diameter"))?;
            self.smoke.push(SmokeView { at, diameter });
        } else {
            self.pieces.push(Piece {
                what: what.clone(),
                owner,
                at: Some(at),
                facing: Facing::default(),
                damage: 0,
                effects: Vec::new(),
            });
        }
        Ok(())
    }

    fn clear_smoke(&mut self, at: Point) -> Result<(), Refusal> {
        self.smoke.retain(|smoke| smoke.at != at);
        Ok(())
    }
}
