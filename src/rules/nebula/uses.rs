//! How often each token, ability and general action was used in a battle.

use std::collections::BTreeMap;

use super::attack::Attack;
use super::{Ability, Battle, Card, Effect, Event, Piece, Power, Role, When};
use crate::engine::{PieceId, Uses};

const MOVE: &str = "Move";
const RANGED_ATTACK: &str = "Ranged attack";
const MELEE_ATTACK: &str = "Melee attack";
const FREE_ATTACK: &str = "Free attack";
const SHOOT_A_MINE: &str = "Attack a mine";
const PLACE_SMOKE: &str = "Place smoke";
const LAY_A_MINE: &str = "Lay a mine";
const PLACE_A_TURRET: &str = "Place a turret";
const TURRET_ATTACK: &str = "Turret attack";

/// One use of a rule. It is cheaper to count than the rule's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use<'a> {
    General(&'static str),
    OnCard { card: &'a str, name: &'a str },
}

impl<'a> Use<'a> {
    fn of_power(card: &'a Card, power: Power) -> Option<Self> {
        Some(Self::OnCard {
            card: &card.name,
            name: card.power(power)?.name,
        })
    }

    fn name(self) -> String {
        match self {
            Self::General(name) => name.into(),
            Self::OnCard { card, name } => format!("{card}: {name}"),
        }
    }
}

/// Counts the uses in a battle's events, one event at a time.
pub struct Tally<'a> {
    battle: &'a Battle,
    counts: BTreeMap<Use<'a>, u64>,
    /// Whether the last event was an explosion. Smoke that follows one is a mine's.
    after_explosion: bool,
}

impl<'a> Tally<'a> {
    pub fn new(battle: &'a Battle) -> Self {
        let offered = battle.pieces.iter().flat_map(offered_by);
        Self {
            battle,
            counts: offered.map(|rule| (rule, 0)).collect(),
            after_explosion: false,
        }
    }

    pub fn note(&mut self, event: &Event) {
        if let Some(rule) = self.used_in(event) {
            *self.counts.entry(rule).or_default() += 1;
        }
        self.after_explosion = matches!(event, Event::Exploded { .. });
    }

    pub fn uses(self) -> Uses {
        let mut uses = Uses::default();
        for (rule, times) in self.counts {
            let name = rule.name();
            uses.offer(&name);
            for _ in 0..times {
                uses.count(&name);
            }
        }
        uses
    }

    /// A save's events may name a piece that is not there.
    fn piece(&self, id: PieceId) -> Option<&'a Piece> {
        self.battle.named(Some(id)).ok().map(|(_, piece)| piece)
    }

    fn used_in(&self, event: &Event) -> Option<Use<'a>> {
        let general = match *event {
            Event::Revealed { unit, token } => {
                return Use::of_power(&self.piece(unit)?.card, Power::Token(token));
            }
            Event::AbilityUsed { unit, ability } => {
                return Use::of_power(&self.piece(unit)?.card, Power::Ability(ability));
            }
            Event::Moved { .. } => MOVE,
            Event::Attacked { ref attack, .. } if attack.earlier_hits.is_none() => {
                self.kind_of(attack)?
            }
            Event::MineLaid { .. } => LAY_A_MINE,
            Event::Placed { piece, .. } if !self.piece(piece)?.is_unit() => PLACE_A_TURRET,
            Event::SmokePlaced { .. } if !self.after_explosion => PLACE_SMOKE,
            _ => return None,
        };
        Some(Use::General(general))
    }

    fn kind_of(&self, attack: &Attack) -> Option<&'static str> {
        let attacker = self.piece(attack.attacker)?;
        Some(match self.piece(attack.target)?.role {
            Role::Mine(_) => SHOOT_A_MINE,
            _ if attack.weapon.is_none() => FREE_ATTACK,
            _ if !attacker.is_unit() => TURRET_ATTACK,
            _ if attack.visible.is_none() => MELEE_ATTACK,
            _ => RANGED_ATTACK,
        })
    }
}

/// The rules that a piece brings to a battle.
fn offered_by(piece: &Piece) -> Vec<Use<'_>> {
    let card = &*piece.card;
    let mut general = match piece.role {
        Role::Mine(_) => vec![SHOOT_A_MINE],
        Role::Turret(_) => vec![PLACE_A_TURRET, TURRET_ATTACK],
        Role::Unit(_) => {
            let kinds = card.attacks.iter().map(|weapon| match weapon.is_melee() {
                true => MELEE_ATTACK,
                false => RANGED_ATTACK,
            });
            kinds.chain([FREE_ATTACK]).collect()
        }
    };
    let of_tokens = card.tokens.iter().flat_map(|token| &token.does);
    let of_abilities = card.abilities.iter().flat_map(|ability| &ability.does);
    for action in of_tokens.chain(of_abilities) {
        match action.effect {
            Effect::Move(_) => general.push(MOVE),
            Effect::Smoke(_) => general.push(PLACE_SMOKE),
            Effect::Mine(..) => general.push(LAY_A_MINE),
            _ => {}
        }
    }

    let tokens = (0..card.tokens.len() as u8).map(Power::Token);
    let abilities = (0..).zip(&card.abilities);
    let abilities = abilities.filter(|(_, ability)| leaves_a_trace(ability));
    let powers = tokens.chain(abilities.map(|(index, _)| Power::Ability(index)));
    let powers = powers.filter_map(|power| Use::of_power(card, power));
    general
        .into_iter()
        .map(Use::General)
        .chain(powers)
        .collect()
}

/// The events do not tell when an ability that is always on made a difference.
fn leaves_a_trace(ability: &Ability) -> bool {
    ability.when != When::Always
}
