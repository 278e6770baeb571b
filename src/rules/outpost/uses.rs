//! Which actions, cards and protocols a battle offered, and which of them were used.

use super::{Battle, Event, Kind, Protocol, Status};
use crate::engine::{PieceId, Player, Uses};

const MOVE: &str = "Move";
const HARVEST: &str = "Harvest";
const REPAIR: &str = "Repair";

/// Lists all that the players' lists and the battle's terms let them choose.
pub fn on_offer(battle: &Battle) -> Uses {
    let mut uses = Uses::default();
    for action in [MOVE, HARVEST, REPAIR] {
        uses.offer(action);
    }
    for id in battle.ids() {
        if battle[id].status != Status::Withheld {
            uses.offer(production(battle, id));
        }
        for ability in weapon(battle, id).into_iter().chain(service(battle, id)) {
            uses.offer(ability);
        }
    }
    if battle.terms.protocols {
        let start = battle.anew(battle.lists());
        for player in Player::BOTH {
            for offered in start.protocols(player) {
                uses.offer(protocol(offered));
            }
        }
    }
    uses
}

/// The rule that an event is a use of.
pub fn used(battle: &Battle, event: &Event) -> Option<String> {
    match *event {
        Event::Moved { .. } => Some(MOVE.into()),
        Event::Repaired { .. } => Some(REPAIR.into()),
        Event::Revealed(_, revealed) => Some(protocol(revealed)),
        Event::Gathered { by, .. } if battle.has(by) => {
            service(battle, by).or_else(|| Some(HARVEST.into()))
        }
        Event::Placed {
            relay: Some(relay), ..
        } if battle.has(relay) => service(battle, relay),
        Event::Ordered { unit: id, .. } | Event::Began { piece: id, .. } if battle.has(id) => {
            Some(production(battle, id))
        }
        Event::Attacked { by, .. } if battle.has(by) => weapon(battle, by),
        _ => None,
    }
}

/// Bringing a card onto the table, such as "Train Deputy".
fn production(battle: &Battle, id: PieceId) -> String {
    let card = battle.card(id);
    let verb = if card.is.is_building() {
        "Construct"
    } else {
        "Train"
    };
    format!("{verb} {}", card.name)
}

fn weapon(battle: &Battle, id: PieceId) -> Option<String> {
    let card = battle.card(id);
    let weapon = card.weapon.as_ref()?;
    Some(format!("{}: {}", card.name, weapon.name))
}

/// What a building does that has an event of its own.
fn service(battle: &Battle, id: PieceId) -> Option<String> {
    let card = battle.card(id);
    let service = match card.is {
        Kind::Extractor => "Extract",
        Kind::Relay => "Deploy",
        _ => return None,
    };
    Some(format!("{}: {service}", card.name))
}

fn protocol(protocol: Protocol) -> String {
    let grant = match protocol {
        Protocol::Research { carbon: true } => " (Carbon)",
        Protocol::Research { carbon: false } => " (Crystals)",
        _ => "",
    };
    format!("{} Protocol{grant}", protocol.name())
}
