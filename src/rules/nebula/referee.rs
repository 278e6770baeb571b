//! What the referee's decrees mean in Nebula.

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

/// Saves name an effect by this, so it is the same in either unit.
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
        let Some((_, piece)) = self
            .named(piece)
            .ok()
            .filter(|(_, piece)| piece.owner().is_some())
        else {
            return options;
        };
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
            if options.effects.iter().all(|known| known.0 != tag(effect)) {
                options
                    .effects
                    .push((tag(effect), own.clone().any(|own| tag(own) == tag(effect))));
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

    /// The battle after a decree, with the question that it stood at put back on the agenda.
    pub(super) fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        action.check(self.terrain(), |piece| self.referee_options(Some(piece)))?;
        let mut after = self.clone();
        after.obey(action)?;
        after.follow_effects(self);
        after.ask_again();
        Ok(after)
    }

    fn obey(&mut self, action: &RefereeAction) -> Result<(), Refusal> {
        if !matches!(
            action,
            RefereeAction::Move {
                piece: OBJECTIVE,
                ..
            }
        ) {
            action
                .pieces()
                .try_for_each(|piece| self.named(Some(piece)).map(drop))?;
        }
        match *action {
            RefereeAction::Move {
                piece: OBJECTIVE,
                to,
            } => self.objective = Some(to),
            RefereeAction::Move { piece, to } => {
                // A destroyed piece that is put back is as good as it must be to stand.
                let piece = &mut self[piece];
                (piece.at, piece.damage) = (Some(to), piece.damage.min(piece.card.hit_points - 1));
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
                let added = EFFECTS
                    .into_iter()
                    .find(|&known| on && tag(known) == *effect);
                self[piece]
                    .conditions
                    .extend(added.map(|effect| Condition { effect, until }));
            }
            RefereeAction::Place {
                ref what,
                owner,
                at,
            } => match what.figure {
                _ if self.pieces.len().max(self.smoke.len()) >= MOST_PIECES => {
                    return Err(Refusal::rule("the table is over the limit of 2,000 pieces"));
                }
                Figure::Smoke => self.place_smoke(at),
                _ => {
                    let piece = self.recruit(what, owner)?;
                    self.add(Piece {
                        at: Some(at),
                        ..piece
                    });
                }
            },
            RefereeAction::Remove(piece) => self.set(piece, "Damage", self[piece].card.hit_points),
            RefereeAction::ClearSmoke(at) => drop(
                self.smoke
                    .extract_if(.., |cloud| cloud.at == at)
                    .next()
                    .ok_or(Refusal::rule("there is no smoke there"))?,
            ),
            RefereeAction::Sight {
                from, to, verdict, ..
            } => {
                let (from, to) = self
                    .both_on_table(from, to)
                    .map(|(from, to)| (from.at, to.at))?;
                self.overruled
                    .retain(|known| (known.from, known.to) != (from, to));
                self.overruled
                    .extend(verdict.map(|verdict| Overruled { from, to, verdict }));
            }
            RefereeAction::Dice { .. } | RefereeAction::Note(_) => {}
        }
        Ok(())
    }

    /// It sets off no ability and no mine.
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

    /// An effect that is given or taken counts for the move or the attacks that are being asked for.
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

    /// Whoever was being asked may be gone, or have other choices, so the question is worked out anew.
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
