//! The `quick` bot, which answers by judging the position. It never looks at a face-down token,
//! even its own.

use super::best;
use super::duels::best_attack;
use super::errand::landmark;
use super::mines::best_mine;
use super::moves::best_moves;
use super::smoke::best_smoke;
use super::tokens::token;
use super::tricks::{
    aiming_worth, best_reaction, best_summoning, best_teleport, whole_attack_worth,
};
use super::worth::effect_worth;
use crate::engine::{Command, PieceId, Player, SeededRng, Selection, ZoneIndex};
use crate::geometry::Point;
use crate::rules::nebula::room::Room;
use crate::rules::nebula::selection::FirstToPlace;
use crate::rules::nebula::{Ask, Battle, Effect};

/// At most so many units are weighed for the next activation, since each looks at every enemy.
const MOST_WEIGHED: usize = 12;

pub fn quick(battle: &Battle, rng: &mut SeededRng) -> Command {
    let answer = match battle.asking {
        // Placing last is placing with more knowledge.
        Ask::WhoPlacesFirst(player) => Some(FirstToPlace(battle.next_player(player)).command()),
        Ask::Side { player, .. } => own_zone(battle, player),
        Ask::Deploy { player, .. } => battle
            .undeployed(player)
            .find_map(|unit| deployment(battle, unit, rng)),
        Ask::Turret(turret) => {
            let view = |at: &Point| {
                let model = battle[turret].card.body().at(*at);
                let objective = landmark(battle, turret);
                battle.sight(model, objective, None).visible * 10.0
                    - model.distance(objective).as_inches()
            };
            best(battle.free_turret_spots(turret), view).map(|at| Command::Place {
                piece: Some(turret),
                at,
            })
        }
        Ask::Tokens(player) => {
            let tokens = battle
                .units(player)
                .map(|(unit, ..)| (unit, token(battle, unit, rng)));
            Some(Command::Fill(tokens.collect()))
        }
        Ask::Activate { ref among, .. } => {
            let urgency = |&unit: &PieceId| best_attack(battle, unit);
            best(among.iter().copied().take(MOST_WEIGHED), urgency).map(Command::piece)
        }
        Ask::Move { unit, budget } => best_moves(battle, unit, budget, 1).pop(),
        Ask::Target { unit, action } if action.area.is_some() || action.effect == Effect::Swap => {
            let worth =
                |&target: &PieceId| aiming_worth(battle, unit, action, target).unwrap_or(0.0);
            let target = best(battle.affected(unit, action), worth);
            target
                .filter(|target| worth(target) > 0.0)
                .map(Command::piece)
        }
        Ask::Target { unit, action } => {
            let worth = |&target: &PieceId| effect_worth(battle, action, target, None);
            best(battle.affected(unit, action), worth).map(Command::piece)
        }
        Ask::Smoke { unit, range } => {
            best_smoke(battle, unit, range).map(|(at, _)| Command::Place { piece: None, at })
        }
        Ask::Mine { unit, kind, range } => {
            best_mine(battle, unit, kind, range).map(|at| Command::Place { piece: None, at })
        }
        Ask::Attack { unit, .. } => {
            let attack = best(battle.attacks(unit), |attack| {
                whole_attack_worth(battle, attack)
            });
            attack
                .filter(|attack| whole_attack_worth(battle, attack) > 0.0)
                .map(|attack| attack.command())
        }
        Ask::React { unit, foe } => best_reaction(battle, unit, foe),
        Ask::Teleport { unit, range } => {
            best_teleport(battle, unit, range).map(|(at, _)| Command::Place { piece: None, at })
        }
        Ask::Summon { unit, card, range } => {
            best_summoning(battle, unit, card, range).map(|at| Command::Place { piece: None, at })
        }
        Ask::Strike { mover, .. } => Some(Command::piece(mover)),
        _ => None,
    };
    answer.unwrap_or(Command::Pass)
}

/// Every bot keeps to its seat's zone while that is free, so that simulations can swap sides.
pub fn own_zone(battle: &Battle, player: Player) -> Option<Command> {
    let own = battle.free_zones().find(|&zone| zone == player as u8);
    let zone = own.or(battle.free_zones().next())?;
    Some(ZoneIndex(zone).command())
}

/// Places a unit forward, on the ground, and not so close to a friend that one blast takes both.
fn deployment(battle: &Battle, unit: PieceId, rng: &mut SeededRng) -> Option<Command> {
    const ELBOW_ROOM: f64 = 1.2;
    /// The inches that are worth giving up in order to face forwards.
    const SIDEWAYS: f64 = 3.0;
    let objective = landmark(battle, unit);
    let body = battle[unit].card.body();
    let forwards = battle.usual_facing(unit);
    let score = |at: &Point| {
        let is_sideways =
            !body.is_round() && battle.check_deployment(unit, *at, Some(forwards)).is_err();
        let friends = battle.units(battle.player_of(unit)).map(|(_, _, friend)| {
            friend
                .distance(body.at(*at).turned_to(forwards))
                .as_inches()
        });
        let room = friends.fold(ELBOW_ROOM, f64::min);
        let worth =
            room * 3.0 - at.plan().distance(objective.at.plan()) - at.z.as_inches() + rng.share();
        if is_sideways { worth - SIDEWAYS } else { worth }
    };
    let room = Room::new(battle, unit, battle.zone_for_centre(unit), 0.75);
    let at = best(room.spots(), score).or_else(|| battle.room_in_zone(unit).next())?;
    Some(Command::Place {
        piece: Some(unit),
        at,
    })
}
