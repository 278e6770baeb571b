//! Mines: rolling for them, waking them, and their blasts.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::field::MARKER;
use super::state::MOST_PIECES;
use super::{Battle, Card, Duration, Effect, Event, Piece, Role};
use crate::engine::{Figure, FollowsAgenda, Icon, PieceId, Refusal};
use crate::geometry::movement::Stretch;
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, Model, Point};

pub const SMOKE_DIAMETER: Length = Length::inches(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MineKind {
    Explosive,
    Sticky,
    Smoke,
    Stun,
}

/// What a mine does to every unit within `radius` of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast {
    pub effect: Effect,
    pub radius: Length,
}

/// A mine that a moving unit wakes.
#[derive(Clone, Copy)]
pub(super) struct Waking {
    pub mine: PieceId,
    /// How far along the stretch the mine wakes, from 0 to 1.
    pub share: f64,
}

impl MineKind {
    pub const ALL: [Self; 4] = [Self::Explosive, Self::Sticky, Self::Smoke, Self::Stun];

    /// The kind of mine that a die's face gives. `None` means "roll again".
    pub fn rolled(face: u8) -> Option<Self> {
        match face {
            3 => Some(Self::Explosive),
            4 => Some(Self::Sticky),
            5 => Some(Self::Smoke),
            6 => Some(Self::Stun),
            _ => None,
        }
    }

    /// A Smoke Mine has no blast: it leaves a smoke marker instead.
    pub fn blast(self) -> Option<Blast> {
        let (effect, radius) = match self {
            Self::Explosive => (Effect::Damage(1), Length::inches(4)),
            Self::Sticky => (Effect::Stuck, Length::inches(5)),
            Self::Stun => (Effect::Stun, Length::inches(6)),
            Self::Smoke => return None,
        };
        Some(Blast { effect, radius })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Explosive => "Explosive Mine",
            Self::Sticky => "Sticky Mine",
            Self::Smoke => "Smoke Mine",
            Self::Stun => "Stun Mine",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Explosive => Icon::Blast,
            Self::Sticky => Icon::Sticky,
            Self::Smoke => Icon::Smoke,
            Self::Stun => Icon::Stun,
        }
    }

    pub(super) fn piece(self) -> Piece {
        let card = Card {
            points: 0,
            initiative: 0,
            defense: 6,
            figure: Some(Figure::Mine(self.icon())),
            ..Card::plain(self.name(), MARKER)
        };
        Piece::new(Role::Mine(self), Arc::new(card))
    }
}

impl Battle {
    pub(super) fn roll_for_mine(&mut self, spot: u16) {
        if self.field().mine_spots().nth(spot.into()).is_some() {
            self.ask(Ask::MineKind { spot });
        } else {
            self.ask(Ask::DeploymentRollOff);
        }
    }

    pub(super) fn lay_mine(&mut self, spot: u16, face: u8) {
        self.events.push(Event::MineRolled { face });
        let Some(kind) = MineKind::rolled(face) else {
            return self.ask(Ask::MineKind { spot });
        };
        let at = self.field().mine_spots().nth(spot.into());
        self.add(Piece { at, ..kind.piece() });
        self.then([Step::RollForMine(spot.saturating_add(1))]);
    }

    /// Whether a unit may lay a mine at a point.
    pub(super) fn check_mine(
        &self,
        unit: PieceId,
        range: Length,
        at: Point,
    ) -> Result<(), Refusal> {
        let from = self.model_on_table(unit)?;
        let mine = MARKER.at(at);
        let distance = from.distance(mine);
        if distance > range {
            return Err(Refusal::OutOfRange { distance, range });
        }
        self.terrain()
            .ground(MARKER)
            .stand(at)
            .map_err(|obstacle| Refusal::rule(obstacle.explain(self.terrain())))?;
        if let Some((_, piece, _)) = self.on_table().find(|(_, _, other)| other.overlaps(mine)) {
            return Err(Refusal::Occupied { by: piece.name() });
        }
        if self.pieces.len() >= MOST_PIECES {
            return Err(Refusal::rule("the table is over the limit of 2,000 pieces"));
        }
        if self.sight(from, mine, None).verdict == Verdict::Blocked {
            return Err(self.hidden(from, mine, None));
        }
        Ok(())
    }

    pub(super) fn place_mine(&mut self, unit: PieceId, kind: MineKind, at: Point) {
        self.events.push(Event::MineLaid {
            unit,
            mine: PieceId(self.pieces.len() as u16),
            kind,
        });
        self.add(Piece {
            at: Some(at),
            ..kind.piece()
        });
    }

    pub(super) fn mines(&self) -> impl Iterator<Item = (PieceId, MineKind, Model)> {
        self.on_table()
            .filter_map(|(id, piece, model)| match piece.role {
                Role::Mine(kind) => Some((id, kind, model)),
                _ => None,
            })
    }

    /// The mines that a model would wake along a stretch, in the order in which they wake.
    pub(super) fn woken(&self, mover: Model, stretch: &Stretch) -> Vec<Waking> {
        let from = stretch.from.vec();
        let to = stretch.to.vec();
        let mut woken = Vec::new();
        for (mine, _, model) in self.mines() {
            if let Some(share) = model.first_closer(mover, from, to, self.house().mine_trigger) {
                woken.push(Waking { mine, share });
            }
        }
        woken.sort_by(|a, b| a.share.total_cmp(&b.share));
        woken
    }

    /// The other pieces within a mine's blast, nearest first. Terrain does not shield them.
    pub(super) fn in_blast(&self, mine: PieceId) -> Vec<PieceId> {
        let Role::Mine(kind) = self[mine].role else {
            return Vec::new();
        };
        let Some(centre) = self[mine].model() else {
            return Vec::new();
        };
        let Some(blast) = kind.blast() else {
            return Vec::new();
        };

        let vulnerable = self.on_table().filter(|&(id, piece, _)| {
            id != mine && (piece.owner().is_some() || kind == MineKind::Explosive)
        });
        let mut caught: Vec<_> = vulnerable
            .map(|(id, _, model)| (centre.distance(model), id))
            .filter(|&(distance, _)| distance <= blast.radius)
            .collect();
        caught.sort_unstable();
        caught.into_iter().map(|(_, id)| id).collect()
    }

    /// Sets off mines and those that they destroy, each once, all as one effect.
    pub(super) fn explode(&mut self, mines: Vec<PieceId>) {
        let mut chain = VecDeque::from(mines);
        while let Some(mine) = chain.pop_front() {
            let Role::Mine(kind) = self[mine].role else {
                continue;
            };
            let Some(at) = self[mine].at else {
                continue;
            };
            let caught = self.in_blast(mine);
            self[mine].at = None;
            self[mine].damage = 1;
            self.events.push(Event::Exploded { mine, kind, at });

            let Some(blast) = kind.blast() else {
                self.place_smoke(at);
                continue;
            };
            for piece in caught {
                match self[piece].role {
                    Role::Mine(_) => chain.push_back(piece),
                    _ => self.affect(mine, piece, blast.effect, Duration::Round),
                }
            }
        }
    }
}
