//! Moving hex by hex: what a move may cost, where it can end, and what it picks up.

use std::collections::VecDeque;

use super::agenda::{Moment, Step};
use super::event::Moved;
use super::{Battle, Effect, Event, TokenKind, Upgrade};
use crate::content::{Board, Footing};
use crate::engine::{PieceId, Refusal};
use crate::geometry::Hex;

pub const ADVANCE: u8 = 3;
pub const DASH: u8 = 2;

/// The cheapest way that is known to one hex.
#[derive(Clone, Copy)]
struct Visit {
    hex: Hex,
    cost: u8,
    /// The index of the visit before this one. The start has its own index.
    previous: usize,
}

/// Every hex that a unit can get to or through in one move.
pub struct Reach {
    /// The start comes first.
    visits: Vec<Visit>,
    /// The hexes where the move may end.
    pub ends: Vec<Hex>,
}

impl Reach {
    /// Every hex that so much movement gets to, through those that it `may_enter`. It names no ends
    /// yet.
    pub(super) fn search(
        board: &Board,
        from: Hex,
        allowance: u8,
        may_enter: impl Fn(Hex) -> bool,
    ) -> Self {
        let mut visits = vec![Visit {
            hex: from,
            cost: 0,
            previous: 0,
        }];
        let mut open = VecDeque::from([0_usize]);
        let mut known: Vec<Option<usize>> = vec![None; board.grid.count()];
        if let Some(index) = board.grid.index(from) {
            known[index] = Some(0);
        }
        while let Some(current) = open.pop_front() {
            let Visit {
                hex, cost: spent, ..
            } = visits[current];
            // A move keeps the height that it began at.
            let height = board.level(hex).max(board.level(from));
            for next in hex.neighbours().into_iter().filter(|_| spent < allowance) {
                let cost = spent.saturating_add(1 + board.level(next).saturating_sub(height));
                let Some(index) = board.grid.index(next).filter(|_| cost <= allowance) else {
                    continue;
                };
                let visit = Visit {
                    hex: next,
                    cost,
                    previous: current,
                };
                match known[index] {
                    Some(seen) if cost < visits[seen].cost => visits[seen] = visit,
                    None if may_enter(next) => {
                        known[index] = Some(visits.len());
                        visits.push(visit);
                    }
                    _ => continue,
                }
                open.extend(known[index]);
            }
        }
        Self {
            visits,
            ends: Vec::new(),
        }
    }

    pub fn cost(&self, to: Hex) -> Option<u8> {
        self.visits
            .iter()
            .find(|visit| visit.hex == to)
            .map(|visit| visit.cost)
    }

    /// The hexes from the start to `to`.
    pub(super) fn path(&self, to: Hex) -> Vec<Hex> {
        let before =
            |&index: &usize| Some(self.visits[index].previous).filter(|&before| before != index);
        let back =
            std::iter::successors(self.visits.iter().position(|visit| visit.hex == to), before);
        let mut path: Vec<Hex> = back.map(|index| self.visits[index].hex).collect();
        path.reverse();
        path
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub unit: PieceId,
    /// The hexes from where the unit stands to its end. It is never empty.
    pub path: Vec<Hex>,
    pub cost: u8,
    pub how: Moved,
}

impl Move {
    pub fn end(&self) -> Hex {
        self.path[self.path.len() - 1]
    }
}

/// Whether a hex is water or debris.
pub(super) fn is_rough(board: &Board, hex: Hex) -> bool {
    board
        .cell(hex)
        .is_some_and(|cell| matches!(cell.footing, Footing::Water | Footing::Debris))
}

/// Whether the ground lets a unit into a hex, whoever else is there.
pub(super) fn may_enter_ground(board: &Board, hex: Hex, hovers: bool) -> Result<(), Refusal> {
    let cell = board
        .cell(hex)
        .ok_or(Refusal::rule("that is off the board"))?;
    Refusal::unless(
        cell.footing != Footing::Impassable || hovers,
        "only Hover units enter impassable hexes",
    )
}

impl Battle {
    pub(super) fn is_rough(&self, hex: Hex) -> bool {
        is_rough(self.board(), hex)
    }

    /// The enemy units and Garrisons that would engage a unit in a hex.
    pub(super) fn engagers(&self, unit: PieceId, at: Hex) -> impl Iterator<Item = PieceId> {
        let engages = move |hex: Hex| {
            hex.distance(at) == 1 && self.board().level(hex) == self.board().level(at)
        };
        self.forces(self[unit].owner.other())
            .filter(move |&(_, hex)| engages(hex))
            .map(|(id, _)| id)
    }

    pub(super) fn advance_of(&self, unit: PieceId) -> u8 {
        ADVANCE.saturating_add(self[unit].count(Upgrade::Speed))
    }

    /// What is left of a move of so many hexes that begins here.
    pub(super) fn allowance(&self, unit: PieceId, from: Hex, hexes: u8) -> u8 {
        let engaged = self.engagers(unit, from).next().is_some();
        hexes.saturating_sub(u8::from(engaged) + u8::from(self.is_rough(from)))
    }

    fn is_deploying(&self, unit: PieceId) -> bool {
        self.turn
            .as_ref()
            .is_some_and(|turn| turn.unit == unit && turn.deploying)
    }

    fn may_enter(&self, unit: PieceId, hex: Hex) -> Result<(), Refusal> {
        may_enter_ground(self.board(), hex, self[unit].machine().hover)?;
        Refusal::unless(
            self.forces(self[unit].owner.other())
                .all(|(_, at)| at != hex),
            "an enemy is there",
        )
    }

    pub(super) fn may_stand(&self, unit: PieceId, hex: Hex) -> Result<(), Refusal> {
        self.may_enter(unit, hex)?;
        Refusal::unless(
            self.forces(self[unit].owner)
                .all(|(id, at)| at != hex || id == unit),
            "an ally is there",
        )?;
        let base = self
            .tokens
            .iter()
            .any(|token| token.kind == TokenKind::Base && token.at == Some(hex));
        Refusal::unless(!base, "a unit may never end on a Base")
    }

    /// A reach for each hex that the move may begin in: a unit that deploys picks among its Bases.
    pub(super) fn reaches(&self, unit: PieceId, hexes: u8) -> Vec<Reach> {
        let from = |start: Hex| self.reach(unit, start, hexes);
        if self.is_deploying(unit) {
            let bases = self.owned(self[unit].owner, TokenKind::Base);
            bases.map(|(_, base)| from(base)).collect()
        } else {
            self[unit].at.map(from).into_iter().collect()
        }
    }

    /// Where a move may end, besides where it begins.
    pub(super) fn destinations(&self, unit: PieceId, hexes: u8) -> Vec<Hex> {
        let mut ends: Vec<Hex> = self
            .reaches(unit, hexes)
            .into_iter()
            .flat_map(|reach| reach.ends)
            .collect();
        ends.sort_by_key(|hex| hex.place());
        ends.dedup();
        ends
    }

    fn reach(&self, unit: PieceId, from: Hex, hexes: u8) -> Reach {
        let allowance = self.allowance(unit, from, hexes);
        let Reach { visits, .. } = Reach::search(self.board(), from, allowance, |hex| {
            self.may_enter(unit, hex).is_ok()
        });
        let ends = visits[1..]
            .iter()
            .map(|visit| visit.hex)
            .filter(|&hex| self.may_stand(unit, hex).is_ok())
            .collect();
        Reach { visits, ends }
    }

    pub(super) fn can_get_out(&self, unit: PieceId) -> bool {
        let advanced = self.turn.as_ref().is_some_and(|turn| turn.advanced);
        let hexes = if advanced {
            DASH
        } else {
            self.advance_of(unit)
        };
        !self.destinations(unit, hexes).is_empty()
    }

    /// The cheapest way to a hex.
    pub(super) fn plan_move(
        &self,
        unit: PieceId,
        to: Hex,
        hexes: u8,
        how: Moved,
    ) -> Result<Move, Refusal> {
        self.may_stand(unit, to)?;
        let cheapest = |reaches: Vec<Reach>| {
            reaches
                .into_iter()
                .filter_map(|reach| Some((reach.cost(to)?, reach)))
                .min_by_key(|&(cost, _)| cost)
        };
        if let Some((cost, reach)) = cheapest(self.reaches(unit, hexes)) {
            return Ok(Move {
                unit,
                path: reach.path(to),
                cost,
                how,
            });
        }
        let Some((cost, reach)) = cheapest(self.reaches(unit, u8::MAX)) else {
            return Err(Refusal::rule("there is no way there"));
        };
        let allowance = self.allowance(unit, reach.visits[0].hex, hexes);
        Err(Refusal::rule(format!(
            "{to} takes {cost} hexes of movement, and it has {allowance}"
        )))
    }

    pub(super) fn make_move(&mut self, step: Move) {
        let end = step.end();
        let Move {
            unit, path, how, ..
        } = step;
        if path.len() < 2 {
            return;
        }
        self[unit].at = Some(end);
        if let Some(turn) = &mut self.turn
            && turn.unit == unit
        {
            turn.deploying = false;
        }
        self.events.push(Event::Moved { unit, path, how });
        if matches!(how, Moved::Advance | Moved::Dash) {
            self.agenda.put_first(Step::Chance(
                self[unit].owner.other(),
                Moment::Approach(unit),
            ));
        }
        let loose =
            |kind| matches!(kind, TokenKind::Energy | TokenKind::Upgrade) && how != Moved::Pushed;
        let found = self
            .tokens
            .iter_mut()
            .find(|token| token.at == Some(end) && loose(token.kind));
        let Some(token) = found else { return };
        token.at = None;
        if token.kind == TokenKind::Energy {
            self.affect(Effect::Energy(1), unit);
        } else {
            self.agenda.put_first(Step::Upgrade(unit));
        }
    }

    /// Pushes a unit straight away from a hex until something stops it. Of two ways that are as
    /// straight, it takes a free one.
    pub(super) fn push(&mut self, unit: PieceId, away_from: Hex, hexes: u8) {
        let Some(start) = self[unit].at else { return };
        let way = (start.plan() - away_from.plan()).normalize_or_zero();
        let next = |&hex: &Hex| {
            let straight = |next: &Hex| (next.plan() - hex.plan()).dot(way) > 0.86;
            let free = |next: &Hex| {
                self.board().level(*next) <= self.board().level(hex)
                    && self.may_stand(unit, *next).is_ok()
            };
            hex.neighbours().into_iter().filter(straight).find(free)
        };
        let path = std::iter::successors(Some(start), next)
            .take(usize::from(hexes) + 1)
            .collect();
        self.make_move(Move {
            unit,
            path,
            cost: 0,
            how: Moved::Pushed,
        });
    }
}
