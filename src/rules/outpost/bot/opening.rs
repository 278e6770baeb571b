//! Which Starting Protocol a bot picks.

use super::least;
use super::worth::might;
use crate::engine::{Player, SeededRng};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Protocol};

/// A protocol that wins this percentage of its battles against Expansion, or less, is never picked.
const UNSOUND: f64 = 42.0;

/// The percentage of battles that a protocol wins against Expansion, as measured between `quick`
/// bots with the ready lists.
fn record(battle: &Battle, player: Player, protocol: Protocol) -> f64 {
    let weapon = protocol
        .entry()
        .and_then(|id| battle.card(id).weapon.as_ref());
    let is_melee = weapon.is_some_and(|weapon| weapon.is_melee());
    let mut listed = battle.listed(player);
    let needs_crystals = listed.any(|id| battle.card(id).cost.crystals > 0);
    match (battle.terms.mission, protocol) {
        (_, Protocol::Expansion) => 50.0,
        (_, Protocol::Research { carbon: false }) if !needs_crystals => 0.0,
        // A Defense fights all through a long battle, and Carbon is soon plentiful anyway.
        (Mission::Annihilation, Protocol::Fortification(_)) => 70.0,
        (Mission::Annihilation, Protocol::Research { carbon: true }) => 56.0,
        (Mission::Annihilation, Protocol::Research { carbon: false }) => 54.0,
        (Mission::Annihilation, Protocol::Military(_)) => 51.0,
        (Mission::Annihilation, Protocol::Scouting(_)) => 46.0,
        // Only a raid that kills Workers makes up for the enemy's extra one.
        (Mission::Harvest, Protocol::Military(_)) if is_melee => 67.0,
        (Mission::Territory | Mission::Harvest, _) => 0.0,
    }
}

/// The protocols that are worth picking, each with its margin over an unsound one. Where a protocol
/// names a card, it is the mightiest that it can name.
fn sound(battle: &Battle, player: Player) -> Vec<(Protocol, f64)> {
    let mut protocols = battle.protocols(player);
    let might = |protocol: &Protocol| protocol.entry().map_or(0.0, |id| might(battle, id));
    protocols.sort_by(|a, b| might(b).total_cmp(&might(a)));
    let mut sound: Vec<(Protocol, f64)> = Vec::new();
    for protocol in protocols {
        let margin = record(battle, player, protocol) - UNSOUND;
        let is_outdone = protocol.entry().is_some()
            && sound
                .iter()
                .any(|(other, _)| other.name() == protocol.name());
        if margin > 0.0 && !is_outdone {
            sound.push((protocol, margin));
        }
    }
    sound
}

/// The protocol with the best record.
pub fn best(battle: &Battle, player: Player) -> Protocol {
    let best = least(sound(battle, player), |&(_, margin)| -margin);
    best.map_or(Protocol::Expansion, |(protocol, _)| protocol)
}

/// A sound protocol, the better ones more often. The pick is secret, and one that never varied could
/// be planned against.
pub fn varied(battle: &Battle, player: Player, rng: &mut SeededRng) -> Protocol {
    let sound = sound(battle, player);
    let mut draw = rng.share() * sound.iter().map(|(_, margin)| margin).sum::<f64>();
    for (protocol, margin) in sound {
        if draw < margin {
            return protocol;
        }
        draw -= margin;
    }
    Protocol::Expansion
}
