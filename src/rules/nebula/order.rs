//! Who is activated next: by Initiative, then by damage, then by a roll-off.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::agenda::{Ask, Step};
use super::{Battle, Effect, Event, Phase, When};
use crate::engine::{FollowsAgenda, PieceId, Player, Revision};

/// Whether each unit that has been looked at can do something. Looking means a line of sight to
/// every enemy, so the answers are kept for as long as nothing happens.
type Able = BTreeMap<PieceId, bool>;

/// What comes next in a phase.
enum Next {
    Activate(PieceId),
    /// The turn of a unit that can do nothing.
    Skip(PieceId),
    Ask(Ask),
}

impl Battle {
    /// Activates the next unit, or asks which it is. The order is worked out anew each time.
    pub(super) fn next_activation(&mut self) {
        let mut able = Able::new();
        while let Some(next) = self.next_in_order(&mut able) {
            match next {
                Next::Skip(unit) => {
                    self[unit].waiting = false;
                    self.chained = 0;
                    // This only reports why the unit makes no attack.
                    self.offer_attack(unit, 1);
                }
                Next::Activate(unit) => {
                    self.then([Step::NextActivation]);
                    return self.activate(unit);
                }
                Next::Ask(ask) => {
                    self.then([Step::NextActivation]);
                    return self.ask(ask);
                }
            }
        }
    }

    /// `None` once every unit has had its turn.
    fn next_in_order(&mut self, able: &mut Able) -> Option<Next> {
        let initiatives = self.waiting().map(|unit| self[unit].initiative());
        let initiative = if self.phase == Phase::Action {
            initiatives.max()?
        } else {
            initiatives.min()?
        };
        let mut tied: Vec<PieceId> = self
            .waiting()
            .filter(|&unit| self[unit].initiative() == initiative)
            .collect();

        // Where nobody can do anything, the order cannot matter, so nobody is asked about it.
        if self.able_among(&tied, 1, able).is_empty() {
            tied.sort_by_key(|&unit| Reverse(self[unit].damage));
            return Some(Next::Skip(tied[0]));
        }
        let Some(player) = self.first_of(initiative) else {
            return Some(Next::Ask(Ask::TieRollOff { initiative }));
        };
        let least_damage = self.least_damage_to_go(player, initiative);
        tied.retain(|&unit| {
            self[unit].owner() == Some(player) && self[unit].damage >= least_damage
        });
        Some(match self.able_among(&tied, 2, able)[..] {
            [] => Next::Skip(tied[0]),
            [only] => Next::Activate(only),
            _ => Next::Ask(Ask::Activate {
                player,
                among: tied,
            }),
        })
    }

    /// Up to `most` of some units that can do something.
    fn able_among(&self, units: &[PieceId], most: usize, able: &mut Able) -> Vec<PieceId> {
        // Those nearest to the middle of the table are the likeliest to have a target.
        let middle = self.terrain().size() / 2.0;
        let away = |unit: PieceId| self[unit].at.map(|at| at.plan().distance(middle).to_bits());
        let mut units = units.to_vec();
        units.sort_by_cached_key(|&unit| away(unit));
        let is_able = |&unit: &PieceId| {
            *able
                .entry(unit)
                .or_insert_with(|| self.can_do_something(unit))
        };
        units.into_iter().filter(is_able).take(most).collect()
    }

    /// The pieces that have yet to take their turn in this phase.
    fn waiting(&self) -> impl Iterator<Item = PieceId> {
        self.pieces()
            .filter(|(_, piece)| piece.waiting)
            .map(|(id, _)| id)
    }

    /// A unit may go only if no other player has one waiting at its Initiative with more damage.
    fn least_damage_to_go(&self, player: Player, initiative: u8) -> u8 {
        if self.revision < Revision::Second {
            return 0;
        }
        let waiting = self.waiting().map(|unit| &self[unit]);
        waiting
            .filter(|other| other.owner() != Some(player) && other.initiative() == initiative)
            .map(|other| other.damage)
            .fold(0, u8::max)
    }

    /// A battle that was saved under the first rules may be offering units that the corrected rules
    /// hold back.
    pub(super) fn narrow_open_tie(&mut self) {
        let Ask::Activate { player, ref among } = self.asking else {
            return;
        };
        let may_go = |&unit: &PieceId| {
            self[unit].damage >= self.least_damage_to_go(player, self[unit].initiative())
        };
        let among: Vec<PieceId> = among.iter().copied().filter(may_go).collect();
        if !among.is_empty() {
            self.asking = Ask::Activate { player, among };
        }
    }

    /// Whose unit goes next among those of one Initiative. `None` calls for a roll-off.
    fn first_of(&mut self, initiative: u8) -> Option<Player> {
        let claims = self.claims(initiative);
        match self.strongest_claims(initiative)[..] {
            [unit] => {
                if claims.len() > 1 {
                    self.events.push(Event::MostDamaged(unit));
                }
                Some(self.player_of(unit))
            }
            ref tied => {
                let (rolled_for, winner) = self.tie_break?;
                let is_tied = tied.iter().any(|&unit| self.player_of(unit) == winner);
                (rolled_for == initiative && is_tied).then_some(winner)
            }
        }
    }

    /// Each player's most damaged unit that waits at an Initiative.
    fn claims(&self, initiative: u8) -> Vec<PieceId> {
        let most_damaged = |player: Player| {
            let own = self.waiting().filter(|&unit| {
                self[unit].owner() == Some(player) && self[unit].initiative() == initiative
            });
            own.max_by_key(|&unit| self[unit].damage)
        };
        self.players().filter_map(most_damaged).collect()
    }

    /// Those of the claims that have the most damage.
    fn strongest_claims(&self, initiative: u8) -> Vec<PieceId> {
        let mut claims = self.claims(initiative);
        let most = claims.iter().map(|&unit| self[unit].damage).max();
        claims.retain(|&unit| Some(self[unit].damage) == most);
        claims
    }

    /// The players who throw a die in the roll-off that is being asked for.
    pub(super) fn rolling_off(&self) -> Vec<Player> {
        match self.asking {
            Ask::TieRollOff { initiative } => {
                let tied = self.strongest_claims(initiative).into_iter();
                tied.map(|unit| self.player_of(unit)).collect()
            }
            _ => self.players().collect(),
        }
    }

    /// The winner of a roll-off, unless the highest face is shared.
    pub(super) fn roll_off(&mut self, faces: &[u8], initiative: Option<u8>) -> Option<Player> {
        let mut thrown = self.setup.players.map(|_| None);
        for (player, &face) in self.rolling_off().into_iter().zip(faces) {
            thrown[player] = Some(face);
        }
        let winner = thrown.highest();
        self.events.push(Event::RollOff {
            faces: thrown,
            initiative,
        });
        winner
    }

    /// Whether a unit's turn could matter, by public facts: a face-down token might be anything.
    fn can_do_something(&self, unit: PieceId) -> bool {
        self.phase == Phase::Action
            || self.unable_to_attack(unit).is_none()
            || !self.abilities_at(unit, When::Combat, None).is_empty()
    }

    pub(super) fn activate(&mut self, unit: PieceId) {
        self[unit].waiting = false;
        self.chained = 0;
        let (when, turn) = if self.phase == Phase::Action {
            (When::Activated, Step::Reveal(unit))
        } else {
            (When::Combat, Step::Fight(unit))
        };
        let mut steps = self.abilities_at(unit, when, None);
        steps.push(turn);
        self.then(steps);
    }

    pub(super) fn fight(&mut self, unit: PieceId) {
        let attacks = 1 + self[unit]
            .effects()
            .filter(|&effect| effect == Effect::ExtraAttack)
            .count();
        self.then([Step::Attack {
            unit,
            left: u8::try_from(attacks).unwrap_or(u8::MAX),
        }]);
    }
}
