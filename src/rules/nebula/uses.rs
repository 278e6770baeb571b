//! How often each token, ability and general action was used in a battle.

use std::collections::BTreeMap;

use super::attack::{Attack, Cause};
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
const REACTION_FIRE: &str = "Reaction fire";
const CATCH_ANOTHER: &str = "Catch another in an area";
const PULL: &str = "Pull";
const SWAP: &str = "Swap";
const TELEPORT: &str = "Teleport";
const SUMMON: &str = "Summon";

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
        for rule in self
            .used_in(event)
            .into_iter()
            .chain(self.weapon_spent_in(event))
        {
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
            Event::Pulled { .. } => PULL,
            Event::Swapped { .. } => SWAP,
            Event::Teleported { .. } => TELEPORT,
            Event::Summoned { .. } => SUMMON,
            Event::MineLaid { .. } => LAY_A_MINE,
            Event::Placed { piece, .. } if !self.piece(piece)?.is_unit() => PLACE_A_TURRET,
            Event::SmokePlaced { .. } if !self.after_explosion => PLACE_SMOKE,
            _ => return None,
        };
        Some(Use::General(general))
    }

    /// An attack with a weapon of limited uses.
    fn weapon_spent_in(&self, event: &Event) -> Option<Use<'a>> {
        let Event::Attacked { attack, .. } = event else {
            return None;
        };
        let card = &self.piece(attack.attacker)?.card;
        let weapon = Power::Weapon(attack.weapon?);
        let is_first_roll = attack.earlier_hits.is_none() && attack.cause != Cause::Caught;
        Use::of_power(card, weapon).filter(|_| is_first_roll && is_limited(card, weapon))
    }

    fn kind_of(&self, attack: &Attack) -> Option<&'static str> {
        let attacker = self.piece(attack.attacker)?;
        Some(match self.piece(attack.target)?.role {
            Role::Mine(_) => SHOOT_A_MINE,
            _ if attack.cause == Cause::Caught => CATCH_ANOTHER,
            _ if attack.cause == Cause::Reaction => REACTION_FIRE,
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
            let kinds = card.attacks.iter().map(|weapon| {
                if weapon.is_melee() {
                    MELEE_ATTACK
                } else {
                    RANGED_ATTACK
                }
            });
            kinds.chain([FREE_ATTACK]).collect()
        }
    };
    if card.attacks.iter().any(|weapon| weapon.area.is_some()) {
        general.push(CATCH_ANOTHER);
    }
    let of_weapons = card.attacks.iter().flat_map(|weapon| &weapon.effects);
    for effect in card
        .actions()
        .map(|action| &action.effect)
        .chain(of_weapons)
    {
        match effect {
            Effect::Move(_) => general.push(MOVE),
            Effect::Smoke(_) => general.push(PLACE_SMOKE),
            Effect::Mine(..) => general.push(LAY_A_MINE),
            Effect::React(_) => general.push(REACTION_FIRE),
            Effect::Pull(_) => general.push(PULL),
            Effect::Swap => general.push(SWAP),
            Effect::Teleport(_) => general.push(TELEPORT),
            Effect::Summon(..) => general.push(SUMMON),
            _ => {}
        }
    }

    let tokens = (0..card.tokens.len() as u8).map(Power::Token);
    let abilities = (0..).zip(&card.abilities);
    let abilities = abilities.filter(|(_, ability)| leaves_a_trace(ability));
    let powers = tokens.chain(abilities.map(|(index, _)| Power::Ability(index)));
    let weapons = (0..card.attacks.len() as u8).map(Power::Weapon);
    let powers = powers.chain(weapons.filter(|&weapon| is_limited(card, weapon)));
    let powers = powers.filter_map(|power| Use::of_power(card, power));
    general
        .into_iter()
        .map(Use::General)
        .chain(powers)
        .collect()
}

fn is_limited(card: &Card, power: Power) -> bool {
    card.power(power).is_some_and(|it| it.uses.is_some())
}

/// The events do not tell when an ability that is always on made a difference.
fn leaves_a_trace(ability: &Ability) -> bool {
    ability.when != When::Always
}
