//! The `random` bot, which gives any legal answer.

use crate::engine::{Command, Precedence, SeededRng, Selection};
use crate::rules::outpost::placing::{Placed, Placing};
use crate::rules::outpost::{Battle, Deed, Protocol, Step};

/// Each kind of answer is as likely as another, however many places there are. It leaves the
/// terrain as it is.
pub fn random(battle: &Battle, rng: &mut SeededRng) -> Command {
    let player = battle.active;
    let mut commands = vec![Command::Pass];
    match battle.step() {
        Step::Precedence(_) => commands.extend(Precedence::BOTH.map(Precedence::command)),
        Step::Remind => commands.push(Command::RESPOND),
        Step::Protocol(player) => {
            commands.extend(battle.protocols(player).into_iter().map(Protocol::command))
        }
        Step::Place(id, why) => {
            let spots: Vec<_> = if why == Placing::Construct {
                battle.sites(id).collect()
            } else {
                battle.spots(id, why).collect()
            };
            let spot = rng.pick(&spots).copied().map(Placed::command);
            commands.extend(std::iter::repeat_n(spot, 3).flatten());
        }
        Step::Order { .. } => commands.extend(
            battle
                .pairings(player)
                .into_iter()
                .map(|(unit, building)| battle.order(unit, building)),
        ),
        Step::Move(picked) => {
            let ready: Vec<_> = battle
                .entries(player)
                .filter(|&id| battle.may_move(id))
                .collect();
            commands.extend(rng.pick(&ready).map(|&unit| Deed::Pick.command(Some(unit))));
            commands.push(Deed::Wait.command(None));
            if let Some(walk) = picked.and_then(|unit| battle.walk(unit)) {
                let stops = walk.stops(walk.from.at, std::iter::empty());
                commands.extend((0..3).filter_map(|_| walk.to_stop(rng.pick(&stops)?.at)));
            }
        }
        Step::Act(picked) => {
            let own: Vec<_> = battle.standing(player).collect();
            let listed = battle.stock_list(player);
            let targets = picked
                .and_then(|unit| Some(battle.attacks(unit, battle.post(unit)?)))
                .into_iter()
                .flatten();
            commands.extend(targets.map(|attack| Deed::Attack.command(Some(attack.target))));
            commands.extend(
                [Deed::Pick, Deed::Repair].map(|deed| deed.command(rng.pick(&own).copied())),
            );
            commands.extend([
                Deed::Wait.command(None),
                Deed::Harvest.command(None),
                Deed::Construct.command(rng.pick(&listed).copied()),
            ]);
        }
        _ => {}
    }
    commands.retain(|command| battle.plan(command).is_ok());
    rng.pick(&commands).cloned().unwrap_or(Command::Pass)
}
