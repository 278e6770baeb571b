//! Everything that is true of a battle at one moment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::card::HAND_TO_HAND;
use super::field::Field;
use super::house_rules::HouseRules;
use super::mines::SMOKE_DIAMETER;
use super::mission::Progress;
use super::{Card, Event, Options, Piece, Role, Squad};
use crate::content::{Map, is_default};
use crate::engine::{
    Agenda, FollowsAgenda, PerPlayer, PieceId, Player, Refusal, Revision, SightRulings,
};
use crate::geometry::movement::Ground;
use crate::geometry::sight::{self, Column, Scene, Verdict};
use crate::geometry::{Facing, Model, Point, Terrain};

pub const MOST_PIECES: usize = 2_000;

/// The refusal for a hidden target. Naming what hides it is slow, so that is left to
/// [`Battle::naming_blockers`].
pub const HIDDEN: Refusal = Refusal::Hidden { by: Vec::new() };

/// What a battle begins with. It holds its map and cards whole, so a save needs no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub map: Arc<Map>,
    pub players: PerPlayer<String>,
    pub squads: PerPlayer<Squad>,
    /// Each player's spawn zone, if the mission leaves them no choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: Option<PerPlayer<u8>>,
    /// The card for each player's turret, if they play with turrets.
    pub turret: Option<Arc<Card>>,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub(super) setup: Arc<Setup>,
    /// A [`PieceId`] is an index into this list, so no piece is ever taken out.
    pub(super) pieces: Vec<Piece>,
    pub(super) smoke: Vec<Cloud>,
    /// Each player's spawn zone, once sides are picked.
    pub(super) zones: Option<PerPlayer<u8>>,
    pub(super) round: u16,
    pub(super) phase: Phase,
    /// The captain of the side that controlled the objective at the last End Phase.
    pub(super) streak: Option<Player>,
    /// At how many End Phases in a row before the last that side controlled it too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) earlier_holds: u8,
    /// The last round that saw damage or control.
    pub(super) last_eventful_round: u16,
    /// This phase's latest roll-off: for which Initiative, and who won it.
    pub(super) tie_break: Option<(u8, Player)>,
    /// How many abilities damage has set off in this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) chained: u8,
    /// Where the rulebook's objective is, if a referee has moved it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) objective: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) overruled: SightRulings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) mission: Option<Progress>,
    /// The players who have no unit left, while the others play on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) knocked_out: Vec<Player>,
    pub(super) asking: Ask,
    pub(super) agenda: Agenda<Step>,
    /// What the command being applied has led to so far. Empty between commands.
    #[serde(skip)]
    pub(super) events: Vec<Event>,
    #[serde(skip)]
    pub(super) revision: Revision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Setup,
    Assignment,
    Action,
    Combat,
    End,
}

/// What one model sees of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    /// The share of the target that is seen, from 0 to 1.
    pub visible: f64,
    pub verdict: Verdict,
}

/// A smoke marker, and the round in whose End Phase it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cloud {
    pub at: Point,
    pub until: u16,
}

impl Battle {
    pub fn new(setup: Arc<Setup>) -> Self {
        let mut pieces = Vec::new();
        for player in setup.players.players() {
            for card in &setup.squads[player].cards {
                pieces.push(Piece::new(Role::Unit(player), card.clone()));
            }
        }
        if let Some(card) = &setup.turret {
            for player in setup.players.players() {
                pieces.push(Piece::new(Role::Turret(player), card.clone()));
            }
        }

        let mut battle = Self {
            zones: setup.zones.clone(),
            mission: Progress::start(&setup),
            knocked_out: Vec::new(),
            setup,
            pieces,
            smoke: Vec::new(),
            round: 0,
            phase: Phase::Setup,
            streak: None,
            earlier_holds: 0,
            last_eventful_round: 0,
            tie_break: None,
            chained: 0,
            objective: None,
            overruled: SightRulings::default(),
            asking: Ask::DeploymentRollOff,
            agenda: [Step::RollForMine(0)].into(),
            events: Vec::new(),
            revision: Revision::LATEST,
        };
        battle.number_like_pieces();
        battle.run_agenda();
        battle
    }

    pub(super) fn add(&mut self, piece: Piece) {
        self.pieces.push(piece);
        self.number_like_pieces();
    }

    /// Numbers the pieces that share a name, so that players can tell them apart.
    fn number_like_pieces(&mut self) {
        let cards: Vec<Arc<Card>> = self.pieces.iter().map(|piece| piece.card.clone()).collect();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            let count_alike = |cards: &[Arc<Card>]| {
                cards
                    .iter()
                    .filter(|card| card.name == piece.card.name)
                    .count()
            };
            piece.number = if count_alike(&cards) > 1 {
                Some(u8::try_from(count_alike(&cards[..=index])).unwrap_or(u8::MAX))
            } else {
                None
            };
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn asking(&self) -> &Ask {
        &self.asking
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn smoke(&self) -> impl Iterator<Item = Point> {
        self.smoke.iter().map(|cloud| cloud.at)
    }

    pub fn pieces(&self) -> impl Iterator<Item = (PieceId, &Piece)> {
        (0..).map(PieceId).zip(&self.pieces)
    }

    /// The pieces that are on the table, and their models.
    pub fn on_table(&self) -> impl Iterator<Item = (PieceId, &Piece, Model)> {
        self.pieces()
            .filter_map(|(id, piece)| Some((id, piece, piece.model()?)))
    }

    /// A player's units on the table. A turret is not one.
    pub(super) fn units(&self, player: Player) -> impl Iterator<Item = (PieceId, &Piece, Model)> {
        self.on_table()
            .filter(move |(_, piece, _)| piece.role == Role::Unit(player))
    }

    /// A piece that a command names, which need not exist.
    pub(super) fn named(&self, id: Option<PieceId>) -> Result<(PieceId, &Piece), Refusal> {
        id.and_then(|id @ PieceId(index)| Some((id, self.pieces.get(usize::from(index))?)))
            .ok_or(Refusal::rule("there is no such piece"))
    }

    /// Whose piece this is. Only a mine has no owner, and a mine never acts.
    pub(super) fn player_of(&self, id: PieceId) -> Player {
        self[id].owner().unwrap_or(Player::One)
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.setup.map.terrain
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field(&self.setup.map)
    }

    pub(super) fn ground(&self, id: PieceId) -> Arc<Ground> {
        self.terrain().ground(self[id].card.body())
    }

    /// `target` is the piece that is looked at, whose miniature may be what is judged.
    fn with_scene<T>(&self, target: Option<PieceId>, look: impl FnOnce(Scene) -> T) -> T {
        let smoke: Vec<Column> = self
            .smoke()
            .filter_map(|at| Column::smoke(at, SMOKE_DIAMETER))
            .collect();
        look(Scene {
            columns: &smoke,
            sight_settings: self.setup.options.sight,
            miniature: target.and_then(|id| self[id].card.mesh.as_ref()),
            ..Scene::bare(self.terrain())
        })
    }

    /// The share of `to` that `from` sees, and what that means under this battle's options. `target`
    /// is the piece that stands as `to`, unless that is a marker.
    pub(super) fn sight(&self, from: Model, to: Model, target: Option<PieceId>) -> Sighting {
        let visible = self.with_scene(target, |scene| scene.visible(from, to));
        let verdict = match self.ruling(from, to) {
            Some(verdict) => verdict,
            None => self.setup.options.sight.verdict(visible),
        };
        Sighting { visible, verdict }
    }

    /// The referee's verdict on sight from one model to another, if there is one.
    fn ruling(&self, from: Model, to: Model) -> Option<Verdict> {
        self.overruled.between(from.at, to.at)
    }

    /// The refusal that names what hides `to` from `from`.
    pub(super) fn hidden(&self, from: Model, to: Model, target: Option<PieceId>) -> Refusal {
        if self.ruling(from, to).is_some() {
            return Refusal::rule("blocked, by a ruling");
        }
        Refusal::Hidden {
            by: self.with_scene(target, |scene| {
                scene.study(from, to).blocker_names(scene.terrain)
            }),
        }
    }

    /// Adds the names of what hides the target to [`HIDDEN`], and passes any other refusal on.
    pub(super) fn naming_blockers(
        &self,
        refusal: Refusal,
        viewer: PieceId,
        target: PieceId,
    ) -> Refusal {
        match self.both_on_table(viewer, target) {
            Ok((from, to)) if refusal == HIDDEN => self.hidden(from, to, Some(target)),
            _ => refusal,
        }
    }

    pub(super) fn house(&self) -> HouseRules {
        self.setup.options.house
    }

    pub(super) fn in_hand_to_hand(&self, a: Model, b: Model) -> bool {
        a.distance(b) <= self.house().hand_to_hand && sight::joined(self.terrain(), a, b)
    }

    /// Within 1" with no terrain between: the test for the objective, for cargo and for a touch.
    pub(super) fn in_contact(&self, a: Model, b: Model) -> bool {
        a.distance(b) <= HAND_TO_HAND && sight::joined(self.terrain(), a, b)
    }

    /// Whether a piece may end up at a point without turning.
    pub(super) fn may_stand(&self, id: PieceId, at: Point) -> Result<(), Refusal> {
        self.may_stand_facing(id, at, self[id].facing)
    }

    /// Whether a piece may end up at a point: on good ground, and on no other piece.
    pub(super) fn may_stand_facing(
        &self,
        id: PieceId,
        at: Point,
        facing: Facing,
    ) -> Result<(), Refusal> {
        self.has_room_for(self[id].model_at(at).turned_to(facing), &[id])
    }

    /// Whether a model may stand as it does, once the pieces that are `leaving` have gone.
    pub(super) fn has_room_for(&self, model: Model, leaving: &[PieceId]) -> Result<(), Refusal> {
        self.terrain()
            .ground(model.body)
            .stand_facing(model.at, model.facing)
            .map_err(|obstacle| Refusal::rule(obstacle.explain(self.terrain())))?;
        match self.overlapped_by(model, leaving) {
            Some(other) => Err(Refusal::Occupied {
                by: self[other].name(),
            }),
            None => Ok(()),
        }
    }

    /// The other piece that this one would overlap at a point, without turning.
    pub(super) fn occupant(&self, id: PieceId, at: Point) -> Option<PieceId> {
        self.overlapped_by(self[id].model_at(at), &[id])
    }

    fn overlapped_by(&self, model: Model, leaving: &[PieceId]) -> Option<PieceId> {
        self.on_table()
            .find(|&(other, _, there)| model.overlaps(there) && !leaving.contains(&other))
            .map(|(other, ..)| other)
    }

    /// The round in whose End Phase something that is placed now clears.
    pub(super) fn expiry(&self) -> u16 {
        self.round.saturating_add((self.phase == Phase::End).into())
    }
}

impl std::ops::Index<PieceId> for Battle {
    type Output = Piece;
    fn index(&self, PieceId(index): PieceId) -> &Piece {
        &self.pieces[usize::from(index)]
    }
}

impl std::ops::IndexMut<PieceId> for Battle {
    fn index_mut(&mut self, PieceId(index): PieceId) -> &mut Piece {
        &mut self.pieces[usize::from(index)]
    }
}
