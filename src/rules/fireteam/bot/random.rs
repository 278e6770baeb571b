//! Any legal answer.

use super::setup::deploy;
use crate::engine::{Chance, Command, Names, OrderLine, Player};
use crate::geometry::DVec2;
use crate::rules::fireteam::{Battle, Duty, Step};

/// Every plain answer, and one at random of each kind that has too many.
pub fn answers(battle: &Battle, chance: &mut Chance) -> Vec<Command> {
    let mut all = battle.plain_answers();
    let scatter = |chance: &mut Chance| DVec2::new(chance.share(), chance.share());
    all.push(Command::Pass);
    all.extend(match battle.agenda.front() {
        Some(&Step::Split(player, squad)) => {
            let members: Vec<_> =
                battle.fireteams(player, squad).flat_map(|unit| battle[unit].members.clone()).collect();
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
        let mut able: Vec<Duty> =
            Duty::ALL.into_iter().chain([Duty::Move; 3]).filter(|&it| battle.is_able(unit, it).is_ok()).collect();
        let orders = [(); 2].map(|()| {
            let duty = chance.pick(&able).copied().unwrap_or(Duty::Hold);
            able.retain(|other| !(duty.is_combat() && other.is_combat()));
            match duty.names() {
                Names::Nothing => duty.plain(),
                Names::Terrain => duty.at(any_piece(battle, chance)),
                Names::Unit => chance
                    .pick(&battle.partners(unit, duty).collect::<Vec<_>>())
                    .map_or(Duty::Hold.plain(), |&it| duty.with(it)),
            }
        });
        let place = (chance.share() * (lines.len() + 1) as f64) as usize;
        lines.insert(place, OrderLine { unit: Some(unit.1), orders: orders.into() });
    }
    lines
}
