//! The sensible answer: head for the objective, keep off mines, take the best attack.

use super::worth::{action_worth, attack_worth, best_attack, best_mine, blast_worth, effect_worth, harm};
use crate::engine::{Chance, Command, PieceId, Player};
use crate::geometry::movement::Spot;
use crate::geometry::{DVec2, Length, Point};
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::moving::{CAREFUL, Journey};
use crate::rules::nebula::paths::Paths;
use crate::rules::nebula::{Ask, Battle, Power, Role, Token};

/// What an inch nearer the objective is worth, and what being there is.
const PER_INCH: f64 = 1.0;
const AT_OBJECTIVE: f64 = 5.0;
/// How many of the spots nearest the objective are looked at closely, for each level of caution.
const SHORTLIST: usize = 24;

pub fn quick(battle: &Battle, chance: &mut Chance) -> Command {
    let objective = battle.objective();
    let answer = match battle.asking {
        // Placing second is placing with more knowledge.
        Ask::WhoPlacesFirst(player) => Some(Command::option(player.other() as u8)),
        Ask::Side { player, .. } => Some(Command::option(player as u8)),
        Ask::Deploy { player, .. } => battle.undeployed(player).find_map(|unit| deployment(battle, unit, chance)),
        Ask::Turret(turret) => {
            let view = |at: &Point| {
                let model = battle[turret].card.body().at(*at);
                battle.sight(model, objective).0 * 10.0 - model.distance(objective).as_inches()
            };
            best(battle.free_turret_spots(turret), view).map(|at| Command::Place { piece: Some(turret), at })
        }
        Ask::Tokens(player) => Some(tokens(battle, player, chance)),
        Ask::Activate { ref among, .. } => {
            let urgency = |&unit: &PieceId| battle[unit].model().map_or(0.0, |model| best_attack(battle, unit, model));
            best(among.iter().copied(), urgency).map(Command::piece)
        }
        Ask::Move { unit, budget } => movement(battle, unit, budget),
        Ask::Target { unit, action } => {
            best(battle.affected(unit, action), |&target| effect_worth(battle, action, target)).map(Command::piece)
        }
        Ask::Smoke { unit, range } => smoke(battle, unit, range),
        Ask::Mine { unit, kind, range } => {
            best_mine(battle, unit, kind, range).map(|(at, _)| Command::Place { piece: None, at })
        }
        Ask::Attack { unit, .. } => {
            let attack = best(battle.attacks(unit), |attack| attack_worth(battle, attack));
            attack.filter(|attack| attack_worth(battle, attack) > 0.0).map(|attack| attack.command())
        }
        Ask::Strike { mover, .. } => Some(Command::piece(mover)),
        _ => None,
    };
    answer.filter(|command| battle.plan(command).is_ok()).unwrap_or(Command::Pass)
}

/// The first of those that score highest.
fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
}

/// Forward, on the ground, and not so close to a friend that one blast takes both.
fn deployment(battle: &Battle, unit: PieceId, chance: &mut Chance) -> Option<Command> {
    const ELBOW_ROOM: f64 = 1.2;
    let (objective, body) = (battle.objective(), battle[unit].card.body());
    let score = |at: &Point| {
        let friends =
            battle.units(battle.player_of(unit)).map(|(_, _, friend)| friend.distance(body.at(*at)).as_inches());
        let room = friends.fold(ELBOW_ROOM, f64::min);
        room * 3.0 - at.plan().distance(objective.at.plan()) - at.z.as_inches() + chance.share()
    };
    let at = best(battle.room(unit, battle.zone_for_centre(unit), 0.5), score)
        .or_else(|| battle.room_in_zone(unit).next())?;
    Some(Command::Place { piece: Some(unit), at })
}

/// A little noise keeps close calls from being read.
fn tokens(battle: &Battle, player: Player, chance: &mut Chance) -> Command {
    let tokens = battle.units(player).map(|(unit, piece, _)| {
        let worth = |(_, token): &(u8, &Token)| {
            token.does.iter().map(|&action| action_worth(battle, unit, action)).sum::<f64>()
                * (0.85 + 0.3 * chance.share())
        };
        (
            unit,
            best((0..).zip(&piece.card.tokens).filter(|token| piece.can_use(Power::Token(token.0))), worth)
                .map_or(0, |token| token.0),
        )
    });
    Command::Fill(tokens.collect())
}

fn movement(battle: &Battle, unit: PieceId, budget: Length) -> Option<Command> {
    let (model, objective, gait) = (battle[unit].model()?, battle.objective(), battle[unit].gait());
    let paths = Paths::new(battle, unit, model.at, budget, CAREFUL);
    let distances = battle.ground(unit).distances(gait, objective.at);
    let touching = HAND_TO_HAND.as_inches() + model.body.radius() + objective.body.radius();
    let to_go = |spot: &Spot| {
        let crow = || spot.at.vec().distance(objective.at.vec()) * 3.0;
        (distances.of(spot).map_or_else(crow, Length::as_inches) - touching).max(0.0)
    };
    let standing = |at: Point| {
        let there = model.body.at(at);
        best_attack(battle, unit, there) + if battle.in_contact(there, objective) { AT_OBJECTIVE } else { 0.0 }
    };

    let staying =
        paths.boldest().spots().next().map(|spot| (standing(model.at) - to_go(&spot) * PER_INCH, Command::Pass));
    let moves = paths.all().iter().filter_map(|reach| {
        let free = reach.spots().filter(|spot| battle.occupant(unit, spot.at).is_none());
        let mut spots: Vec<(f64, Spot)> = free.map(|spot| (to_go(&spot), spot)).collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Every other one, so that the list spreads over more ground.
        let scored = spots
            .into_iter()
            .step_by(2)
            .take(SHORTLIST)
            .map(|(left, spot)| (standing(spot.at) - left * PER_INCH, spot));
        let (score, spot) = best(scored, |scored| scored.0)?;
        let (route, _) = reach.route(spot.at)?;
        let journey = battle.check_move(unit, budget, &route).ok()?;
        Some((score - risk(battle, &journey), Command::Move(route)))
    });
    best(staying.into_iter().chain(moves), |scored| scored.0).map(|scored| scored.1)
}

/// What the free attacks and mines of a move may cost.
fn risk(battle: &Battle, journey: &Journey) -> f64 {
    let unit = journey.unit;
    let strikes =
        journey.strikers.iter().map(|&striker| attack_worth(battle, &battle.opportunity_attack(striker, unit)));
    let mines = battle.mines_on(journey).into_iter().map(|mine| {
        let Role::Mine(kind) = battle[mine].role else { return 0.0 };
        let own = kind
            .blast()
            .filter(|_| !battle.in_blast(mine).contains(&unit))
            .map_or(0.0, |blast| harm(&battle[unit], blast.0));
        // Capped, or a squad would wait for ever behind a mine that bars the only way.
        (own - blast_worth(battle, mine, battle.player_of(unit)) + 0.5).min(journey.track.cost.as_inches() * 0.6)
    });
    strikes.chain(mines).sum()
}

/// Between the unit and the nearest enemy that can shoot at it.
fn smoke(battle: &Battle, unit: PieceId, range: Length) -> Option<Command> {
    let model = battle[unit].model()?;
    let enemies = battle.on_table().filter(|(_, piece, _)| piece.owner() == Some(battle.player_of(unit).other()));
    let gunners = enemies.filter(|(_, piece, _)| piece.card.attacks.iter().any(|weapon| !weapon.is_melee()));
    let (_, _, gunner) = best(gunners, |(_, _, gunner)| -gunner.distance(model).as_inches())?;
    let towards = (gunner.at.plan() - model.at.plan()).clamp_length_max(range.as_inches());
    let at = (model.at.plan() + towards).clamp(DVec2::ZERO, battle.terrain().size());
    Some(Command::Place { piece: None, at: Point::near(at.extend(0.0)) })
}
