//! The prompt, and the answers on offer beside it.

use super::{rules_text, shot, words};
use crate::engine::{
    Awaiting, Choice, Command, Form, FormRow, Input, Note, Odds, PieceId, Player, Question,
    Refusal, Selection, ThreatWay, Tone, ZoneIndex,
};
use crate::geometry::movement::{Descent, Gait};
use crate::geometry::{Length, LengthUnit, Model};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::bot::attack_worth;
use crate::rules::nebula::selection::FirstToPlace;
use crate::rules::nebula::{Action, Ask, Battle, Phase, Piece, Power};

/// The piece that is acting.
pub fn subject(battle: &Battle) -> Option<PieceId> {
    match battle.asking {
        Ask::Turret(unit)
        | Ask::Move { unit, .. }
        | Ask::Target { unit, .. }
        | Ask::Smoke { unit, .. }
        | Ask::Mine { unit, .. }
        | Ask::Teleport { unit, .. }
        | Ask::Summon { unit, .. }
        | Ask::React { unit, .. }
        | Ask::ByHand { unit, .. }
        | Ask::Attack { unit, .. }
        | Ask::Fall { unit, .. }
        | Ask::Strike { striker: unit, .. } => Some(unit),
        Ask::HitDice(attack) | Ask::Saves { attack, .. } => Some(attack.attacker),
        _ => None,
    }
}

pub fn question(
    battle: &Battle,
    unit: LengthUnit,
    suggestion: Option<Command>,
) -> Option<Question> {
    let (player, input) = match (battle.awaited(), &battle.asking) {
        (Awaiting::Nothing { .. }, _) => return None,
        (Awaiting::Decision(player), _) => (Some(player), Input::ChoicesOnly),
        (Awaiting::Roll(roll), Ask::HitDice(attack)) => (
            battle[attack.attacker].owner(),
            Input::Roll {
                roll,
                odds: attack
                    .earlier_hits
                    .is_none()
                    .then(|| shot::odds(battle, attack)),
            },
        ),
        (Awaiting::Roll(roll), Ask::Saves { attack, .. }) => (
            battle[attack.target].owner(),
            Input::Roll { roll, odds: None },
        ),
        (Awaiting::Roll(roll), _) => (
            subject(battle).and_then(|id| battle[id].owner()),
            Input::Roll { roll, odds: None },
        ),
    };
    let prompt = prompt(battle, unit);
    let subject = subject(battle);
    let mut question = Question {
        subject,
        input,
        ..Question::new(player, prompt)
    };
    if let Some(suggestion) = suggestion {
        offer(battle, unit, &suggestion, &mut question);
        question.suggested = question
            .choices
            .iter()
            .position(|choice| choice.command == suggestion)
            .unwrap_or(0);
    }
    Some(question)
}

fn prompt(battle: &Battle, unit: LengthUnit) -> String {
    let name = |id: PieceId| battle[id].name();
    let dice = || {
        let players = battle.rolling_off().into_iter();
        let dice: Vec<String> = players
            .map(|it| format!("{}'s", battle.setup.players[it]))
            .collect();
        match dice.split_first() {
            Some((first, rest)) => format!("{first} die, then {}", rest.join(", then ")),
            None => String::new(),
        }
    };
    match battle.asking {
        Ask::MineKind { spot } => format!("Roll for mine spot {}", spot + 1),
        Ask::DeploymentRollOff => format!("Roll off for deployment: {}", dice()),
        Ask::TieRollOff { initiative } => {
            format!("Roll off for Initiative {initiative}: {}", dice())
        }
        Ask::WhoPlacesFirst(_) => "you won the roll-off. Who places first?".into(),
        Ask::Side { .. } => "pick your side of the table".into(),
        Ask::Deploy { .. } => "place a unit in your zone".into(),
        Ask::Turret(_) => "place your turret on one of its spots".into(),
        Ask::Tokens(_) => "secretly give each unit a token".into(),
        Ask::Activate { .. } if battle.phase == Phase::Action => "which unit acts first?".into(),
        Ask::Activate { .. } => "which unit attacks first?".into(),
        Ask::Move { unit: id, budget } => format!("move {} up to {}", name(id), unit.show(budget)),
        Ask::Target { unit: id, action } => {
            format!(
                "{}: choose who {}",
                name(id),
                rules_text::passing_effect(action.effect, action.lasts, unit)
            )
        }
        Ask::Smoke { unit: id, range } => {
            format!("place smoke within {} of {}", unit.show(range), name(id))
        }
        Ask::Mine {
            unit: id,
            kind,
            range,
        } => {
            format!(
                "lay {}'s {} within {}",
                name(id),
                kind.name(),
                unit.show(range)
            )
        }
        Ask::Teleport { unit: id, range } => {
            format!("teleport {} up to {}", name(id), unit.show(range))
        }
        Ask::Summon {
            unit: id,
            card,
            range,
        } => format!(
            "summon one {card} within {} of {}",
            unit.show(range),
            name(id)
        ),
        Ask::React { unit: id, foe } => {
            format!("does {} fire at {} in reaction?", name(id), name(foe))
        }
        Ask::ByHand { unit: id, power } => {
            let details = battle[id].card.power(power);
            let text = details.map_or("", |details| details.text);
            format!("{}, by hand: {text}", name(id))
        }
        Ask::Attack {
            unit: id,
            left: 0 | 1,
        } => format!("attack with {}", name(id)),
        Ask::Attack { unit: id, left } => format!("attack with {} ({left} attacks left)", name(id)),
        Ask::Strike { striker, mover } => {
            format!("{} is leaving. Does {} strike?", name(mover), name(striker))
        }
        Ask::HitDice(attack) => {
            format!(
                "roll {} at {}",
                words::count(attack.dice, "Hit Die", "Hit Dice"),
                name(attack.target)
            )
        }
        Ask::Saves { attack, hits } => {
            format!(
                "roll Resilience for {} against {}",
                name(attack.target),
                words::count(hits, "hit", "hits")
            )
        }
        Ask::Fall { unit: id, height } => {
            format!(
                "{} fell {}; on {}+ it takes 1 damage",
                name(id),
                unit.show(height),
                battle.house().fall_roll
            )
        }
        Ask::Over(_) => String::new(),
    }
}

fn offer(battle: &Battle, unit: LengthUnit, suggestion: &Command, question: &mut Question) {
    let plain = |label: &str, command| Choice {
        label: label.into(),
        piece: None,
        command,
    };
    let suggested = |label: &str| {
        Some(plain(label, suggestion.clone())).filter(|choice| choice.command != Command::Pass)
    };
    let on_piece = |id: PieceId| Choice {
        label: battle[id].name(),
        piece: Some(id),
        command: Command::piece(id),
    };
    let Question {
        choices,
        input,
        notes,
        ..
    } = question;
    match battle.asking {
        Ask::WhoPlacesFirst(_) => {
            for player in battle.players() {
                let name = &battle.setup.players[player];
                choices.push(plain(name, FirstToPlace(player).command()));
            }
        }
        Ask::Side { .. } => {
            for zone in battle.free_zones() {
                let name = battle.field().zone_name(zone.into());
                choices.push(plain(name, ZoneIndex(zone).command()));
            }
        }
        Ask::Deploy { player, .. } => {
            if let Command::Place {
                piece: Some(id), ..
            } = suggestion
            {
                choices.extend(suggested(&format!("Place {} for me", battle[*id].name())));
            }
            *input = Input::Place {
                pieces: battle.undeployed(player).collect(),
            };
        }
        Ask::Turret(turret) => {
            for (number, at) in (1..).zip(battle.free_turret_spots(turret)) {
                let command = Command::Place {
                    piece: Some(turret),
                    at,
                };
                choices.push(plain(&format!("Spot {number}"), command));
            }
            choices.push(plain("No turret", Command::Pass));
            *input = Input::Place {
                pieces: vec![turret],
            };
        }
        Ask::Tokens(player) => {
            choices.extend(suggested("Done"));
            *input = Input::Form(form(battle, player, suggestion, unit));
        }
        Ask::Activate { ref among, .. } => choices.extend(among.iter().copied().map(on_piece)),
        Ask::Move { unit: id, .. } => {
            choices.extend(suggested("Suggested move"));
            choices.push(plain("Stay", Command::Pass));
            let short = format!("Drop under {}", unit.show(battle.house().fall_height));
            let mut descents = vec![(short, battle.house().careful_descent())];
            if battle[id].gait() == Gait::Walk {
                descents.extend([
                    ("Climb down".into(), Descent::Climb),
                    ("Drop".into(), Descent::Drop),
                ]);
            }
            *input = Input::Move { descents };
        }
        Ask::Target { unit: id, action } => {
            choices.extend(battle.affected(id, action).into_iter().map(on_piece));
            choices.push(plain("Nobody", Command::Pass));
            *notes = target_notes(battle, id, action, unit);
        }
        Ask::ByHand { .. } => {
            choices.push(plain("Done", Command::Pass));
            *input = Input::Referee;
        }
        Ask::Smoke { .. } | Ask::Mine { .. } | Ask::Summon { .. } | Ask::Teleport { .. } => {
            let is_teleport = matches!(battle.asking, Ask::Teleport { .. });
            choices.extend(suggested("Suggested spot"));
            choices.push(plain(
                if is_teleport { "Stay" } else { "Nowhere" },
                Command::Pass,
            ));
            *input = Input::Place { pieces: Vec::new() };
        }
        Ask::Attack { unit: id, .. } => {
            offer_attacks(battle, id, unit, choices, notes);
            choices.push(plain("Hold fire", Command::Pass));
        }
        Ask::React { unit: id, foe } => {
            let attacks = battle.reaction_attacks(id, foe);
            choices.extend(attacks.iter().map(|attack| attack_choice(battle, attack)));
            choices.push(plain("Hold fire", Command::Pass));
        }
        Ask::Strike { mover, .. } => {
            choices.extend([
                Choice {
                    label: "Strike".into(),
                    ..on_piece(mover)
                },
                plain("Let it go", Command::Pass),
            ]);
        }
        _ => {}
    }
}

fn form(battle: &Battle, player: Player, suggestion: &Command, unit: LengthUnit) -> Form {
    let suggested = if let Command::Fill(tokens) = suggestion {
        &tokens[..]
    } else {
        &[]
    };
    // A token of limited use is spent only by the player's own pick. Every card has one with no
    // limit.
    let offered = |id: PieceId| {
        let advised = suggested
            .iter()
            .filter(|(unit, _)| *unit == id)
            .map(|&(_, token)| token);
        let mut tokens = advised.chain(battle[id].tokens_left());
        tokens
            .find(|&token| battle[id].uses_left(Power::Token(token)).is_none())
            .unwrap_or(0)
    };
    let rows = battle.units(player).map(|(id, piece, _)| FormRow {
        piece: id,
        options: piece
            .card
            .tokens
            .iter()
            .map(|token| {
                (
                    rules_text::token_icon(token),
                    token.name.clone(),
                    rules_text::token(token, unit),
                )
            })
            .collect(),
        suggested: offered(id),
        spent: (0..piece.card.tokens.len() as u8)
            .filter(|&token| !piece.can_use(Power::Token(token)))
            .collect(),
        previous: piece
            .previous_token
            .filter(|&token| piece.can_use(Power::Token(token))),
    });
    Form {
        rows: rows.collect(),
    }
}

fn target_notes(
    battle: &Battle,
    id: PieceId,
    action: Action,
    unit: LengthUnit,
) -> Vec<(PieceId, Note)> {
    let player = battle.player_of(id);
    let is_meant = |piece: &Piece| {
        if action.to.is_hostile() {
            battle.is_enemy(player, piece)
        } else {
            battle.is_friend(player, piece)
        }
    };
    let range = action.to.range().unwrap_or(Length::ZERO);
    let note = |(target, _, model): (PieceId, _, Model)| {
        let distance = battle[id].model()?.distance(model);
        let note = match battle.check_target(id, action, target) {
            Err(refusal) => Note::new(Tone::Bad, refusal.explain(unit)),
            Ok(()) => Note::new(Tone::Good, unit.show_within(distance, range)),
        };
        Some((target, note))
    };
    battle
        .on_table()
        .filter(|&(target, piece, _)| target != id && is_meant(piece))
        .filter_map(note)
        .collect()
}

/// Offers a unit's attacks: the best target first, and each target's best weapon first.
fn offer_attacks(
    battle: &Battle,
    id: PieceId,
    unit: LengthUnit,
    choices: &mut Vec<Choice>,
    notes: &mut Vec<(PieceId, Note)>,
) {
    let mut targets = Vec::new();
    let Some(from) = battle[id].model() else {
        return;
    };
    for (target, piece, to) in battle.on_table() {
        if battle.is_friend(battle.player_of(id), piece) {
            continue;
        }
        let tried: Vec<_> = (0..battle[id].card.attacks.len() as u8)
            .map(|weapon| battle.check_attack(id, target, weapon))
            .collect();
        let mut attacks: Vec<_> = tried.iter().flatten().copied().collect();
        let damage = |attack: &Attack| attack.odds().mean_up_to(piece.hit_points_left().into());
        attacks.sort_by(|a, b| damage(b).total_cmp(&damage(a)));
        if let Some(best) = attacks.first() {
            let chance = Odds::percent(best.odds().at_least(1));
            let note = words::range_and_sight(battle, best, unit);
            notes.push((target, note.with_threat(ThreatWay::Dealt, chance)));
            targets.push((attack_worth(battle, best), attacks));
        } else if let Some(refusal) = tried
            .iter()
            .filter_map(|tried| tried.as_ref().err())
            .max_by_key(|refusal| nearness(refusal))
        {
            // Each note has both range and sight, whichever of them is at fault.
            let text = match refusal {
                Refusal::OutOfRange { .. } => {
                    format!(
                        "{} · {}",
                        refusal.explain(unit),
                        words::sight(battle, from, to, target)
                    )
                }
                _ => format!(
                    "{} · {}",
                    unit.show(from.distance(to)),
                    refusal.explain(unit)
                ),
            };
            notes.push((target, Note::new(Tone::Bad, text)));
        }
    }

    targets.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let attacks = targets.iter().flat_map(|(_, attacks)| attacks);
    choices.extend(attacks.map(|attack| attack_choice(battle, attack)));
}

fn attack_choice(battle: &Battle, attack: &Attack) -> Choice {
    let target = battle[attack.target].name();
    let weapon = words::weapon_name(battle, attack);
    Choice {
        label: format!("{target}: {weapon}"),
        piece: Some(attack.target),
        command: attack.command(),
    }
}

/// Of several weapons' refusals, the one that came nearest to being allowed says the most.
fn nearness(refusal: &Refusal) -> (bool, Length) {
    match refusal {
        Refusal::OutOfRange { range, .. } => (false, *range),
        _ => (true, Length::ZERO),
    }
}
