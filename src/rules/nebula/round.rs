//! The four phases of a round, secret tokens, and how a battle ends.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::{Battle, Event, Phase, Power, Role, TokenSlot, When};
use crate::engine::{FollowsAgenda, PieceId, Player, Refusal};

/// This many rounds in a row with no damage and no control are a draw.
pub const STALEMATE_ROUNDS: u16 = 10;

/// A side is named by its captain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// This side held the objective at two End Phases in a row.
    Objective(Player),
    /// This side destroyed every enemy unit.
    WipeOut(Player),
    /// This side reached the score that wins the mission.
    Target(Player),
    /// This side had the most points when time ran out.
    Points(Player),
    /// This side defended, and nobody was ahead of it when time ran out.
    HeldOut(Player),
    /// This player gave up.
    Conceded(Player),
    BothWipedOut,
    Stalemate,
    RoundLimit,
}

impl Battle {
    pub(super) fn begin(&mut self, phase: Phase) {
        if phase == Phase::Assignment {
            self.round = self.round.saturating_add(1);
        }
        self.phase = phase;
        self.tie_break = None;
        self.chained = 0;
        self.events.push(Event::Began {
            round: self.round,
            phase,
        });
        for piece in &mut self.pieces {
            let takes_a_turn = match piece.role {
                Role::Unit(_) => matches!(phase, Phase::Action | Phase::Combat),
                Role::Turret(_) => phase == Phase::Combat,
                Role::Mine(_) => false,
            };
            piece.waiting = piece.at.is_some() && takes_a_turn;
        }

        match phase {
            Phase::Setup => {}
            Phase::Assignment => {
                let tokens = self.players().map(Step::Tokens);
                self.then(tokens.chain([Step::Begin(Phase::Action)]));
            }
            Phase::Action => self.then([Step::NextActivation, Step::Begin(Phase::Combat)]),
            Phase::Combat => self.then([Step::NextActivation, Step::Begin(Phase::End)]),
            Phase::End => {
                let abilities = self.end_phase_abilities();
                self.then(abilities.into_iter().chain([Step::CloseRound]));
            }
        }
    }

    /// The steps of the End Phase: poison, and then abilities. In each the highest Initiative goes
    /// first, and equals go in the order of the squads.
    fn end_phase_abilities(&self) -> Vec<Step> {
        let mut pieces: Vec<_> = self.on_table().collect();
        pieces.sort_by_key(|(_, piece, _)| Reverse(piece.initiative()));
        let poison = pieces.iter().map(|&(id, ..)| Step::Poison(id));
        let abilities = pieces
            .iter()
            .flat_map(|&(id, ..)| self.abilities_at(id, When::EndPhase, None));
        poison.chain(abilities).collect()
    }

    pub(super) fn has_a_choice_of_tokens(&self, player: Player) -> bool {
        self.units(player)
            .any(|(_, piece, _)| piece.tokens_left().count() > 1)
    }

    pub(super) fn offer_tokens(&mut self, player: Player) {
        if !self.is_standing(player) {
            return;
        }
        if self.has_a_choice_of_tokens(player) {
            return self.ask(Ask::Tokens(player));
        }
        let only: Vec<_> = self
            .units(player)
            .filter_map(|(unit, piece, _)| Some((unit, piece.tokens_left().next()?)))
            .collect();
        self.assign_tokens(player, &only);
    }

    pub(super) fn check_tokens(
        &self,
        player: Player,
        tokens: &[(PieceId, u8)],
    ) -> Result<(), Refusal> {
        for (unit, piece, _) in self.units(player) {
            let Some(&(_, token)) = tokens.iter().find(|&&(id, _)| id == unit) else {
                return Err(Refusal::rule(format!("{} needs a token", piece.name())));
            };
            if usize::from(token) >= piece.card.tokens.len() {
                return Err(Refusal::rule(format!(
                    "{} has no such token on its card",
                    piece.name()
                )));
            }
            if !piece.can_use(Power::Token(token)) {
                return Err(Refusal::rule(format!(
                    "{} has used that token up",
                    piece.name()
                )));
            }
        }
        if tokens.len() != self.units(player).count() {
            return Err(Refusal::rule(
                "each of your units takes exactly one token, and nothing else takes any",
            ));
        }
        Ok(())
    }

    pub(super) fn assign_tokens(&mut self, player: Player, tokens: &[(PieceId, u8)]) {
        for &(unit, token) in tokens {
            self[unit].token = TokenSlot::FaceDown(token);
        }
        self.events.push(Event::TokensAssigned(player));
    }

    pub(super) fn reveal_token(&mut self, unit: PieceId) {
        let TokenSlot::FaceDown(token) = self[unit].token else {
            return;
        };
        self[unit].token = TokenSlot::Revealed(token);
        self[unit].previous_token = Some(token);
        self.events.push(Event::Revealed { unit, token });
        self[unit].spend(Power::Token(token));
        let card = self[unit].card.clone();
        let actions = card.tokens[usize::from(token)]
            .does
            .iter()
            .map(|&action| Step::Act { unit, action });
        self.then(actions.chain([
            Step::Remind {
                unit,
                power: Power::Token(token),
            },
            Step::RemoveToken(unit),
        ]));
    }

    pub(super) fn remove_token(&mut self, unit: PieceId) {
        self[unit].token = TokenSlot::Empty;
    }

    /// Checks the objective or scores the mission, then clears smoke and this round's effects.
    pub(super) fn close_round(&mut self) {
        let round = self.round;
        let victory = if self.goals().is_empty() {
            self.check_control()
        } else {
            self.score_round()
        };
        if let Some(ending) = victory {
            return self.finish(ending);
        }

        let standing: Vec<_> = self.pieces.iter().filter_map(|piece| piece.at).collect();
        self.overruled.keep_among(&standing);
        let clouds_before = self.smoke.len();
        self.smoke.retain(|cloud| cloud.until > round);
        if self.smoke.len() < clouds_before {
            self.events.push(Event::SmokeCleared);
        }
        for piece in &mut self.pieces {
            piece.conditions.retain(|condition| condition.until > round);
            piece.refresh();
        }

        let draw = if round.saturating_sub(self.last_eventful_round) >= STALEMATE_ROUNDS {
            Ending::Stalemate
        } else if round >= self.round_limit().unwrap_or(u16::MAX) {
            Ending::RoundLimit
        } else {
            return;
        };
        let ending = self.last_count(draw);
        self.finish(ending);
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.events.push(Event::Ended(ending));
        self.agenda = [Step::Ask(Ask::Over(ending))].into();
    }
}
