//! The question that a battle is asking, with its prompt and its choices.

use super::menu::Menu;
use super::preview;
use crate::engine::{Awaiting, Command, Input, PieceId, Precedence, Question, Roll, Selection};
use crate::geometry::LengthUnit;
use crate::rules::outpost::agenda::Stake;
use crate::rules::outpost::placing::{CLEARANCE, EDGE_DEPTH, Placing};
use crate::rules::outpost::{Battle, Kind, Step, bot};

pub fn question(
    battle: &Battle,
    unit: LengthUnit,
    suggestion: Option<Command>,
) -> Option<Question> {
    let player = match battle.awaited() {
        Awaiting::Nothing { .. } => return None,
        Awaiting::Roll(roll) => return Some(of_roll(battle, roll)),
        Awaiting::Decision(player) => player,
    };
    let mut menu = Menu {
        battle,
        unit,
        question: Question::new(Some(player), ""),
    };
    let (prompt, subject, input) = match battle.step() {
        Step::Survey(_) => {
            menu.pieces();
            (
                "agree on the terrain: click a piece to change its type".into(),
                None,
                Input::Terrain,
            )
        }
        Step::Type(_, piece) => {
            menu.types();
            (
                format!(
                    "what is {}?",
                    battle.map.terrain.name(usize::from(piece) - 1)
                ),
                None,
                Input::ChoicesOnly,
            )
        }
        Step::Precedence(_) => {
            for precedence in Precedence::BOTH {
                menu.answer(precedence.command());
            }
            (
                "who places a Command Center first, and so picks the edges?".into(),
                None,
                Input::ChoicesOnly,
            )
        }
        Step::Protocol(_) => {
            menu.protocols(player);
            (
                "pick a Starting Protocol, in secret".into(),
                None,
                Input::Hand,
            )
        }
        Step::Place(id, why) => (
            placing(battle, id, why, unit),
            None,
            Input::Place { pieces: Vec::new() },
        ),
        Step::Order { .. } => {
            menu.recruits();
            (
                "pick a unit to train, or go on".into(),
                None,
                Input::ChoicesOnly,
            )
        }
        Step::Move(picked) => {
            menu.movement(picked);
            match picked {
                Some(id) => {
                    let reach = battle.span(battle.kind(id).movement().into(), unit);
                    (
                        format!("move {} up to {reach}", battle.name(id)),
                        picked,
                        Input::Move {
                            descents: Vec::new(),
                        },
                    )
                }
                None => (
                    "click a Worker to take it off its deposit, or go on".into(),
                    None,
                    Input::ChoicesOnly,
                ),
            }
        }
        Step::Act(picked) => {
            menu.actions(picked);
            let prompt = match (picked, menu.budget()) {
                (Some(id), _) => format!("choose an action for {}", battle.name(id)),
                (None, Some(budget)) => format!("build with {budget}, or end the turn"),
                (None, None) => "construct a building, or end the turn".into(),
            };
            (prompt, picked, Input::ChoicesOnly)
        }
        _ => {
            menu.answer(Command::RESPOND);
            (reminder(battle), None, Input::ChoicesOnly)
        }
    };
    menu.answer(Command::Pass);
    let mut question = Question {
        prompt,
        subject,
        input,
        ..menu.question
    };
    if let Some(suggestion) = suggestion {
        let label = |command: &Command| {
            battle
                .plan(command)
                .map(|plan| preview::label(battle, &plan))
                .unwrap_or_default()
        };
        question.suggest(suggestion.clone(), label(&suggestion));
        if let Some(thrifty) = bot::thrifty(battle) {
            question.offer_thrifty(thrifty.clone(), label(&thrifty));
        }
    }
    Some(question)
}

fn reminder(battle: &Battle) -> String {
    const NAMED: usize = 3;
    let idle: Vec<String> = battle.idle().map(|id| battle.name(id)).collect();
    match &idle[..] {
        [] => "end the turn?".into(),
        [one] => format!("{one} is idle. End the turn?"),
        _ if idle.len() > NAMED => {
            format!(
                "{} and {} more are idle. End the turn?",
                idle[..NAMED].join(", "),
                idle.len() - NAMED
            )
        }
        [first @ .., last] => format!("{} and {last} are idle. End the turn?", first.join(", ")),
    }
}

fn placing(battle: &Battle, id: PieceId, why: Placing, unit: LengthUnit) -> String {
    let span = |length| battle.span(length, unit);
    let name = battle.name(id);
    let reach = span(why.reach());
    match why {
        Placing::FirstCenter => {
            format!(
                "place {name} wholly within {} of the south or the north edge",
                span(EDGE_DEPTH)
            )
        }
        Placing::SecondCenter => format!(
            "place {name} wholly within {} of your edge",
            span(EDGE_DEPTH)
        ),
        Placing::Worker | Placing::Scout => {
            format!("place {name} within {reach} of your Command Center")
        }
        Placing::Defense => format!("place {name} in your Command Zone"),
        Placing::Trained if battle.anchors(id, why).len() > 1 => {
            format!("deploy {name} within {reach} of its building, or of a Relay")
        }
        Placing::Trained => format!("deploy {name} within {reach} of its building"),
        Placing::Construct if battle.kind(id) == Kind::Extractor => {
            format!("place {name} on a Crystal Node beside a Worker")
        }
        Placing::Construct => format!(
            "place {name} within {reach} of a Worker, and {} from all else",
            span(CLEARANCE)
        ),
    }
}

fn of_roll(battle: &Battle, roll: Roll) -> Question {
    let (subject, prompt, odds) = match battle.step() {
        Step::Hit(attack) => (
            Some(attack.by),
            format!(
                "roll to hit {}: {}+",
                battle.name(attack.target),
                attack.hit
            ),
            Some(preview::odds(battle, &attack)),
        ),
        Step::Save(attack) => (
            Some(attack.target),
            format!(
                "roll saves for {}: {}+",
                battle.name(attack.target),
                attack.save
            ),
            None,
        ),
        Step::Hazard(id) => (
            Some(id),
            format!(
                "roll for {} in Hazardous terrain: a 1 or 2 harms it",
                battle.name(id)
            ),
            None,
        ),
        Step::RollOff(Stake::Placing) => (
            None,
            "Roll off for who says which Command Center is placed first".into(),
            None,
        ),
        _ => (None, "Roll off for the first turn".into(), None),
    };
    Question {
        subject,
        input: Input::Roll { roll, odds },
        ..Question::new(subject.map(|id| battle.owner(id)), prompt)
    }
}
