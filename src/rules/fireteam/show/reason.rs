//! Why a plan is worth choosing: a few words for the log, and a line for Hint.

use super::preview::{label, preview};
use super::words;
use crate::engine::{Order, OrderLine, PieceId, Player, Precedence, Target, counted};
use crate::geometry::{Model, Point};
use crate::rules::fireteam::ground::{Protection, TOUCH};
use crate::rules::fireteam::plan::Plan;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, Nerve, Spend, Step, UnitId, bot};

pub fn reason(battle: &Battle, plan: &Plan) -> String {
    if let (Plan::Write(lines), Some(&Step::Write(player))) = (plan, battle.agenda.first()) {
        return of_board(battle, player, lines);
    }
    let label = label(battle, plan);
    let why = motive(battle, plan).or_else(|| remark(battle, plan));
    let notes = preview(battle, plan).notes;
    let notes = notes.into_iter().map(|note| note.text);
    let clauses: Vec<String> = why.into_iter().chain(notes).collect();
    if clauses.is_empty() {
        format!("{label}.")
    } else {
        format!("{label}: {}.", clauses.join("; "))
    }
}

/// It reads only what both players know: the table, and the line of the unit that is acting.
pub fn motive(battle: &Battle, plan: &Plan) -> Option<String> {
    let fixed = |words: &str| Some(words.to_owned());
    match (battle.agenda.first()?, plan) {
        (_, Plan::Precedence(Precedence::First)) => fixed("to act before the enemy does"),
        (_, Plan::Precedence(Precedence::Second)) => fixed("to see the enemy's first line"),
        (_, Plan::DeployIn(_)) => fixed("to ride forward where it cannot be hit"),
        (Step::Adjust(halt), Plan::Shift(march)) => {
            of_adjustment(battle, halt.unit, *march.ends.first()?)
        }
        (_, &Plan::Hurry(unit)) if battle[unit].nerve == Nerve::Pinned => {
            fixed("to recover before more fire can break it")
        }
        (_, Plan::Spend(Spend::Power)) => fixed("for better aim and a longer move"),
        (_, Plan::Spend(Spend::Wait)) => fixed("to let the enemy move first"),
        (&Step::Reroll { unit, .. }, Plan::Spend(_)) => fixed(match battle[unit].nerve {
            Nerve::Steady => "to keep from being pinned",
            Nerve::Pinned => "to keep from breaking",
            Nerve::Broken => "to stop running",
        }),
        (&Step::Retarget(index), &Plan::Retarget(target)) => {
            let (unit, orders) = battle.acting?;
            let order = Order {
                target: Some(target),
                ..orders[usize::from(index)]
            };
            of_order(battle, unit, order)
        }
        (Step::Begin, Plan::Pass) => {
            let (unit, orders) = battle.acting?;
            let carried_out = match battle[unit].nerve {
                Nerve::Steady => &orders[..],
                Nerve::Pinned => &orders[1..],
                Nerve::Broken => return None,
            };
            let mut last_first = carried_out.iter().rev();
            last_first.find_map(|&order| of_order(battle, unit, order))
        }
        (&Step::Transfer { to, .. }, Plan::Transfer(_)) => {
            let is_short = battle[to].members.len() < battle[to].strength.into();
            is_short.then(|| format!("to bring {} back to full strength", to.letter()))
        }
        (Step::Shoot { only: None, .. }, Plan::Attack(attack)) => of_shot(battle, attack),
        _ => None,
    }
}

/// What Hint says of the answers that are too slight for the log.
fn remark(battle: &Battle, plan: &Plan) -> Option<String> {
    let words = match (battle.agenda.first()?, plan) {
        (_, Plan::Edge(_)) => "the computer rates both edges alike",
        (_, Plan::MoveToNextTeam(_)) => {
            "each team shoots once whatever its size, so more teams have more shots"
        }
        (Step::Split(..), _) => "small teams have more shots between them, and hold more ground",
        (_, Plan::Deploy(placed)) => {
            let (_, at) = placed.first()?;
            let piece = bot::nearest_scoring_piece(battle, at.plan())?;
            let name = battle.piece_name(piece);
            return Some(format!("the nearest piece that scores is {name}"));
        }
        (Step::Adjust(_), Plan::Pass) => "its models stay as they stand",
        (Step::Blank(_), Plan::Pass) => "your other lines then come after more of the enemy's",
        (Step::Begin | Step::Retarget(_) | Step::Reroll { .. }, Plan::Pass) => "it spends no CP",
        (_, Plan::Spend(Spend::Retarget(_))) => "1 CP buys an order that suits the table as it is",
        (Step::Shoot { only: None, .. }, Plan::Attack(_)) => "to wear the enemy down",
        (Step::Transfer { .. }, Plan::Pass) => "it keeps the rest of its models",
        (Step::Shoot { .. }, Plan::Attack(_)) => "a unit on overwatch must shoot",
        (Step::Declare(_), _) => "only models with that Armour or less can be harmed",
        _ => return None,
    };
    Some(words.into())
}

/// What a board sets out to do, and then its lines.
fn of_board(battle: &Battle, player: Player, lines: &[OrderLine]) -> String {
    let orders = || lines.iter().flat_map(|line| &line.orders).copied();
    let is_goal = |&piece: &u16| {
        orders().any(|order| order == Duty::Move.at(piece) || order == Duty::Teleport.at(piece))
    };
    let goals = battle.scoring_pieces().filter(is_goal);
    let goals: Vec<String> = goals.map(|piece| format!("#{piece}")).collect();
    let fighting = orders().filter(|&order| Duty::of(order).is_combat());
    let fighting = counted(fighting.count(), "unit", "units");
    let aim = if goals.is_empty() {
        format!("Fight with {fighting}.")
    } else {
        let goals = goals.join(", ");
        format!("Make for {goals} to score, and fight with {fighting}.")
    };
    let each = |line: &OrderLine| {
        let name = battle.unit_name(UnitId(player, line.unit?));
        Some(format!(" {name}: {}.", words::orders(battle, &line.orders)))
    };
    aim + &lines.iter().filter_map(each).collect::<String>()
}

fn of_order(battle: &Battle, unit: UnitId, order: Order) -> Option<String> {
    let Some(Target::Terrain(piece)) = order.target else {
        return (Duty::of(order) == Duty::Embark).then(|| "to ride where it cannot be hit".into());
    };
    let name = battle.piece_name(piece);
    let has_enemy = battle.is_in(unit.owner().other(), piece);
    let scores = battle.scoring_pieces().any(|scoring| scoring == piece);
    let cover = battle
        .survey()
        .covers
        .get(usize::from(piece).checked_sub(1)?)?;
    Some(match Duty::of(order) {
        Duty::Barrage if has_enemy => format!("to shell the enemy in {name}"),
        Duty::Barrage => format!("to shell whoever goes to {name}"),
        _ if scores && has_enemy => format!("to stop the enemy scoring {name}"),
        _ if scores && battle.is_in(unit.owner(), piece) => format!("to hold {name}"),
        _ if scores => format!("to take {name}"),
        _ if *cover != Protection::NONE => format!("to work forward by way of {name}"),
        _ => return None,
    })
}

fn of_adjustment(battle: &Battle, unit: UnitId, (id, to): (PieceId, Point)) -> Option<String> {
    let now = battle.model(id)?;
    let there = now.body.at(to);
    let is_met = |&enemy: &UnitId| {
        battle
            .distance_to(there, enemy)
            .is_some_and(|gap| gap <= TOUCH)
    };
    if let Some(enemy) = battle.units(unit.owner().other()).find(is_met) {
        return Some(format!("to fight {} in melee", battle.unit_name(enemy)));
    }
    let is_gained =
        |&piece: &u16| battle.touches(there, piece) && !battle.is_in(unit.owner(), piece);
    if let Some(piece) = battle.scoring_pieces().find(is_gained) {
        return Some(format!("to reach {}", battle.piece_name(piece)));
    }
    let is_in_cover = |model: Model| bot::is_in_cover(battle, model);
    (is_in_cover(there) && !is_in_cover(now)).then(|| "to get into cover".into())
}

fn of_shot(battle: &Battle, attack: &Attack) -> Option<String> {
    let target = attack.target;
    let words = match (attack.duty, battle[target].nerve) {
        (Duty::Suppress, Nerve::Steady) => "to pin it down",
        (Duty::Suppress, Nerve::Pinned) => "to break a pinned unit",
        (Duty::Suppress, Nerve::Broken) => return None,
        _ if battle.passengers(target).next().is_some() => "to wreck a loaded transport",
        _ if let Some(piece) = bot::scoring_piece_of(battle, target) => {
            return Some(format!("to clear {}", battle.piece_name(piece)));
        }
        _ if battle[target].members.len() == 1 && !battle.is_vehicle(target) => {
            "to finish off the team"
        }
        (_, Nerve::Pinned) => "to break a pinned unit",
        _ if is_nearest(battle, attack) => "the nearest enemy",
        _ if attack.declared.evasion.cover == 0 => "a target with no cover against it",
        _ => return None,
    };
    Some(words.into())
}

fn is_nearest(battle: &Battle, attack: &Attack) -> bool {
    let enemies = battle.units(attack.target.owner());
    let distance = |enemy| Some((battle.distance_to(battle.model(attack.by)?, enemy)?, enemy));
    let nearest = enemies.filter_map(distance).min_by_key(|&(gap, _)| gap);
    nearest.is_some_and(|(_, enemy)| enemy == attack.target)
}
