//! What the referee's actions mean in Nebula.

use std::sync::Arc;

use super::agenda::{Ask, Step};
use super::effect::LONGEST;
use super::field::MARKER;
use super::mines::SMOKE_DIAMETER;
use super::piece::Condition;
use super::state::{MOST_PIECES, OBJECTIVE, Overruled};
use super::{Battle, Card, Effect, MineKind, Phase, Piece, Role, Rolls, Stat, show};
use crate::engine::{
    Dial, Figure, MOST_MODELS, PieceId, PieceTemplate, Player, RefereeAction, RefereeOptions,
    Refusal,
};
use crate::geometry::{Body, Length, LengthUnit};

/// The effects that a referee can put on a unit, until the End Phase.
const EFFECTS: [Effect; 16] = [
    Effect::Stun,
    Effect::Stuck,
    Effect::Poison(1),
    Effect::ExtraAttack,
    Effect::IgnoreCover,
    Effect::IgnoreTerrain,
    Effect::Reroll(Rolls::Hits),
    Effect::Reroll(Rolls::Saves),
    Effect::Change(Stat::Defense, 1),
    Effect::Change(Stat::Defense, -1),
    Effect::Change(Stat::HitDice, 1),
    Effect::Change(Stat::HitDice, -1),
    Effect::Change(Stat::Resilience, -1),
    Effect::Change(Stat::Resilience, 1),
    Effect::Change(Stat::Move, 2),
    Effect::Change(Stat::Move, -2),
];

/// The name of an effect in a referee's action. Saves hold it, so it is always in inches.
fn tag(effect: Effect) -> String {
    show::condition(effect, LengthUnit::Inches).word
}

impl Battle {
    pub(super) fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        let mines = MineKind::ALL
            .map(|kind| PieceTemplate::new(kind.name(), Figure::Mine(kind.icon()), MARKER));
        let smoke = PieceTemplate::new(
            "Smoke",
            Figure::Smoke,
            Body {
                base: SMOKE_DIAMETER,
                ..MARKER
            },
        );
        let mut templates: Vec<PieceTemplate> = mines.into_iter().chain([smoke]).collect();
        for template in self.cards().map(|card| card.template()) {
            if !templates.contains(&template) {
                templates.push(template);
            }
        }
        let mut options = RefereeOptions {
            templates,
            judges_sight: true,
            ..RefereeOptions::default()
        };

        let Ok((_, piece)) = self.named(piece) else {
            return options;
        };
        if piece.owner().is_none() {
            return options;
        }
        let card = &piece.card;
        options.dials = vec![
            Dial::new("Damage", piece.damage, 0..=card.hit_points),
            Dial::new(
                "Hit Points",
                card.hit_points,
                piece.damage.min(99) + 1..=100,
            ),
            Dial::new("Initiative", card.initiative, 0..=u8::MAX),
            Dial::new("Defense", card.defense, 2..=6),
            Dial {
                none: Some(7),
                ..Dial::new("Resilience", card.resilience.unwrap_or(7), 2..=7)
            },
        ];
        let own = piece.conditions.iter().map(|condition| condition.effect);
        for effect in EFFECTS.into_iter().chain(own.clone()) {
            let name = tag(effect);
            if options.effects.iter().all(|(known, _)| *known != name) {
                let on = own.clone().any(|own| tag(own) == name);
                options.effects.push((name, on));
            }
        }
        options
    }

    fn cards(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.setup
            .squads
            .iter()
            .flat_map(|squad| &squad.cards)
            .chain(&self.setup.turret)
    }

    /// The battle after a referee's action, with the question that it stood at put back on the
    /// agenda.
    pub(super) fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        action.check(self.terrain(), |piece| self.referee_options(Some(piece)))?;
        let mut after = self.clone();
        after.obey(action)?;
        after.follow_effects(self);
        after.ask_again();
        Ok(after)
    }

    fn obey(&mut self, action: &RefereeAction) -> Result<(), Refusal> {
        let moves_objective = matches!(
            action,
            RefereeAction::Move {
                piece: OBJECTIVE,
                ..
            }
        );
        if !moves_objective {
            for piece in action.pieces() {
                self.named(Some(piece))?;
            }
        }

        match *action {
            RefereeAction::Move {
                piece: OBJECTIVE,
                to,
            } => self.objective = Some(to),
            RefereeAction::Move { piece, to } => {
                // A destroyed piece that is put back has one Hit Point left.
                let piece = &mut self[piece];
                piece.at = Some(to);
                piece.damage = piece.damage.min(piece.card.hit_points - 1);
            }
            RefereeAction::Set {
                piece,
                ref dial,
                value,
            } => self.set(piece, dial, value),
            RefereeAction::Mark {
                piece,
                ref effect,
                on,
            } => {
                let until = self.expiry();
                self[piece]
                    .conditions
                    .retain(|condition| tag(condition.effect) != *effect);
                if on && let Some(effect) = EFFECTS.into_iter().find(|&known| tag(known) == *effect)
                {
                    self[piece].conditions.push(Condition { effect, until });
                }
            }
            RefereeAction::Place {
                ref what,
                owner,
                at,
            } => {
                if self.pieces.len().max(self.smoke.len()) >= MOST_PIECES {
                    return Err(Refusal::rule("the table is over the limit of 2,000 pieces"));
                }
                if what.figure == Figure::Smoke {
                    self.place_smoke(at);
                } else {
                    let piece = self.recruit(what, owner)?;
                    self.add(Piece {
                        at: Some(at),
                        ..piece
                    });
                }
            }
            RefereeAction::Remove(piece) => self.set(piece, "Damage", self[piece].card.hit_points),
            RefereeAction::ClearSmoke(at) => {
                let Some(index) = self.smoke.iter().position(|cloud| cloud.at == at) else {
                    return Err(Refusal::rule("there is no smoke there"));
                };
                self.smoke.remove(index);
            }
            RefereeAction::Sight {
                from, to, verdict, ..
            } => {
                let from = self.model_on_table(from)?.at;
                let to = self.model_on_table(to)?.at;
                self.overruled
                    .retain(|known| (known.from, known.to) != (from, to));
                if let Some(verdict) = verdict {
                    self.overruled.push(Overruled { from, to, verdict });
                }
            }
            RefereeAction::Dice { .. } | RefereeAction::Note(_) => {}
        }
        Ok(())
    }

    /// Sets one of a piece's numbers. Damage that is set this way sets off no ability and no mine.
    fn set(&mut self, id: PieceId, dial: &str, value: u8) {
        let piece = &mut self[id];
        match dial {
            "Hit Points" => Arc::make_mut(&mut piece.card).hit_points = value,
            "Initiative" => Arc::make_mut(&mut piece.card).initiative = value,
            "Defense" => Arc::make_mut(&mut piece.card).defense = value,
            "Resilience" => {
                Arc::make_mut(&mut piece.card).resilience = Some(value).filter(|&needs| needs <= 6)
            }
            _ => piece.damage = value,
        }
        if piece.destroyed() {
            piece.leave_the_table();
        } else if let Some(at) = piece.fell_at.take() {
            piece.at.get_or_insert(at);
        }
    }

    fn recruit(&self, what: &PieceTemplate, owner: Option<Player>) -> Result<Piece, Refusal> {
        if let Some(kind) = MineKind::ALL
            .into_iter()
            .find(|kind| Figure::Mine(kind.icon()) == what.figure)
        {
            return Ok(kind.piece());
        }
        let card = self
            .cards()
            .find(|card| card.template() == *what)
            .ok_or(Refusal::rule("that is no card of this battle"))?;
        let owner = owner.ok_or(Refusal::rule("a unit must be on one side or the other"))?;
        if self.units(owner).count() >= MOST_MODELS {
            return Err(Refusal::rule(format!(
                "over the limit of {MOST_MODELS} models a side"
            )));
        }
        let role = if card.tokens.is_empty() {
            Role::Turret(owner)
        } else {
            Role::Unit(owner)
        };
        Ok(Piece::new(role, card.clone()))
    }

    /// Applies an effect that the referee gave or took to the move or attacks being asked for.
    fn follow_effects(&mut self, before: &Self) {
        let extra = |piece: &Piece| {
            piece
                .effects()
                .filter(|&effect| effect == Effect::ExtraAttack)
                .count() as i8
        };
        match self.asking {
            Ask::Move { unit, budget } => {
                let gained =
                    Length::inches(self[unit].change(Stat::Move) - before[unit].change(Stat::Move));
                self.asking = Ask::Move {
                    unit,
                    budget: (budget + gained).clamp(Length::CONTACT, LONGEST),
                };
            }
            Ask::Attack { unit, left } if self.phase == Phase::Combat => {
                let gained = extra(&self[unit]).wrapping_sub(extra(&before[unit]));
                self.asking = Ask::Attack {
                    unit,
                    left: left.saturating_add_signed(gained).max(1),
                };
            }
            _ => {}
        }
    }

    /// Works the question out anew, since whoever was being asked may be gone or have other
    /// choices.
    fn ask_again(&mut self) {
        let here = |piece: PieceId| self[piece].at.is_some();
        let step = match self.asking.clone() {
            // The next activation is already on the agenda.
            Ask::Activate { .. } | Ask::TieRollOff { .. } => return,
            Ask::Deploy { player, first } => Step::Deploy { player, first },
            Ask::Turret(turret) => Step::Turret(self.player_of(turret)),
            Ask::Tokens(player) => Step::Tokens(player),
            Ask::Target { unit, action } => Step::Act { unit, action },
            Ask::Attack { unit, left } => Step::Attack { unit, left },
            Ask::Strike { striker, mover } => Step::Strike { striker, mover },
            Ask::Move { unit, .. } if self[unit].has(Effect::Stun) => return,
            Ask::Move { unit, .. }
            | Ask::Smoke { unit, .. }
            | Ask::Mine { unit, .. }
            | Ask::Fall { unit, .. }
                if !here(unit) =>
            {
                return;
            }
            Ask::HitDice(attack) | Ask::Saves { attack, .. }
                if !here(attack.attacker) || !here(attack.target) =>
            {
                return;
            }
            unchanged => Step::Ask(unchanged),
        };
        self.then([step]);
    }
}
