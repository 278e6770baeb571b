//! The `quick` bot: the best Advance and Primary Action together, with whatever else pays for itself.

use super::worth::{ENERGY, best_attack, future, of_place, time, worth};
use crate::engine::{Command, PieceId, Player, Rules, Viewer};
use crate::geometry::Hex;
use crate::rules::timeline::agenda::{Moment, Step};
use crate::rules::timeline::attack::GARRISON_VP;
use crate::rules::timeline::moving::DASH;
use crate::rules::timeline::plan::{Deed, Plan, USUAL_COST};
use crate::rules::timeline::{Action, Battle, Place, TokenKind};

/// A card is kept until it does this much.
const CARD: f64 = 0.7;
/// How many hexes the search tries.
const HEXES_TRIED: usize = 7;

type Rated = (f64, Command);

fn best(rated: impl IntoIterator<Item = Rated>) -> Option<Rated> {
    rated
        .into_iter()
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
}

pub fn quick(battle: &Battle) -> Command {
    let rated = match (battle.agenda.front(), battle.active()) {
        (Some(&Step::Chance(player, moment)), _) => {
            card(battle, player, Some(moment)).map(|it| (it.0, Command::RESPOND))
        }
        (Some(&Step::Hand(player, moment)), _) => card(battle, player, moment),
        (Some(Step::Dash), _) => best(moves(battle)),
        (Some(&Step::Move(unit, _)), _) => best(
            battle[unit]
                .at
                .map(|at| (stand(battle, unit, at), Command::Pass))
                .into_iter()
                .chain(moves(battle)),
        ),
        (None, Some(unit)) => activation(battle, unit),
        _ => None,
    };
    rated.map_or(Command::Pass, |rated| rated.1)
}

/// What to do in place of an answer that plays a card or spends Energy. `None` if it does neither.
pub fn thrifty(battle: &Battle, answer: &Command) -> Option<Command> {
    let plan = battle.plan(answer).ok()?;
    if plan.card.is_some() {
        return Some(Command::Pass);
    }
    let Deed::Power {
        ability: Some((_, 1..)),
        ..
    } = plan.deed
    else {
        return None;
    };
    let mut drained = battle.known_to(Viewer::Both);
    drained[battle.active()?].energy = 0;
    Some(quick(&drained))
}

/// The card that is worth playing, and by how much it beats playing none.
fn card(battle: &Battle, player: Player, moment: Option<Moment>) -> Option<Rated> {
    let side = &battle.sides[player];
    side.slots(Place::Hand)
        .find(|&slot| battle.timely(player, moment, slot).is_ok())?;
    let mut looking = battle.clone();
    looking.agenda.pop_front();
    looking.agenda.push_front(Step::Hand(player, moment));
    let unit = battle.active()?;
    let rate = |(command, plan): (Command, Plan)| {
        let otherwise = plan
            .price
            .and(battle[unit].at)
            .map_or(0.0, |at| primary(battle, unit, at));
        (
            worth(&looking, &plan) - otherwise - CARD * future(battle, unit),
            command,
        )
    };
    best(looking.options().into_iter().map(rate)).filter(|best| best.0 > 0.0)
}

/// Of the best Primary Action from a hex, but for a Dash.
fn primary(battle: &Battle, unit: PieceId, from: Hex) -> f64 {
    let rescues = battle
        .owned(battle[unit].owner, TokenKind::Garrison)
        .any(|it| it.1.distance(from) == 1);
    let plain = if rescues {
        GARRISON_VP.into()
    } else {
        ENERGY * future(battle, unit)
    } - time(battle, unit, USUAL_COST);
    best_attack(battle, unit, from).map_or(plain, |attack| attack.0.max(plain))
}

/// Of a hex, with the Primary Action from there if that is still to come.
fn stand(battle: &Battle, unit: PieceId, hex: Hex) -> f64 {
    let dashing = battle.agenda.front() == Some(&Step::Dash)
        && battle
            .gate(Action::Dash)
            .is_ok_and(|it| it.is_some_and(|it| it.spaces > 0));
    let owing = battle
        .turn
        .as_ref()
        .is_some_and(|turn| turn.unit == unit && !turn.paid)
        && !dashing;
    of_place(battle, unit, hex)
        + if owing {
            primary(battle, unit, hex)
        } else {
            0.0
        }
}

/// Every end of the move that is open.
fn moves(battle: &Battle) -> Vec<Rated> {
    let Ok((unit, hexes, _)) = battle.open_move() else {
        return Vec::new();
    };
    battle
        .destinations(unit, hexes)
        .into_iter()
        .map(|hex| (stand(battle, unit, hex), battle.move_to(hex)))
        .collect()
}

fn activation(battle: &Battle, unit: PieceId) -> Option<Rated> {
    let turn = battle.turn.as_ref()?;
    let at = battle[unit].at?;
    let advance = best(moves(battle));
    if turn.deploying {
        return advance.or(Some((0.0, Action::Dash.command(None))));
    }
    // Acting first keeps the Advance for getting away afterwards.
    let here = of_place(battle, unit, at);
    let ends = if turn.advanced || turn.paid {
        Vec::new()
    } else {
        battle.destinations(unit, battle.advance_of(unit))
    };
    let staying = ends
        .into_iter()
        .map(|hex| of_place(battle, unit, hex))
        .fold(here, f64::max)
        + stand(battle, unit, at)
        - here;
    let idle = !turn.paid && best_attack(battle, unit, at).is_none();
    if let Some(advance) =
        advance.filter(|advance| advance.0 > staying + if idle { -1e-9 } else { 1e-9 })
    {
        return Some(advance);
    }

    let rate = |(command, plan): (Command, Plan)| match plan.deed {
        Deed::Ask(Step::Dash) => {
            let spaces = battle.gate(Action::Dash).ok()??.spaces;
            let end = battle
                .destinations(unit, DASH)
                .into_iter()
                .map(|hex| of_place(battle, unit, hex))
                .reduce(f64::max)?;
            Some((
                spaces > 0,
                (end - here - time(battle, unit, spaces), command),
            ))
        }
        Deed::Ask(_) => card(battle, battle[unit].owner, None)
            .filter(|_| !turn.looked)
            .map(|card| (false, (card.0, command))),
        _ => Some((
            plan.price.is_some_and(|price| price.spaces > 0),
            (worth(battle, &plan), command),
        )),
    };
    let (primaries, extras): (Vec<_>, Vec<_>) = battle
        .options()
        .into_iter()
        .filter_map(rate)
        .partition(|it| it.0);
    best(extras.into_iter().map(|it| it.1))
        .filter(|extra| extra.0 > 0.05)
        .or_else(|| best(primaries.into_iter().map(|it| it.1)))
}

/// The quick answer, every other action, and the most promising hexes.
pub fn candidates(battle: &Battle) -> Vec<Command> {
    let mut moves = moves(battle);
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let chance = matches!(battle.agenda.front(), Some(Step::Chance(..)));
    // Looking at the hand is worth a thought only where `quick` would then play something.
    let options = battle
        .options()
        .into_iter()
        .filter(|it| !chance && !matches!(it.1.deed, Deed::Ask(Step::Hand(..))));
    let pass = (battle.agenda.front() != Some(&Step::Dash) && battle.plan(&Command::Pass).is_ok())
        .then_some(Command::Pass);
    let first = quick(battle);
    let others = options
        .map(|it| it.0)
        .chain(moves.into_iter().take(HEXES_TRIED).map(|it| it.1))
        .chain(pass);
    [first.clone()]
        .into_iter()
        .chain(others.filter(|other| *other != first))
        .collect()
}
