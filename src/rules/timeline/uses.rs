//! How often each action, weapon, ability and Tactics card was used, read off a battle's events.

use super::card::{Ability, When};
use super::event::Moved;
use super::{Battle, Effect, Event, Primary, TokenKind, Unit};
use crate::engine::{PieceId, Uses};

const ADVANCE: &str = "Advance";

pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Uses {
    let mut counter = Counter {
        battle,
        uses: on_offer(battle),
    };
    let mut earlier: [Option<&Event>; 2] = [None; 2];
    for event in events {
        counter.count(event, earlier);
        earlier = [earlier[1], Some(event)];
    }
    counter.uses
}

fn on_offer(battle: &Battle) -> Uses {
    let mut uses = Uses::default();
    uses.offer(ADVANCE);
    let mut tokens = battle.tokens.iter();
    let has_garrisons = tokens.any(|token| token.kind == TokenKind::Garrison);
    for (action, name) in Primary::ALL {
        if action != Primary::Rescue || has_garrisons {
            uses.offer(name);
        }
    }
    for unit in &battle.units {
        for weapon in &unit.machine().weapons {
            uses.offer(own_rule(unit, &weapon.name));
        }
        for ability in &unit.machine().abilities {
            uses.offer(own_rule(unit, &ability.name));
        }
    }
    let slots = battle.sides.iter().flat_map(|side| &side.deck);
    for card in slots.filter_map(|slot| slot.card.as_ref()) {
        uses.offer(tactic_rule(&card.name));
    }
    uses
}

fn own_rule(unit: &Unit, name: &str) -> String {
    format!("{}: {name}", unit.card.name)
}

fn tactic_rule(name: &str) -> String {
    format!("Tactics: {name}")
}

/// A save's events may name a piece, an ability or a card that is not there. Those count for
/// nothing.
struct Counter<'a> {
    battle: &'a Battle,
    uses: Uses,
}

impl Counter<'_> {
    /// `earlier` holds the two events before this one, the latest last.
    fn count(&mut self, event: &Event, earlier: [Option<&Event>; 2]) {
        match *event {
            Event::PhaseBegan(1) => {
                for (unit, _) in self.battle.units() {
                    self.count_abilities(unit, |ability| ability.when == When::Setup);
                }
            }
            Event::Moved { unit, how, .. } => match how {
                Moved::Advance => self.uses.count(ADVANCE),
                Moved::Dash => self.count_action(unit, Primary::Dash),
                Moved::ByEffect | Moved::Pushed => {}
            },
            Event::Affected(unit, Effect::Energy(_)) => {
                // A unit that is hemmed in also pays and gains Energy, but not by choice.
                let was_paid_for = matches!(earlier[1], Some(Event::Paid { .. }));
                if was_paid_for && !matches!(earlier[0], Some(Event::HemmedIn(_))) {
                    self.count_action(unit, Primary::Energize);
                }
            }
            Event::Rescued(unit) => self.count_action(unit, Primary::Rescue),
            Event::Declared {
                unit, ref weapon, ..
            } => self.count_attack(unit, weapon),
            Event::Harmed {
                target,
                cancelled: 1..,
                ..
            } => self.count_lasting(target, |effect| matches!(effect, Effect::Guard(_))),
            Event::Used { unit, ability } => {
                if let Some(unit) = self.battle.unit(unit)
                    && let Some(ability) = unit.machine().abilities.get(usize::from(ability))
                {
                    self.uses.count(own_rule(unit, &ability.name));
                }
            }
            Event::Played { player, slot } => {
                let side = self.battle.sides.get(player.index());
                if let Some(card) = side.and_then(|side| side.card(slot)) {
                    self.uses.count(tactic_rule(&card.name));
                }
            }
            _ => {}
        }
    }

    fn count_action(&mut self, unit: PieceId, action: Primary) {
        self.uses.count(action.name());
        self.count_lasting(
            unit,
            |effect| matches!(effect, Effect::Cheaper(cheaper, _) if cheaper == action),
        );
    }

    fn count_attack(&mut self, id: PieceId, weapon: &str) {
        self.count_action(id, Primary::Attack);
        self.count_lasting(id, |effect| {
            matches!(effect, Effect::Dice(_) | Effect::Accuracy(_))
        });
        // An Attack card was counted when it was played.
        if let Some(unit) = self.battle.unit(id)
            && unit.machine().weapons.iter().any(|own| own.name == weapon)
        {
            self.uses.count(own_rule(unit, weapon));
        }
    }

    /// Counts each of a unit's always-on abilities that has an effect which `applies`.
    fn count_lasting(&mut self, unit: PieceId, applies: impl Fn(Effect) -> bool) {
        self.count_abilities(unit, |ability| {
            ability.when == When::Always && ability.does.iter().any(|&effect| applies(effect))
        });
    }

    fn count_abilities(&mut self, unit: PieceId, is_used: impl Fn(&Ability) -> bool) {
        let Some(unit) = self.battle.unit(unit) else {
            return;
        };
        for ability in &unit.machine().abilities {
            if is_used(ability) {
                self.uses.count(own_rule(unit, &ability.name));
            }
        }
    }
}
