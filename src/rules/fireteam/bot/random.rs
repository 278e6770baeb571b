//! The `random` bot, which gives any legal answer.

use super::setup::deploy;
use crate::engine::{Command, Names, OrderLine, Player, SeededRng, Selection};
use crate::geometry::DVec2;
use crate::rules::fireteam::selection::NewTarget;
use crate::rules::fireteam::{Battle, Duty, Step};

/// Every plain answer, and one at random of each kind that has too many.
pub fn answers(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let mut all = battle.plain_answers();
    let scatter = |rng: &mut SeededRng| DVec2::new(rng.share(), rng.share());
    all.push(Command::Pass);
    all.extend(match battle.agenda.first() {
        Some(&Step::Split(player, squad)) => {
            let members: Vec<_> = battle
                .fireteams(player, squad)
                .flat_map(|unit| battle[unit].members.clone())
                .collect();
            rng.pick(&members)
                .filter(|_| battle.check_split(player, squad).is_ok())
                .map(|&id| Command::piece(id))
        }
        Some(&Step::Deploy(unit)) => {
            let (low, high) = battle.zone(unit.owner());
            deploy(battle, unit, low + (high - low) * scatter(rng))
        }
        Some(Step::Adjust(halt)) => rng.pick(&battle.adjustable(halt)).and_then(|&id| {
            let at = battle
                .map
                .terrain
                .surface(battle[id].at?.plan() + scatter(rng) - 0.5);
            Some(Command::Place {
                piece: Some(id),
                at,
            })
        }),
        Some(&Step::Write(player)) => Some(Command::Orders(any_board(battle, player, rng))),
        Some(Step::Retarget(_)) => Some(NewTarget::terrain(any_piece(battle, rng)).command()),
        Some(&Step::Shoot { unit, duty, only }) => {
            let some: Vec<_> = battle.attacks(unit, duty, only).take(8).collect();
            rng.pick(&some)
                .map(|attack| battle.command_for(unit, attack))
        }
        _ => None,
    });
    all.retain(|command| battle.plan(command).is_ok());
    all
}

fn any_piece(battle: &Battle, rng: &mut SeededRng) -> u16 {
    1 + (rng.share() * battle.map.file.terrain.len() as f64) as u16
}

fn any_board(battle: &Battle, player: Player, rng: &mut SeededRng) -> Vec<OrderLine> {
    let mut lines = vec![OrderLine::default(); battle.sides[player].blanks.into()];
    for unit in battle.units(player) {
        let mut able: Vec<Duty> = Duty::ALL
            .into_iter()
            .chain([Duty::Move; 3])
            .filter(|&duty| battle.is_able(unit, duty).is_ok())
            .collect();
        let orders = [(); 2].map(|()| {
            let duty = rng.pick(&able).copied().unwrap_or(Duty::Hold);
            able.retain(|other| !(duty.is_combat() && other.is_combat()));
            match duty.names() {
                Names::Nothing => duty.plain(),
                Names::Terrain => duty.at(any_piece(battle, rng)),
                Names::Unit => rng
                    .pick(&battle.partners(unit, duty).collect::<Vec<_>>())
                    .map_or(Duty::Hold.plain(), |&letter| duty.with(letter)),
            }
        });
        let place = (rng.share() * (lines.len() + 1) as f64) as usize;
        lines.insert(
            place,
            OrderLine {
                unit: Some(unit.letter()),
                orders: orders.into(),
            },
        );
    }
    lines
}
