//! What is being asked, with a menu of every action and card.

use super::{preview, words};
use crate::engine::{
    Awaiting, Command, Icon, Input, Note, Offer, PieceId, Player, Question, Refusal, Secrets,
    Selection, ThreatWay, Tone, Viewer,
};
use crate::geometry::{Hex, LengthUnit};
use crate::rules::timeline::agenda::{Moment, Step};
use crate::rules::timeline::attack::GARRISON_VP;
use crate::rules::timeline::card::When;
use crate::rules::timeline::moving::DASH;
use crate::rules::timeline::plan::{Plan, Price, USUAL_COST};
use crate::rules::timeline::selection::PlayCard;
use crate::rules::timeline::{Action, Battle, Place, Tactic, bot};

pub fn question(battle: &Battle, suggestion: Option<Command>) -> Option<Question> {
    let step = battle.agenda.first();
    let player = match battle.awaited() {
        Awaiting::Nothing { .. } => return None,
        Awaiting::Decision(player) => player,
        Awaiting::Roll(roll) => {
            let (unit, prompt, odds) = match step? {
                Step::Strike(attack) => (
                    Some(attack.unit),
                    format!("roll for {}", attack.weapon.name),
                    Some(preview::odds(battle, attack)),
                ),
                Step::Reroll(attack, _) => (
                    Some(attack.unit),
                    "Disarm: roll the hits again".into(),
                    None,
                ),
                Step::RollOff => (None, "Roll off for who acts first".into(), None),
                _ => (None, "Drawing…".into(), None),
            };
            let asked = Question::new(unit.map(|unit| battle[unit].owner), prompt);
            return Some(Question {
                subject: unit,
                input: Input::Roll { roll, odds },
                ..asked
            });
        }
    };
    let mut question = Question {
        subject: battle.active(),
        ..Question::new(Some(player), "")
    };
    match step {
        Some(&Step::Hand(_, moment)) => hand(battle, player, moment, &mut question),
        Some(&Step::Chance(_, moment)) => {
            question.prompt = format!("{}. Respond?", situation(battle, moment));
            question.add("Go on", None, Command::Pass);
            question.add("Respond", None, Command::RESPOND);
        }
        Some(_) => destination(battle, &mut question),
        None => activation(battle, battle.active()?, &mut question),
    }
    if let Some(advice) = suggestion {
        let label = |command: &Command| {
            battle
                .plan(command)
                .map(|plan| preview::label(battle, &plan))
                .unwrap_or_default()
        };
        // Both players see what is highlighted, so it must not depend on the hand.
        let public = battle.known_to(Viewer::Everyone);
        let suggestion = if question.input.is_secret() {
            advice
        } else {
            bot::quick(&public)
        };
        question.suggest(suggestion.clone(), label(&suggestion));
        if let Some(thrifty) = bot::thrifty(battle, &suggestion) {
            question.offer_thrifty(thrifty.clone(), label(&thrifty));
        }
    }
    Some(question)
}

fn situation(battle: &Battle, moment: Moment) -> String {
    match moment {
        Moment::Declared { unit, target } => {
            format!("{} attacks {}", battle.name(unit), battle.name(target))
        }
        Moment::Resolved { unit, target } => {
            format!("{} has attacked {}", battle.name(unit), battle.name(target))
        }
        Moment::Approach(unit) => format!("{} has come close", battle.name(unit)),
    }
}

fn allowance(battle: &Battle, unit: PieceId, hexes: u8) -> String {
    words::hexes(
        battle[unit]
            .at
            .map_or(hexes, |at| battle.allowance(unit, at, hexes)),
    )
}

fn destination(battle: &Battle, question: &mut Question) {
    let Ok((unit, hexes, _)) = battle.open_move() else {
        return;
    };
    let dashing = battle.agenda.first() == Some(&Step::Dash);
    question.prompt = format!(
        "{} {} up to {}",
        if dashing { "Dash with" } else { "move" },
        battle.name(unit),
        allowance(battle, unit, hexes)
    );
    question.subject = Some(unit);
    question.input = Input::Move {
        descents: Vec::new(),
    };
    question.add(
        if dashing { "Do not Dash" } else { "Stay" },
        None,
        Command::Pass,
    );
}

fn cost(price: Option<Price>) -> Option<String> {
    price.map(|price| {
        if price.spaces == 0 {
            "free".into()
        } else {
            words::spaces(price.spaces)
        }
    })
}

/// Adds every way to aim an action or a card. `otherwise` is the reason to give when it is open but
/// has no target.
fn ways(
    battle: &Battle,
    question: &mut Question,
    aimed_at: impl Fn(Option<PieceId>) -> Command,
    open: Result<(), Refusal>,
    otherwise: &str,
) -> Result<Vec<usize>, String> {
    open.map_err(|why| why.explain(LengthUnit::Inches))?;
    let mut ways = battle.ways(aimed_at);
    ways.sort_by(|(_, a), (_, b)| bot::worth(battle, b).total_cmp(&bot::worth(battle, a)));
    let add = |(command, plan): (Command, Plan)| {
        let piece = command.chosen_piece();
        question.add(preview::label(battle, &plan), piece, command)
    };
    let choices: Vec<usize> = ways.into_iter().map(add).collect();
    if choices.is_empty() {
        Err(otherwise.into())
    } else {
        Ok(choices)
    }
}

fn activation(battle: &Battle, unit: PieceId, question: &mut Question) {
    let Some(turn) = &battle.turn else {
        return;
    };
    let machine = battle[unit].machine();
    let name = battle.name(unit);
    let advance = format!(
        "click a hex to Advance up to {}",
        allowance(battle, unit, battle.advance_of(unit))
    );
    question.prompt = match (turn.deploying, turn.advanced, turn.paid) {
        (true, false, _) => format!("{name} leaves its Base: {advance}"),
        (true, true, _) => format!("{name} must Dash to leave its Base"),
        (_, false, false) => format!("{name}: {advance}, or act"),
        (_, false, true) => format!("{name}: {advance}, or end"),
        (_, true, false) => format!("choose an action for {name}"),
        (_, true, true) => format!("{name} has acted: do more, or end its activation"),
    };
    if !turn.advanced {
        question.input = Input::Move {
            descents: Vec::new(),
        };
    }

    for action in battle.actions() {
        let gate = battle.gate(action);
        let (icon, name, printed, text, otherwise) = match action {
            Action::Weapon(index) => {
                let weapon = &machine.weapons[usize::from(index)];
                (
                    Icon::Attack,
                    &weapon.name[..],
                    words::spaces(weapon.cost),
                    words::weapon(weapon),
                    "no enemy can be attacked from here",
                )
            }
            Action::Dash => (
                Icon::Dash,
                "Dash",
                words::spaces(USUAL_COST),
                format!("Move up to {DASH} hexes."),
                "it has nowhere to go",
            ),
            Action::Energize => (
                Icon::Energy,
                "Energize",
                words::spaces(USUAL_COST),
                "Gain 1 Energy.".into(),
                "",
            ),
            Action::Rescue => {
                let text = format!("Take off an allied Garrison next to it, for {GARRISON_VP} VP.");
                (
                    Icon::Rescue,
                    "Rescue",
                    words::spaces(USUAL_COST),
                    text,
                    "no allied Garrison is next to it",
                )
            }
            Action::Ability(index) => {
                let ability = &machine.abilities[usize::from(index)];
                let cost = if let When::Command {
                    energy: energy @ 1..,
                    ..
                } = ability.when
                {
                    format!("{energy} Energy")
                } else {
                    "free".into()
                };
                (
                    Icon::Power,
                    &ability.name[..],
                    cost,
                    words::ability(ability),
                    "no target is in range and in sight",
                )
            }
            Action::Hand => (
                Icon::Card,
                "Tactics…",
                String::new(),
                "Look at your hand, and perhaps play a card.".into(),
                "",
            ),
        };
        let cost = gate.clone().ok().and_then(cost).unwrap_or(printed);
        let choices = ways(
            battle,
            question,
            |target| action.command(target),
            gate.map(drop),
            otherwise,
        );
        question.menu.push(Offer {
            icon,
            name: name.into(),
            cost,
            text,
            choices,
            newcomer: None,
        });
    }
    if battle.plan(&Command::Pass).is_ok() {
        question.add("End activation", None, Command::Pass);
    }
    let from = battle[unit].at.filter(|_| !turn.deploying && !turn.paid);
    question.notes = from
        .map(|from| standings(battle, unit, from))
        .unwrap_or_default();
}

/// For each enemy: the best attack on it from a hex, or why there is none.
pub(super) fn standings(battle: &Battle, unit: PieceId, from: Hex) -> Vec<(PieceId, Note)> {
    let note = |target: PieceId| {
        let mut weapons: Vec<_> = battle[unit].machine().weapons.iter().collect();
        weapons.sort_by_key(|weapon| weapon.range);
        let lethal = battle.unit(target).map_or(1, |unit| unit.left().into());
        let mut attacks: Vec<(f64, &String)> = Vec::new();
        let mut refusal: Option<Refusal> = None;
        for weapon in weapons {
            match battle.plan_attack(unit, from, weapon, target) {
                Ok(attack) => attacks.push((
                    battle.odds(&attack, target).mean_up_to(lethal),
                    &weapon.name,
                )),
                Err(why) => refusal = Some(why),
            }
        }
        let best = attacks.into_iter().max_by(|(a, _), (b, _)| a.total_cmp(b));
        let note = match best {
            Some((mean, weapon)) => Note::new(Tone::Good, format!("{weapon}: {mean:.1} damage"))
                .with_threat(ThreatWay::Dealt, format!("{mean:.1}")),
            None => Note::new(Tone::Plain, refusal?.explain(LengthUnit::Inches)),
        };
        Some((target, note))
    };
    battle
        .forces(battle[unit].owner.other())
        .filter_map(|(target, _)| note(target))
        .collect()
}

fn hand(battle: &Battle, player: Player, moment: Option<Moment>, question: &mut Question) {
    question.input = Input::Hand;
    question.prompt = moment.map_or("play a Tactics card".into(), |moment| {
        format!("{}. Play a Response?", situation(battle, moment))
    });
    let side = &battle.sides[player];
    for slot in side.slots(Place::Hand) {
        let Some(card) = side.card(slot) else {
            continue;
        };
        let Some(tactic) = card.tactic() else {
            continue;
        };
        let timely = battle.timely(player, moment, slot).map(|(_, price)| price);
        let price = timely
            .clone()
            .ok()
            .and_then(cost)
            .filter(|_| matches!(tactic, Tactic::Attack(_)));
        let cost = price.map_or(words::timing(tactic).into(), |price| {
            format!("Attack, {price}")
        });
        let choices = ways(
            battle,
            question,
            |target| PlayCard { slot, target }.command(),
            timely.map(drop),
            "it has no target",
        );
        question.menu.push(Offer {
            icon: words::icon(tactic),
            name: card.name.clone(),
            cost,
            text: words::tactic(tactic),
            choices,
            newcomer: None,
        });
    }
    question.add("Play none", None, Command::Pass);
}
