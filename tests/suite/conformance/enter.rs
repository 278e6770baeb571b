//! In every game, Enter spends nothing that a player could have kept.

use sandtable::content::Library;
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Command, GameAdvice, GameDisplay, GamePlay, Input, Match,
    Playable, Player, Question, Seat,
};
use sandtable::rules::{fireteam, nebula, outpost, timeline};

use super::previewing::{UNIT, play, seeded_battle};

/// As the window has it before the player has touched anything.
fn enter(question: &Question) -> Command {
    match &question.input {
        Input::Form(form) => Command::Fill(
            form.rows
                .iter()
                .map(|row| (row.piece, row.suggested))
                .collect(),
        ),
        Input::Orders(form) => Command::Orders(form.suggested.clone()),
        _ => question.choices[question.highlighted()].command.clone(),
    }
}

/// Plays the `quick` bot against itself, and tries Enter at each question. `spends` tells whether an answer uses up
/// something that its player could have kept.
fn enter_spends_nothing<R: Playable>(
    battle: R,
    last_round: u16,
    spends: impl Fn(&R, Player, &Command) -> bool,
) {
    let mut game = Match::new(battle, [Seat::Human; 2], 1);
    let mut temptations = 0;
    while !game.is_over() && game.round() <= last_round {
        let mut next = None;
        if let Awaiting::Decision(player) = game.awaiting() {
            let question = game.question(UNIT).unwrap();
            assert!(
                !spends(game.state(), player, &enter(&question)),
                "Enter spends at “{}”",
                question.prompt
            );
            let advice = game.advise(Bot::Quick).unwrap();
            temptations += usize::from(spends(game.state(), player, &advice));
            next = Some(advice);
        }
        match next {
            Some(command) => game.play(command, Actor::Bot).unwrap(),
            None => game.play_for(Bot::Quick).unwrap(),
        }
    }
    assert!(temptations > 0, "the bot spent nothing either");
}

fn events_of<R: Playable>(battle: &R, command: &Command) -> Vec<R::Event> {
    play(&mut battle.clone(), command)
}

#[test]
fn enter_gives_no_nebula_unit_a_token_of_limited_use() {
    let rulebook = nebula::GameLibrary::open(Library::built_in().sources.iter());
    let spec = BattleSpec {
        squads: ["Snare Line"; 2].map(|name| Some(name.into())).into(),
        ..BattleSpec::default()
    };
    enter_spends_nothing(rulebook.battle(&spec).unwrap(), 3, |battle, _, command| {
        let Command::Fill(tokens) = command else {
            return false;
        };
        tokens
            .iter()
            .any(|&(unit, token)| battle[unit].card.tokens[usize::from(token)].uses.is_some())
    });
}

#[test]
fn enter_plays_no_timeline_card_and_spends_no_energy() {
    for seed in 0..2 {
        enter_spends_nothing(
            seeded_battle::<timeline::Battle>(seed, &[]),
            2,
            |battle, player, command| {
                let mut after = battle.clone();
                let played = play(&mut after, command)
                    .iter()
                    .any(|event| matches!(event, timeline::Event::Played { .. }));
                played
                    || battle
                        .units()
                        .any(|(id, unit)| unit.owner == player && after[id].energy < unit.energy)
            },
        );
    }
}

#[test]
fn enter_spends_no_command_point_in_fireteam() {
    enter_spends_nothing(
        seeded_battle::<fireteam::Battle>(5, &[]),
        2,
        |battle, _, command| {
            let asks_for_a_target = *battle.agenda.first().unwrap() == fireteam::Step::Begin
                && *command != Command::Pass;
            asks_for_a_target
                || events_of(battle, command)
                    .iter()
                    .any(|event| matches!(event, fireteam::Event::Spent { .. }))
        },
    );
}

#[test]
fn enter_buys_nothing_in_outpost_and_takes_no_worker_off_its_harvest() {
    enter_spends_nothing(
        seeded_battle::<outpost::Battle>(0, &[]),
        5,
        |battle, player, command| {
            let mut after = battle.clone();
            let events = play(&mut after, command);
            let buys = |event: &_| {
                matches!(
                    event,
                    outpost::Event::Ordered { .. } | outpost::Event::Began { .. }
                )
            };
            let harvests = |event: &_| matches!(event, outpost::Event::Gathered { .. });
            let loses_a_harvest = after.income(player).carbon < battle.income(player).carbon
                && !events.iter().any(harvests);
            events.iter().any(buys) || loses_a_harvest
        },
    );
}

fn enter_alone_finishes<R: Playable>(battle: R) {
    let mut game = Match::new(battle, [Seat::Human; 2], 1);
    while let Some(question) = game.question(UNIT) {
        match question.input {
            Input::Roll { .. } => game.play_for(Bot::Quick).unwrap(),
            _ => game.play(enter(&question), Actor::Person).unwrap(),
        }
        assert!(
            game.commands() < 2_000,
            "Enter goes round in circles at “{}”",
            question.prompt
        );
    }
}

#[test]
fn enter_alone_still_plays_a_battle_to_its_end() {
    enter_alone_finishes(seeded_battle::<timeline::Battle>(0, &[]));
    enter_alone_finishes(seeded_battle::<outpost::Battle>(0, &[("rounds", "4")]));
}
