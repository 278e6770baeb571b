//! The `quick` bot: the best Advance and Primary Action together, with whatever else pays for
//! itself.

use super::may_pass;
use super::worth::{ENERGY, best_attack, best_dash, future, of_place, time, worth};
use crate::engine::{Command, PieceId, Player, Secrets, Viewer};
use crate::geometry::Hex;
use crate::rules::timeline::agenda::{Moment, Step};
use crate::rules::timeline::attack::GARRISON_VP;
use crate::rules::timeline::plan::{AbilityUse, Deed, Plan, USUAL_COST};
use crate::rules::timeline::{Action, Battle, Place, TokenKind};

/// A card is kept until it does this much.
const CARD: f64 = 0.7;
/// How many hexes the search tries.
const HEXES_TRIED: usize = 7;

/// An answer, and what it is worth.
struct Rated {
    value: f64,
    command: Command,
}

impl Rated {
    fn new(value: f64, command: Command) -> Self {
        Self { value, command }
    }
}

/// The first of the answers that are worth the most.
fn best(rated: impl IntoIterator<Item = Rated>) -> Option<Rated> {
    rated
        .into_iter()
        .reduce(|best, next| if next.value > best.value { next } else { best })
}

pub fn quick(battle: &Battle) -> Command {
    let rated = match (battle.agenda.first(), battle.active()) {
        (Some(&Step::Chance(player, moment)), _) => {
            card(battle, player, Some(moment)).map(|card| Rated::new(card.value, Command::RESPOND))
        }
        (Some(&Step::Hand(player, moment)), _) => card(battle, player, moment),
        (Some(Step::Dash), _) => best(moves(battle)),
        (Some(&Step::Move(unit, _)), _) => {
            let stay = battle[unit]
                .at
                .map(|at| Rated::new(stand(battle, unit, at), Command::Pass));
            best(stay.into_iter().chain(moves(battle)))
        }
        (None, Some(unit)) => activation(battle, unit),
        _ => None,
    };
    rated.map_or(Command::Pass, |rated| rated.command)
}

/// What to do in place of an answer that plays a card or spends Energy. `None` if it does neither.
pub fn thrifty(battle: &Battle, answer: &Command) -> Option<Command> {
    let plan = battle.plan(answer).ok()?;
    if plan.card.is_some() {
        return Some(Command::Pass);
    }
    let Deed::Power {
        ability: Some(AbilityUse { energy: 1.., .. }),
        ..
    } = plan.deed
    else {
        return None;
    };
    let mut drained = battle.known_to(Viewer::Everyone);
    drained[battle.active()?].energy = 0;
    Some(quick(&drained))
}

/// The card that is worth playing, and by how much it beats playing none.
fn card(battle: &Battle, player: Player, moment: Option<Moment>) -> Option<Rated> {
    let side = &battle.sides[player];
    side.slots(Place::Hand)
        .find(|&slot| battle.timely(player, moment, slot).is_ok())?;
    let mut looking = battle.clone();
    looking.agenda.take_first();
    looking.agenda.put_first(Step::Hand(player, moment));
    let unit = battle.active()?;
    let rate = |(command, plan): (Command, Plan)| {
        let otherwise = plan
            .price
            .and(battle[unit].at)
            .map_or(0.0, |at| primary(battle, unit, at));
        let value = worth(&looking, &plan) - otherwise - CARD * future(battle, unit);
        Rated::new(value, command)
    };
    best(looking.options().into_iter().map(rate)).filter(|best| best.value > 0.0)
}

/// What the best Primary Action from a hex is worth, not counting a Dash.
fn primary(battle: &Battle, unit: PieceId, from: Hex) -> f64 {
    let rescues = battle
        .owned(battle[unit].owner, TokenKind::Garrison)
        .any(|(_, hex)| hex.distance(from) == 1);
    let gain = if rescues {
        f64::from(GARRISON_VP)
    } else {
        ENERGY * future(battle, unit)
    };
    let plain = gain - time(battle, unit, USUAL_COST);
    best_attack(battle, unit, from).map_or(plain, |(value, _)| value.max(plain))
}

/// What standing in a hex is worth, with the Primary Action from there if that is still to come.
fn stand(battle: &Battle, unit: PieceId, hex: Hex) -> f64 {
    let dashing = battle.agenda.first() == Some(&Step::Dash)
        && battle
            .gate(Action::Dash)
            .is_ok_and(|price| price.is_some_and(|price| price.spaces > 0));
    let owing = battle
        .turn
        .as_ref()
        .is_some_and(|turn| turn.unit == unit && !turn.paid)
        && !dashing;
    let action = if owing {
        primary(battle, unit, hex)
    } else {
        0.0
    };
    of_place(battle, unit, hex) + action
}

/// Every end of the move that is open.
fn moves(battle: &Battle) -> Vec<Rated> {
    let Ok((unit, hexes, _)) = battle.open_move() else {
        return Vec::new();
    };
    battle
        .destinations(unit, hexes)
        .into_iter()
        .map(|hex| Rated::new(stand(battle, unit, hex), battle.move_to(hex)))
        .collect()
}

fn activation(battle: &Battle, unit: PieceId) -> Option<Rated> {
    let turn = battle.turn.as_ref()?;
    let at = battle[unit].at?;
    let advance = best(moves(battle));
    if turn.deploying {
        return advance.or(Some(Rated::new(0.0, Action::Dash.command(None))));
    }

    // Acting first keeps the Advance for getting away afterwards.
    let here = of_place(battle, unit, at);
    let ends = if turn.advanced || turn.paid {
        Vec::new()
    } else {
        battle.destinations(unit, battle.advance_of(unit))
    };
    let best_end = ends
        .into_iter()
        .map(|hex| of_place(battle, unit, hex))
        .fold(here, f64::max);
    let staying = best_end + stand(battle, unit, at) - here;
    let idle = !turn.paid && best_attack(battle, unit, at).is_none();
    let margin = if idle { -1e-9 } else { 1e-9 };
    if let Some(advance) = advance.filter(|advance| advance.value > staying + margin) {
        return Some(advance);
    }

    // Whether an option takes the Primary Action, and what it is worth.
    let rate = |(command, plan): (Command, Plan)| match plan.deed {
        Deed::Ask(Step::Dash) => {
            let spaces = battle.gate(Action::Dash).ok()??.spaces;
            let (_, end) = best_dash(battle, unit)?;
            let value = end - here - time(battle, unit, spaces);
            Some((spaces > 0, Rated::new(value, command)))
        }
        Deed::Ask(_) => card(battle, battle[unit].owner, None)
            .filter(|_| !turn.looked)
            .map(|card| (false, Rated::new(card.value, command))),
        _ => Some((
            plan.price.is_some_and(|price| price.spaces > 0),
            Rated::new(worth(battle, &plan), command),
        )),
    };
    let (primaries, extras): (Vec<_>, Vec<_>) = battle
        .options()
        .into_iter()
        .filter_map(rate)
        .partition(|&(is_primary, _)| is_primary);
    best(extras.into_iter().map(|(_, rated)| rated))
        .filter(|extra| extra.value > 0.05)
        .or_else(|| best(primaries.into_iter().map(|(_, rated)| rated)))
}

/// The quick answer, every other action, and the most promising hexes.
pub fn candidates(battle: &Battle) -> Vec<Command> {
    let mut moves = moves(battle);
    moves.sort_by(|a, b| b.value.total_cmp(&a.value));
    let responding = matches!(battle.agenda.first(), Some(Step::Chance(..)));
    // Looking at the hand is a candidate only where `quick` would then play something.
    let options = battle
        .options()
        .into_iter()
        .filter(|(_, plan)| !responding && !matches!(plan.deed, Deed::Ask(Step::Hand(..))));
    let pass = may_pass(battle).then_some(Command::Pass);
    let first = quick(battle);
    let others = options
        .map(|(command, _)| command)
        .chain(
            moves
                .into_iter()
                .take(HEXES_TRIED)
                .map(|rated| rated.command),
        )
        .chain(pass);
    [first.clone()]
        .into_iter()
        .chain(others.filter(|other| *other != first))
        .collect()
}
