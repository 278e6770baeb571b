//! The Timeline: whose token is next, and what the end of an activation and of a Phase bring.

use super::agenda::{Ending, Step};
use super::state::{Activation, DRAW};
use super::{Battle, Effect, Event, Status, TokenKind};
use crate::engine::{PieceId, Player};
use crate::geometry::Hex;

/// The spaces of each Phase.
pub const PHASES: [u8; 2] = [10, 10];
pub const LAST_SPACE: u8 = PHASES[0] + PHASES[1];
/// What a unit pays that cannot leave its Base, and one that is defeated.
pub const SETBACK: u8 = 2;

/// A unit's contest for an objective, at the end of its activation.
#[derive(Clone, Copy)]
pub struct Contest {
    pub objective: PieceId,
    /// The units on or next to the objective, the contesting one among them.
    pub allies: u8,
    pub enemies: u8,
    /// Who holds the objective afterwards.
    pub holder: Option<Player>,
}

impl Battle {
    /// The tokens from the lowest space up, and on one space from the top down.
    pub(super) fn stacks(&self) -> Vec<(PieceId, u8)> {
        let mut tokens: Vec<_> = self.units().map(|(id, unit)| (id, unit.space)).collect();
        tokens.sort_by_key(|&(id, space)| (space, self[id].depth));
        tokens
    }

    /// Of some units, the one that acts first after this player has.
    pub(super) fn first_of(
        &self,
        units: impl Iterator<Item = PieceId>,
        last: Option<Player>,
    ) -> Option<PieceId> {
        units.min_by_key(|&id| (self[id].space, Some(self[id].owner) == last, self[id].depth))
    }

    /// The order in which all would act, if no token moved.
    pub(super) fn activation_order(&self) -> Vec<PieceId> {
        let mut order = Vec::new();
        let mut last = self.last;
        while let Some(next) = self.first_of(
            self.units()
                .map(|(id, _)| id)
                .filter(|id| !order.contains(id)),
            last,
        ) {
            last = Some(self[next].owner);
            order.push(next);
        }
        order
    }

    /// Whether both players have a token on the lowest space.
    pub(super) fn opening_is_tied(&self) -> bool {
        let lowest = |player| {
            self.units
                .iter()
                .filter(|unit| unit.owner == player)
                .map(|unit| unit.space)
                .min()
        };
        lowest(Player::One) == lowest(Player::Two)
    }

    /// Puts a unit's token on a space, underneath whatever is there.
    pub(super) fn put_token(&mut self, unit: PieceId, space: u8) {
        if space != self[unit].space {
            let deepest = self
                .units
                .iter()
                .filter(|other| other.space == space)
                .map(|other| other.depth)
                .max();
            self[unit].space = space;
            self[unit].depth = deepest.map_or(0, |depth| depth.saturating_add(1));
        }
    }

    pub(super) fn move_token(&mut self, unit: PieceId, spaces: u8) {
        self.put_token(unit, self[unit].space.saturating_add(spaces));
    }

    /// Begins the next activation, or else ends the Phase.
    pub(super) fn go_on(&mut self) {
        let last_space: u8 = PHASES.iter().take(self.phase.into()).sum();
        match self
            .first_of(self.units().map(|(id, _)| id), self.last)
            .filter(|&next| self[next].space <= last_space)
        {
            Some(next) => self.activate(next),
            None => self.end_phase(),
        }
    }

    fn activate(&mut self, unit: PieceId) {
        let owner = self[unit].owner;
        let deploying = self[unit].at.is_none();
        let turn = Activation {
            unit,
            deploying,
            advanced: false,
            paid: false,
            extras: Vec::new(),
            used: Vec::new(),
            played: [false; 2],
            boons: Vec::new(),
            looked: false,
        };
        self.turn = Some(turn);
        self.last = Some(owner);
        self[unit].shields_spent = 0;
        self.events.push(Event::Activated {
            unit,
            space: self[unit].space,
        });
        if deploying {
            let base = self.owned(owner, TokenKind::Base).next();
            self[unit].at = base.map(|(_, hex)| hex);
        }
    }

    /// What the active unit's state forces on it, before it is asked anything.
    pub(super) fn constrain(&mut self, unit: PieceId) {
        if self.turn.as_ref().is_some_and(|turn| !turn.advanced) && self[unit].clear(Status::Slow) {
            if let Some(turn) = &mut self.turn {
                turn.advanced = true;
            }
            self.events.push(Event::Recovered(unit, Status::Slow));
        }
        if self.turn.as_ref().is_some_and(|turn| turn.deploying) && !self.can_get_out(unit) {
            self[unit].at = None;
            self.turn = None;
            self.events.push(Event::HemmedIn(unit));
            self.pay(unit, SETBACK);
            self.affect(Effect::Energy(1), unit);
        }
    }

    pub(super) fn pay(&mut self, unit: PieceId, spaces: u8) {
        self.move_token(unit, spaces);
        self.events.push(Event::Paid {
            unit,
            spaces,
            to: self[unit].space,
        });
    }

    /// How many allies and enemies would be on or next to an objective, if the unit stood at
    /// `from`.
    pub(super) fn contest(&self, unit: PieceId, from: Hex, objective: Hex) -> [u8; 2] {
        let near = |player| {
            self.machines(player)
                .filter(|&(id, hex)| id != unit && hex.distance(objective) <= 1)
                .count() as u8
        };
        [
            near(self[unit].owner) + u8::from(from.distance(objective) <= 1),
            near(self[unit].owner.other()),
        ]
    }

    /// The contests that a unit would have if it ended its activation in a hex.
    pub(super) fn contests(&self, unit: PieceId, from: Hex) -> impl Iterator<Item = Contest> {
        let owner = Some(self[unit].owner);
        let open = self
            .objectives()
            .filter(move |objective| objective.at.distance(from) <= 1 && objective.holder != owner);
        open.map(move |objective| {
            let [allies, enemies] = self.contest(unit, from, objective.at);
            let holder = match objective.holder {
                holder if allies <= enemies => holder,
                Some(_) => None,
                None => owner,
            };
            Contest {
                objective: objective.id,
                allies,
                enemies,
                holder,
            }
        })
    }

    pub(super) fn end_activation(&mut self, unit: PieceId) {
        let contests: Vec<_> = self[unit]
            .at
            .into_iter()
            .flat_map(|hex| self.contests(unit, hex))
            .collect();
        for contest in contests {
            let Contest {
                objective,
                allies,
                enemies,
                holder,
            } = contest;
            self.events.push(Event::Contested {
                unit,
                objective,
                allies,
                enemies,
            });
            self.hand_over(objective, holder);
        }
        self.turn = None;
    }

    pub(super) fn hand_over(&mut self, objective: PieceId, by: Option<Player>) {
        if let Some(token) = self.token_mut(objective)
            && token.side != by
        {
            token.side = by;
            self.events.push(Event::Held { objective, by });
        }
    }

    /// How many objectives a player holds, and what they score at the end of a Phase.
    pub(super) fn holdings(&self, player: Player) -> (u8, u16) {
        let mut count = 0_u8;
        let mut vp = 0;
        for objective in self.objectives() {
            if objective.holder == Some(player) {
                count = count.saturating_add(1);
                vp += u16::from(objective.vp);
            }
        }
        (count, vp)
    }

    pub(super) fn score(&mut self, player: Player, vp: u16) {
        self.sides[player].vp = self.sides[player].vp.saturating_add(vp);
    }

    fn end_phase(&mut self) {
        for player in Player::BOTH {
            let (objectives, vp) = self.holdings(player);
            self.score(player, vp);
            self.events.push(Event::Scored {
                player,
                objectives,
                vp,
            });
        }
        if usize::from(self.phase) < PHASES.len() {
            self.phase += 1;
            self.events.push(Event::PhaseBegan(self.phase));
            self.agenda
                .extend(Player::BOTH.map(|player| Step::Draw(player, DRAW)));
            return;
        }

        let winner = Player::BOTH
            .into_iter()
            .max_by_key(|&player| (self.sides[player].vp, self.last == Some(player)));
        self.finish(Ending {
            winner: winner.unwrap_or(Player::One),
            conceded: false,
        });
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.agenda = [Step::Over(ending)].into();
        self.events.push(Event::Ended);
    }
}
