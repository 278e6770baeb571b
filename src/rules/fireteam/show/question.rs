//! The question that a battle is asking: its prompt, its choices and its form.

use super::{odds, preview, words};
use crate::engine::{
    Awaiting, Command, Icon, Input, Names, Note, Offer, OrderForm, OrderLine, PieceId, Player,
    Question, Roll, Selection, Tone,
};
use crate::geometry::LengthUnit;
use crate::rules::fireteam::agenda::Stake;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::state::LARGEST_TEAM;
use crate::rules::fireteam::{Battle, Duty, Spend, Step, UnitId, bot};

pub fn question(battle: &Battle, suggestion: Option<Command>) -> Option<Question> {
    let (step, mut question) = match battle.awaited() {
        Awaiting::Nothing { .. } => return None,
        Awaiting::Roll(roll) => return Some(of_roll(battle, battle.agenda.first()?, roll)),
        Awaiting::Decision(player) => (battle.agenda.first()?, Question::new(Some(player), "")),
    };
    let name = |unit| battle.unit_name(unit);

    if !matches!(step, Step::Begin) {
        for command in battle.plain_answers() {
            add(battle, &mut question, command);
        }
    }
    let (unit, prompt) = match *step {
        Step::Choose(_, Stake::Edge) => (None, "choose your edge, and deploy first".into()),
        Step::Choose(..) => (None, "go first or second?".into()),
        Step::Split(player, squad) => {
            let teams: Vec<UnitId> = battle.fireteams(player, squad).collect();
            for &team in &teams {
                split(battle, team, &mut question);
            }
            let sizes: Vec<String> = teams
                .iter()
                .map(|&team| format!("{} has {}", team.letter(), battle[team].members.len()))
                .collect();
            let state = match battle.check_split(player, squad) {
                Ok(()) => sizes.join(", "),
                Err(why) => why.explain(LengthUnit::Centimeters),
            };
            let squad = battle.kind_of(*teams.first()?);
            let prompt = format!(
                "{squad} fights as teams of 2 to {LARGEST_TEAM} with orders of their own ({state}). \
                 Click a model to change its team"
            );
            (None, prompt)
        }
        Step::Deploy(unit) => {
            question.input = Input::Place {
                pieces: battle.leader(unit).into_iter().collect(),
            };
            (Some(unit), format!("deploy {} in your zone", name(unit)))
        }
        Step::Adjust(ref halt) => {
            question.input = Input::Adjust {
                pieces: battle.adjustable(halt),
            };
            (
                Some(halt.unit),
                format!(
                    "click a model of {} to adjust it, or go on",
                    name(halt.unit)
                ),
            )
        }
        Step::Write(player) => {
            let suggested = if let Some(Command::Orders(lines)) = &suggestion {
                lines.clone()
            } else {
                Vec::new()
            };
            question.input = Input::Orders(form(battle, player, suggested));
            (
                None,
                "write each unit's two orders for this turn, in secret".into(),
            )
        }
        Step::Blank(_) => (
            None,
            "this line of your board is blank. Spend 1 CP to have a unit act now?".into(),
        ),
        Step::Begin => {
            let (unit, orders) = battle.acting?;
            spends(battle, &mut question);
            (
                Some(unit),
                format!(
                    "{} has its orders: {}",
                    name(unit),
                    words::orders(battle, &orders)
                ),
            )
        }
        Step::Retarget(index) => {
            let (unit, orders) = battle.acting?;
            let order = orders[usize::from(index)];
            let terrain = Duty::of(order).names() == Names::Terrain;
            question.input = if terrain {
                Input::Terrain
            } else {
                Input::ChoicesOnly
            };
            (
                Some(unit),
                format!(
                    "click a new target in place of “{}”",
                    words::order(battle, order)
                ),
            )
        }
        Step::Transfer { from, to } => (
            Some(from),
            format!("pass models from {} to {}", name(from), to.letter()),
        ),
        Step::Shoot { unit, duty, only } => {
            shots(battle, (unit, duty, only), &mut question);
            (
                Some(unit),
                format!(
                    "{} with {}: click the enemy model to aim at",
                    words::kind(duty).name,
                    name(unit)
                ),
            )
        }
        Step::Declare(ref attack) => (
            battle.unit_of(attack.by),
            format!(
                "{} has mixed Armour. Pick one to roll against; tougher models are safe",
                name(attack.target)
            ),
        ),
        Step::Reroll { unit, .. } => (
            Some(unit),
            format!(
                "{} has failed its morale check. Spend 1 CP to reroll?",
                name(unit)
            ),
        ),
        _ => (None, String::new()),
    };

    let pass = add(battle, &mut question, Command::Pass);
    // At these steps every other answer costs a command point, or moves a model that the player has
    // not picked.
    if matches!(
        step,
        Step::Adjust(_) | Step::Blank(_) | Step::Begin | Step::Retarget(_) | Step::Reroll { .. }
    ) {
        question.thrifty = pass;
    }
    question.subject = unit.and_then(|unit| battle.leader(unit));
    question.prompt = prompt;
    if let Some(command) = suggestion {
        let label = battle
            .plan(&command)
            .map(|plan| preview::label(battle, &plan))
            .unwrap_or_default();
        question.suggest(command, label);
    }
    Some(question)
}

/// Adds a command to the question's choices if it is legal, and returns its index there.
fn add(battle: &Battle, question: &mut Question, command: Command) -> Option<usize> {
    let plan = battle.plan(&command).ok()?;
    let piece = command.chosen_piece();
    Some(question.add(preview::label(battle, &plan), piece, command))
}

fn of_roll(battle: &Battle, step: &Step, roll: Roll) -> Question {
    let (subject, prompt, odds) = match *step {
        Step::Hit(ref attack) => (
            Some(attack.by),
            "roll to hit".into(),
            Some(odds::of_shots(battle, attack)),
        ),
        Step::Wound(ref attack) => (
            Some(attack.by),
            "roll for damage".into(),
            Some(odds::of_hits(battle, attack)),
        ),
        Step::Morale { unit, hits, .. } => (
            battle.leader(unit),
            "check morale".into(),
            Some(odds::of_morale(battle, unit, hits)),
        ),
        Step::Melee(units) => {
            let [own, other] = units.map(|unit| battle.unit_name(unit));
            (
                battle.leader(units[0]),
                format!("melee: a die for {own}, and one for {other}"),
                Some(odds::of_melee(battle, units)),
            )
        }
        Step::RollOff(Stake::Order) => {
            let [one, two] = Player::BOTH.map(|player| {
                format!(
                    "{} +{}",
                    battle.sides[player].player,
                    battle.command(player, Stake::Order)
                )
            });
            (None, format!("Roll off with Command: {one}, {two}"), None)
        }
        _ => (None, "Roll off for the choice of edge".into(), None),
    };
    Question {
        subject,
        input: Input::Roll { roll, odds },
        ..Question::new(subject.map(|id| battle[id].owner), prompt)
    }
}

/// Adds a menu entry for each kind of model in a team.
fn split(battle: &Battle, team: UnitId, question: &mut Question) {
    for like in battle[team]
        .members
        .chunk_by(|&a, &b| battle[a].profile == battle[b].profile)
    {
        let profile = battle.profile(like[0]);
        let last = like[like.len() - 1];
        let choices = Ok(add(battle, question, Command::piece(last))
            .into_iter()
            .collect());
        let text = format!(
            "{}: {}. Click to move one to the next team. A larger team shoots better, and more teams hold more ground.",
            profile.weapon.name,
            words::weapon(&profile.weapon)
        );
        let name = format!("{}: {}", team.letter(), profile.name);
        let cost = format!("× {}", like.len());
        question.menu.push(Offer {
            icon: Icon::Join,
            name,
            cost,
            text,
            choices,
            newcomer: None,
        });
    }
}

fn form(battle: &Battle, player: Player, suggested: Vec<OrderLine>) -> OrderForm {
    let open = |unit: UnitId| {
        let able = Duty::ALL
            .into_iter()
            .filter(move |&duty| battle.is_able(unit, duty).is_ok());
        able.map(move |duty| {
            (
                unit.letter(),
                duty as u8,
                battle.partners(unit, duty).collect(),
            )
        })
    };
    // A line of the previous board, with Hold in place of each order that is no longer possible.
    let still_possible = |line: &OrderLine| {
        let Some(unit) = line.unit.map(|letter| UnitId(player, letter)) else {
            return Some(line.clone());
        };
        let possible = |&order: &_| {
            battle.is_able(unit, Duty::of(order)).is_ok()
                && battle.check_target(unit, order).is_ok()
        };
        let orders = line
            .orders
            .iter()
            .map(|&order| Some(order).filter(possible).unwrap_or(Duty::Hold.plain()));
        battle.leader(unit).map(|_| OrderLine {
            unit: line.unit,
            orders: orders.collect(),
        })
    };
    let previous: Vec<OrderLine> = battle.sides[player]
        .written
        .iter()
        .filter_map(still_possible)
        .collect();
    OrderForm {
        player,
        kinds: Duty::ALL.map(words::kind).into(),
        open: battle.units(player).flat_map(open).collect(),
        suggested,
        previous: Some(previous).filter(|lines| !lines.is_empty()),
    }
}

fn spends(battle: &Battle, question: &mut Question) {
    for (spend, open) in battle.spends() {
        let (icon, name, text) = match (spend, battle.acting) {
            (Spend::Retarget(index), Some((_, orders))) => {
                let text = format!(
                    "Give “{}” another target.",
                    words::order(battle, orders[usize::from(index)])
                );
                (
                    Icon::Aim,
                    if index == 0 {
                        "Change first target"
                    } else {
                        "Change second target"
                    },
                    text,
                )
            }
            (Spend::Power, _) => (
                Icon::Power,
                "Power",
                format!("Give its puppets {}.", words::power()),
            ),
            _ => (
                Icon::Hold,
                "Wait",
                "Swap its line with your next blank.".into(),
            ),
        };
        let choices = open.map(|()| add(battle, question, spend.command()).into_iter().collect());
        let choices = choices.map_err(|why| why.explain(LengthUnit::Centimeters));
        question.menu.push(Offer {
            icon,
            name: name.into(),
            cost: "1 CP".into(),
            text,
            choices,
            newcomer: None,
        });
    }
}

/// Adds a menu entry for each kind of model that could be the attacker. Of models that are alike,
/// the best placed shoots.
fn shots(
    battle: &Battle,
    (unit, duty, only): (UnitId, Duty, Option<UnitId>),
    question: &mut Question,
) {
    let mut attacks: Vec<(f64, Attack)> = battle
        .attacks(unit, duty, only)
        .map(|attack| (bot::worth(battle, &attack), attack))
        .collect();
    attacks.sort_by(|(a, _), (b, _)| b.total_cmp(a));

    // One model of each kind, with the indices of that kind's choices.
    let mut kinds: Vec<(PieceId, Vec<usize>)> = Vec::new();
    for &id in &battle[unit].members {
        if kinds
            .iter()
            .all(|&(kind, _)| battle[kind].profile != battle[id].profile)
        {
            kinds.push((id, Vec::new()));
        }
    }
    for (_, attack) in &attacks {
        let Some((_, own)) = kinds
            .iter_mut()
            .find(|(kind, _)| battle[*kind].profile == battle[attack.by].profile)
        else {
            continue;
        };
        let piece = Some(attack.declared.piece);
        if own
            .iter()
            .all(|&choice| question.choices[choice].piece != piece)
        {
            let label = format!(
                "{} at {}",
                battle.profile(attack.by).weapon.name,
                battle.name(attack.declared.piece)
            );
            own.push(question.add(label, piece, battle.command_for(unit, attack)));
        }
    }

    for (id, choices) in kinds {
        let profile = battle.profile(id);
        let choices = Some(choices).filter(|choices| !choices.is_empty());
        question.menu.push(Offer {
            icon: Icon::Attack,
            name: profile.weapon.name.clone(),
            cost: profile.name.clone(),
            text: format!(
                "{}: {}.",
                profile.weapon.name,
                words::weapon(&profile.weapon)
            ),
            choices: choices.ok_or_else(|| "it sees no enemy that it could hit".into()),
            newcomer: None,
        });
    }

    for target in battle
        .units(unit.owner().other())
        .filter(|&target| only.is_none_or(|only| only == target))
    {
        let best = attacks
            .iter()
            .map(|(_, attack)| attack)
            .find(|attack| attack.target == target);
        let note = best.map_or(Note::new(Tone::Plain, "no shot"), |attack| {
            preview::worth(battle, attack, &odds::of_shots(battle, attack))
        });
        question.notes.extend(
            battle
                .leader_on_table(target)
                .map(|(leader, _)| (leader, note)),
        );
    }
}
