//! What the referee's actions mean in Nebula.

use std::sync::Arc;

use super::agenda::{Ask, Step};
use super::effect::LONGEST;
use super::field::MARKER;
use super::mines::SMOKE_DIAMETER;
use super::piece::Condition;
use super::state::MOST_PIECES;
use super::{
    Battle, Card, Duration, Effect, MineKind, Phase, Piece, Provocation, Role, Rolls, Stat, show,
};
use crate::engine::{
    Dial, DialKind, DialName, Figure, FollowsAgenda, MOST_MODELS, PieceId, PieceTemplate, Player,
    RefereeAction, Refereed, Refusal, SightRulings, Tally,
};
use crate::geometry::{Body, Facing, Length, LengthUnit, Point, Terrain};

/// The effects that a referee can put on a unit, until the End Phase.
const EFFECTS: [Effect; 22] = [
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
    Effect::Change(Stat::Initiative, 1),
    Effect::Change(Stat::Initiative, -1),
    Effect::Change(Stat::Range, 3),
    Effect::Change(Stat::Range, -3),
    Effect::Pierce(1),
    Effect::React(Provocation::Move),
];

/// The name of an effect in a referee's action. Saves hold it, so it is always in inches.
fn tag(effect: Effect) -> String {
    show::condition(effect, LengthUnit::Inches).word
}

/// The value of the Resilience dial for a unit that has no Resilience.
const NO_RESILIENCE: u8 = 7;

/// The numbers that a referee may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Damage,
    HitPoints,
    Initiative,
    Defense,
    Resilience,
}

impl DialKind for Number {
    const ALL: &'static [Self] = &[
        Self::Damage,
        Self::HitPoints,
        Self::Initiative,
        Self::Defense,
        Self::Resilience,
    ];

    fn name(self) -> DialName {
        match self {
            Self::Damage => DialName::new("damage", "Damage"),
            Self::HitPoints => DialName::new("hit-points", "Hit Points"),
            Self::Initiative => DialName::new("initiative", "Initiative"),
            Self::Defense => DialName::new("defense", "Defense"),
            Self::Resilience => DialName::new("resilience", "Resilience"),
        }
    }
}

impl Refereed for Battle {
    type Dial = Number;

    const JUDGES_SIGHT: bool = true;

    fn table(&self) -> &Terrain {
        self.terrain()
    }

    /// An objective or a cargo token is no piece of the game's, and can only be moved.
    fn check_piece(&self, piece: PieceId, action: &RefereeAction) -> Result<(), Refusal> {
        if self.mark(piece).is_some() && matches!(action, RefereeAction::Move { .. }) {
            return Ok(());
        }
        self.named(Some(piece)).map(drop)
    }

    fn dials(&self, piece: PieceId) -> Vec<Dial> {
        let Some(piece) = self.owned_piece(piece) else {
            return Vec::new();
        };
        let card = &piece.card;
        let fewest_hit_points = piece.damage.min(99) + 1;
        let resilience = card.resilience.unwrap_or(NO_RESILIENCE);
        vec![
            Dial::new(Number::Damage, piece.damage, 0..=card.hit_points),
            Dial::new(Number::HitPoints, card.hit_points, fewest_hit_points..=100),
            Dial::new(Number::Initiative, card.initiative, 0..=u8::MAX),
            Dial::new(Number::Defense, card.defense, 2..=6),
            Dial {
                none: Some(NO_RESILIENCE),
                ..Dial::new(Number::Resilience, resilience, 2..=NO_RESILIENCE)
            },
        ]
    }

    fn effects(&self, piece: PieceId) -> Vec<(String, bool)> {
        let Some(piece) = self.owned_piece(piece) else {
            return Vec::new();
        };
        let own: Vec<String> = piece
            .conditions
            .iter()
            .map(|condition| tag(condition.effect))
            .collect();
        let mut effects: Vec<(String, bool)> = Vec::new();
        for name in EFFECTS.map(tag).into_iter().chain(own.clone()) {
            if effects.iter().all(|(known, _)| *known != name) {
                let on = own.contains(&name);
                effects.push((name, on));
            }
        }
        effects
    }

    fn templates(&self) -> Vec<PieceTemplate> {
        let mines = MineKind::ALL
            .map(|kind| PieceTemplate::new(kind.name(), Figure::Mine(kind.icon()), MARKER));
        let cloud = Body::round(SMOKE_DIAMETER, MARKER.height);
        let mut templates = Vec::from(mines);
        templates.push(PieceTemplate::new("Smoke", Figure::Smoke, cloud));
        for template in self.cards().map(|card| card.template()) {
            if !templates.contains(&template) {
                templates.push(template);
            }
        }
        templates
    }

    fn tallies(&self) -> Vec<(Tally, u16)> {
        let captains = self.setup.alliances().captains(self.setup.players.len());
        let scored = captains.filter(|_| !self.goals().is_empty());
        scored
            .map(|it| (Tally::Score(it), self.score(it)))
            .collect()
    }

    fn set_tally(&mut self, tally: Tally, value: u16) -> Result<(), Refusal> {
        match tally {
            Tally::Score(player) if !self.goals().is_empty() => {
                self.set_score(self.captain(player), value);
                Ok(())
            }
            _ => Err(Refusal::rule("this game keeps its own round and score")),
        }
    }

    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal> {
        if let Some(mark) = self.mark(piece) {
            self.move_mark(mark, to);
            return Ok(());
        }
        // A destroyed piece that is put back has one Hit Point left.
        let piece = &mut self[piece];
        piece.at = Some(to);
        piece.damage = piece.damage.min(piece.card.hit_points - 1);
        Ok(())
    }

    fn turn_piece(&mut self, piece: PieceId, facing: Facing) -> Result<(), Refusal> {
        self.check_turns(piece, Some(facing))?;
        self[piece].facing = facing;
        Ok(())
    }

    /// Damage that is set this way sets off no ability and no mine.
    fn set_dial(&mut self, piece: PieceId, dial: Number, value: u8) {
        let piece = &mut self[piece];
        match dial {
            Number::Damage => piece.damage = value,
            Number::HitPoints => Arc::make_mut(&mut piece.card).hit_points = value,
            Number::Initiative => Arc::make_mut(&mut piece.card).initiative = value,
            Number::Defense => Arc::make_mut(&mut piece.card).defense = value,
            Number::Resilience => {
                Arc::make_mut(&mut piece.card).resilience = (value < NO_RESILIENCE).then_some(value)
            }
        }
        if piece.destroyed() {
            piece.leave_the_table();
        } else if let Some(at) = piece.fell_at.take() {
            piece.at.get_or_insert(at);
        }
    }

    fn set_effect(&mut self, piece: PieceId, name: &str, on: bool) {
        let until = self.expiry();
        let conditions = &mut self[piece].conditions;
        conditions.retain(|condition| tag(condition.effect) != name);
        if on && let Some(effect) = EFFECTS.into_iter().find(|&known| tag(known) == name) {
            conditions.push(Condition { effect, until });
        }
    }

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal> {
        self.set_dial(piece, Number::Damage, self[piece].card.hit_points);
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
            self.place_smoke(at);
        } else {
            let piece = self.recruit(what, owner)?;
            self.add(Piece {
                at: Some(at),
                ..piece
            });
        }
        Ok(())
    }

    fn clear_smoke(&mut self, at: Point) -> Result<(), Refusal> {
        let Some(index) = self.smoke.iter().position(|cloud| cloud.at == at) else {
            return Err(Refusal::rule("there is no smoke there"));
        };
        self.smoke.remove(index);
        Ok(())
    }

    fn sight_rulings(&mut self) -> Option<&mut SightRulings> {
        Some(&mut self.overruled)
    }

    fn position(&self, piece: PieceId) -> Option<Point> {
        self[piece].at
    }

    fn resume(&mut self, before: &Self) {
        self.follow_effects(before);
        self.ask_again();
    }
}

impl Battle {
    /// A unit or a turret, but not a mine.
    fn owned_piece(&self, id: PieceId) -> Option<&Piece> {
        let (_, piece) = self.named(Some(id)).ok()?;
        piece.owner().is_some().then_some(piece)
    }

    fn cards(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.setup
            .squads
            .iter()
            .flat_map(|squad| &squad.cards)
            .flat_map(|card| [card].into_iter().chain(&card.summons))
            .chain(&self.setup.turret)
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
        let owner = owner.ok_or(Refusal::rule("a unit must belong to a player"))?;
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
    pub(super) fn ask_again(&mut self) {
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
            Ask::React { unit, foe } => Step::React { unit, foe },
            Ask::Summon { unit, card, range } => Step::Affect {
                source: unit,
                target: unit,
                effect: Effect::Summon(card, range),
                lasts: Duration::Round,
            },
            Ask::Move { unit, .. } | Ask::Teleport { unit, .. } if self[unit].has(Effect::Stun) => {
                return;
            }
            Ask::Move { unit, .. }
            | Ask::Teleport { unit, .. }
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
