//! The computer's judgement. Every value is in the points that models cost.

mod board;
mod fire;
mod tactics;

pub use fire::{best_attack, worth};

use self::board::Mood;
use super::agenda::Stake;
use super::card::Trait;
use super::{Battle, Duty, Nerve, Spend, Step, UnitId};
use crate::engine::{Chance, Command, Names, OrderLine, Player, search};
use crate::geometry::DVec2;

/// How many boards the `hard` bot tries besides the `quick` one's.
const RIVAL_BOARDS: usize = 5;

/// Both players may see this answer highlighted, so outside the command phase it uses no line that is still secret.
pub fn quick(battle: &Battle) -> Command {
    let answer = match battle.agenda.front() {
        Some(Step::Choose(_, Stake::Edge | Stake::Order)) => Some(Command::option(0)),
        Some(&Step::Split(player, squad)) => mend_split(battle, player, squad),
        Some(&Step::Deploy(unit)) => deploy(battle, unit, post(battle, unit)),
        Some(&Step::Write(player)) => Some(Command::Orders(board::write(battle, player, &Mood::USUAL))),
        Some(Step::Begin) => power(battle),
        Some(&Step::Shoot { unit, duty, only }) => best_attack(battle, unit, duty, only).map(|it| battle.command_for(unit, &it)),
        Some(Step::Declare(attack)) => {
            Some(Command::option(battle.best_declaration(attack, 1.0).0.declared.armour.total().min(255) as u8))
        }
        Some(&Step::Reroll { unit, hits }) => (battle.steadiness(unit, hits) > 0.0).then_some(Command::RESPOND),
        Some(Step::Transfer { .. }) => battle.plain_answers().into_iter().rfind(|it| battle.plan(it).is_ok()),
        _ => None,
    };
    answer.unwrap_or(Command::Pass)
}

/// Only a board is worth a search: a turn of play is dear.
pub fn hard(battle: &Battle, chance: &mut Chance) -> Command {
    if matches!(battle.agenda.front(), Some(Step::Write(_))) { search(battle, chance) } else { quick(battle) }
}

pub fn candidates(battle: &Battle, chance: &mut Chance) -> Vec<Command> {
    let others = match battle.agenda.front() {
        Some(&Step::Write(player)) => {
            (0..RIVAL_BOARDS).map(|_| Command::Orders(board::write(battle, player, &Mood::random(chance)))).collect()
        }
        _ => answers(battle, chance),
    };
    let mut all = vec![quick(battle)];
    for command in others {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    all
}

pub fn random(battle: &Battle, chance: &mut Chance) -> Command {
    let all = answers(battle, chance);
    chance.pick(&all).cloned().unwrap_or_else(|| quick(battle))
}

/// Every plain answer, and one at random of each kind that has too many.
fn answers(battle: &Battle, chance: &mut Chance) -> Vec<Command> {
    let mut all = battle.plain_answers();
    let scatter = |chance: &mut Chance| DVec2::new(chance.share(), chance.share());
    all.push(Command::Pass);
    all.extend(match battle.agenda.front() {
        Some(&Step::Split(player, squad)) => {
            let members: Vec<_> = battle.fireteams(player, squad).flat_map(|unit| battle[unit].members.clone()).collect();
            chance.pick(&members).filter(|_| battle.check_split(player, squad).is_ok()).map(|&id| Command::piece(id))
        }
        Some(&Step::Deploy(unit)) => {
            let (low, high) = battle.zone(unit.0);
            deploy(battle, unit, low + (high - low) * scatter(chance))
        }
        Some(Step::Adjust(halt)) => chance.pick(&battle.adjustable(halt)).and_then(|&id| {
            let at = battle.map.terrain.surface(battle[id].at?.plan() + scatter(chance) - 0.5);
            Some(Command::Place { piece: Some(id), at })
        }),
        Some(&Step::Write(player)) => Some(Command::Orders(any_board(battle, player, chance))),
        Some(Step::Retarget(_)) => Some(Command::option(any_piece(battle, chance) as u8)),
        Some(&Step::Shoot { unit, duty, only }) => {
            let some: Vec<_> = battle.attacks(unit, duty, only).take(8).collect();
            chance.pick(&some).map(|attack| battle.command_for(unit, attack))
        }
        _ => None,
    });
    all.retain(|command| battle.plan(command).is_ok());
    all
}

fn any_piece(battle: &Battle, chance: &mut Chance) -> u16 {
    1 + (chance.share() * battle.map.file.terrain.len() as f64) as u16
}

fn any_board(battle: &Battle, player: Player, chance: &mut Chance) -> Vec<OrderLine> {
    let mut lines = vec![OrderLine::default(); battle.sides[player].blanks.into()];
    for unit in battle.units(player) {
        let mut able: Vec<Duty> = Duty::ALL.into_iter().chain([Duty::Move; 3]).filter(|&it| battle.is_able(unit, it).is_ok()).collect();
        let orders = [(); 2].map(|()| {
            let duty = chance.pick(&able).copied().unwrap_or(Duty::Hold);
            able.retain(|other| !(duty.is_combat() && other.is_combat()));
            match duty.names() {
                Names::Nothing => duty.plain(),
                Names::Terrain => duty.at(any_piece(battle, chance)),
                Names::Unit => chance.pick(&battle.partners(unit, duty).collect::<Vec<_>>()).map_or(Duty::Hold.plain(), |&it| duty.with(it)),
            }
        });
        let place = (chance.share() * (lines.len() + 1) as f64) as usize;
        lines.insert(place, OrderLine { unit: Some(unit.1), orders: orders.into() });
    }
    lines
}

/// A step towards a legal split: models go on from a team that is too large, or else from one that is too small.
fn mend_split(battle: &Battle, player: Player, squad: u8) -> Option<Command> {
    let teams: Vec<UnitId> = battle.fireteams(player, squad).collect();
    let size = |unit: UnitId| battle[unit].members.len();
    let large = teams.iter().find(|&&unit| size(unit) > super::state::LARGEST_TEAM);
    let small = || {
        let lone = teams.iter().position(|&unit| size(unit) < 2)?;
        // The nearest earlier team that can spare one passes it down.
        Some(teams[..lone].iter().rfind(|&&unit| size(unit) > 2).unwrap_or(&teams[lone]))
    };
    large.or_else(small).and_then(|&unit| battle[unit].members.last()).map(|&id| Command::piece(id))
}

/// At the front of the zone, across from the scoring pieces in turn.
fn post(battle: &Battle, unit: UnitId) -> DVec2 {
    let ((low, high), home) = (battle.zone(unit.0), battle.homeward(unit.0));
    let hearts: Vec<DVec2> = battle.scoring_pieces().filter_map(|piece| Some(battle.footprint(piece)?.heart)).collect();
    let (index, count) = (usize::from(unit.1.0), hearts.len().max(1));
    let across = hearts.get(index % count).copied().unwrap_or(low.midpoint(high));
    let aside = home.perp() * 4.5 * (index / count).div_ceil(2) as f64 * if index / count % 2 == 0 { 1.0 } else { -1.0 };
    (across + aside - home * 1e3).min(high - 1.6).max(low + 1.6)
}

fn deploy(battle: &Battle, unit: UnitId, wish: DVec2) -> Option<Command> {
    battle.room_near(unit, wish).map(|at| Command::Place { piece: battle.leader(unit), at })
}

/// Puppets that are about to do something are worth a point.
fn power(battle: &Battle) -> Option<Command> {
    let (unit, orders) = battle.acting?;
    let busy = orders.iter().any(|&order| matches!(Duty::of(order), Duty::Move | Duty::Fire | Duty::Suppress));
    let puppets = battle.traits(unit).filter(|own| own.1 == Trait::Puppet).count();
    let useful = busy && puppets > 0 && battle[unit].nerve != Nerve::Broken;
    (useful && battle.may_spend(Spend::Power).is_ok()).then(|| Spend::Power.command())
}
