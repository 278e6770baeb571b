//! The `random` bot, which gives any legal answer. It stumbles into every corner of the rules,
//! which is what tests want.

use super::quick::own_zone;
use crate::engine::{Command, SeededRng, Selection};
use crate::geometry::movement::{Descent, Limits, Reach};
use crate::geometry::{DVec2, Point};
use crate::rules::nebula::room::Room;
use crate::rules::nebula::selection::FirstToPlace;
use crate::rules::nebula::{Ask, Battle};

pub fn random(battle: &Battle, rng: &mut SeededRng) -> Command {
    let mut commands = candidates(battle, rng);
    commands.retain(|command| battle.plan(command).is_ok());
    rng.pick(&commands).cloned().unwrap_or(Command::Pass)
}

fn candidates(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let or_pass = |commands: Vec<Command>| commands.into_iter().chain([Command::Pass]).collect();
    match battle.asking {
        Ask::WhoPlacesFirst(_) => battle
            .players()
            .map(|first| FirstToPlace(first).command())
            .collect(),
        Ask::Side { player, .. } => Vec::from_iter(own_zone(battle, player)),
        Ask::Deploy { player, .. } => {
            let mut somewhere = |unit| {
                let coarse: Vec<Point> = Room::new(battle, unit, battle.zone_for_centre(unit), 1.0)
                    .spots()
                    .collect();
                let at = rng
                    .pick(&coarse)
                    .copied()
                    .or_else(|| battle.room_in_zone(unit).next())?;
                Some(Command::Place {
                    piece: Some(unit),
                    at,
                })
            };
            battle
                .undeployed(player)
                .filter_map(&mut somewhere)
                .collect()
        }
        Ask::Turret(turret) => {
            let place = |at| Command::Place {
                piece: Some(turret),
                at,
            };
            let spots = battle.free_turret_spots(turret);
            or_pass(spots.into_iter().map(place).collect())
        }
        Ask::Tokens(player) => {
            let tokens = battle.units(player).filter_map(|(unit, piece, _)| {
                let left: Vec<u8> = piece.tokens_left().collect();
                let token = *rng.pick(&left)?;
                Some((unit, token))
            });
            vec![Command::Fill(tokens.collect())]
        }
        Ask::Activate { ref among, .. } => among.iter().copied().map(Command::piece).collect(),
        Ask::Move { unit, budget } => {
            let careful = battle.house().careful_descent();
            let descent = rng
                .pick(&[Descent::Climb, careful, Descent::Drop])
                .copied()
                .unwrap_or(careful);
            let Some(from) = battle[unit].at else {
                return Vec::new();
            };
            let limits =
                Limits::new(battle[unit].gait(), descent, budget).facing(battle[unit].facing);
            let reach = Reach::new(battle.ground(unit), from, limits);
            let spots: Vec<_> = reach
                .spots()
                .filter(|spot| battle.occupant(unit, spot.at).is_none())
                .collect();
            match rng.pick(&spots).and_then(|spot| reach.route(spot.at)) {
                Some((route, _)) => vec![Command::Move(route)],
                None => Vec::new(),
            }
        }
        Ask::Target { unit, action } => battle
            .affected(unit, action)
            .into_iter()
            .map(Command::piece)
            .collect(),
        Ask::Smoke { unit, range }
        | Ask::Mine { unit, range, .. }
        | Ask::Teleport { unit, range }
        | Ask::Summon { unit, range, .. } => {
            let direction = DVec2::from_angle(rng.share() * std::f64::consts::TAU);
            let offset = direction * rng.share() * range.as_inches();
            let Some(from) = battle[unit].at.or(battle[unit].fell_at) else {
                return Vec::new();
            };
            let at = Point::near((from.plan() + offset).extend(from.z.as_inches()));
            vec![Command::Place { piece: None, at }]
        }
        Ask::Attack { unit, .. } => or_pass(
            battle
                .attacks(unit)
                .map(|attack| attack.command())
                .collect(),
        ),
        Ask::React { unit, foe } => {
            let attacks = battle.reaction_attacks(unit, foe).into_iter();
            or_pass(attacks.map(|attack| attack.command()).collect())
        }
        Ask::Strike { mover, .. } => or_pass(vec![Command::piece(mover)]),
        _ => Vec::new(),
    }
}
