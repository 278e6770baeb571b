//! What holds for every rule set, tried on seeded battles with all of its shipped content.

mod enter;
pub mod previewing;
pub mod secrets;

use sandtable::content::{Kind, Library, Source};
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Command, Game, Input, Listing, PerPlayer, Player,
    RefereeAction, Rulebook, Seat, SeededRng, Undo, Viewer,
};
use sandtable::geometry::{LengthUnit, Point};
use sandtable::rules::Rulebooks;

use crate::terminal::Terminal;

const UNIT: LengthUnit = LengthUnit::Inches;

/// One on each map, with the squads in turn.
fn battles(rulebook: &dyn Rulebook) -> Vec<BattleSpec> {
    let squads = rulebook.list(Kind::Squad, None);
    let battle = |(seed, map): (u64, Listing)| {
        let spec = BattleSpec {
            seats: PerPlayer::from_fn(map.players.unwrap(), |_| Seat::Human),
            map: Some(map.name),
            seed,
            ..BattleSpec::default()
        };
        let own = BattleSpec {
            squads: [
                Some(squads[2 * seed as usize % squads.len()].name.clone()),
                None,
            ]
            .into(),
            ..spec.clone()
        };
        if rulebook.start(&own).is_ok() {
            own
        } else {
            spec
        }
    };
    (0..)
        .zip(rulebook.list(Kind::Map, None))
        .map(battle)
        .collect()
}

/// Every ready answer is legal, has a preview and a reason, and the highlighted one exists.
fn the_question_is_sound(game: &dyn Game) {
    let question = game.question(UNIT).unwrap();
    let Awaiting::Decision(player) = game.awaiting() else {
        return assert!(matches!(question.input, Input::Roll { .. }));
    };
    assert!(
        question.player == Some(player) && question.suggested < question.choices.len(),
        "{}",
        question.prompt
    );
    for command in question
        .choices
        .iter()
        .map(|choice| choice.command.clone())
        .chain(game.candidates())
    {
        assert!(
            game.preview(&command, UNIT).is_ok() && game.reason(&command, UNIT).is_ok(),
            "{}: {command:?}",
            question.prompt
        );
    }
    assert!(
        question
            .choices
            .iter()
            .all(|choice| !choice.label.is_empty()),
        "{}",
        question.prompt
    );
    assert!(
        question
            .menu
            .iter()
            .flat_map(|offer| offer.choices.iter().flatten())
            .all(|&choice| choice < question.choices.len())
    );
}

/// A hand is in its player's view alone, and no view names a card that is in the other's hand and
/// was never played.
fn hands_are_secret(game: &dyn Game) {
    for player in Player::BOTH {
        let Some(hands) = game.view(Viewer::Player(player), UNIT).parts.hands else {
            return;
        };
        let own = &hands[player];
        assert_eq!(own.cards.len(), own.held);
        for view in
            [Viewer::Everyone, Viewer::Player(player.other())].map(|viewer| game.view(viewer, UNIT))
        {
            let shown = &view.parts.hands.as_ref().unwrap()[player];
            assert_eq!((shown.held, &shown.cards[..]), (own.held, &[][..]));
            let told = format!("{:?}", view.status.counters[player]);
            assert!(
                own.cards.iter().all(|card| !told.contains(&card.word)),
                "{told}"
            );
        }
    }
}

fn reloaded(rulebooks: &Rulebooks, game: &dyn Game) -> Box<dyn Game> {
    let text = game.save().unwrap();
    let loaded = rulebooks
        .load(&Source::new("save", text.as_str()))
        .unwrap_or_else(|problem| panic!("{problem}"));
    assert!(loaded.save().unwrap() == text && loaded.can_undo() != Undo::PastLoadedPosition);
    assert!(loaded.awaiting() == game.awaiting());
    loaded
}

/// Any action that the referee's options offer, sensible or not.
fn whim_of_the_referee(game: &dyn Game, rng: &mut SeededRng) -> Option<RefereeAction> {
    let view = game.view(Viewer::Everyone, UNIT);
    let piece = rng.pick(&view.pieces)?.id;
    let options = game.referee_options(Some(piece));
    let size = view.map.terrain.size();
    let at = Point::inches(size.x * rng.share(), size.y * rng.share(), 0.0);
    Some(match rng.pick(&[0, 1, 2, 3, 4])? {
        0 => RefereeAction::Move { piece, to: at },
        1 => RefereeAction::Remove(piece),
        2 => {
            let (effect, is_on) = rng.pick(&options.effects)?;
            RefereeAction::Mark {
                piece,
                effect: effect.clone(),
                on: !*is_on,
            }
        }
        3 => RefereeAction::Place {
            what: rng.pick(&options.templates)?.clone(),
            owner: Some(Player::One),
            at,
        },
        _ => {
            let dial = rng.pick(&options.dials)?;
            RefereeAction::Set {
                piece,
                dial: dial.key.clone(),
                value: *rng.pick(&dial.range.clone().collect::<Vec<_>>())?,
            }
        }
    })
}

/// The seats take the bots in turn. With `meddling`, the referee, undo and reloading are mixed in.
fn play(rulebooks: &Rulebooks, mut game: Box<dyn Game>, bots: [Bot; 2], seed: u64, meddling: bool) {
    let mut rng = SeededRng::for_bot(seed, 7);
    // Bots must find their way about a loaded map afresh, which costs more than the rest of the
    // battle.
    let plays_on_from_saves = seed % 50 < 3;
    for step in 0.. {
        let bot = match game.awaiting() {
            Awaiting::Nothing { .. } => break,
            _ if game.round() > 8 => break,
            Awaiting::Decision(player) => bots[player as usize % bots.len()],
            Awaiting::Roll(_) => Bot::Quick,
        };
        assert!(step < 20_000, "the battle does not end");
        if step % 5 == 0 {
            the_question_is_sound(game.as_ref());
            hands_are_secret(game.as_ref());
        }
        let command = game.advise(bot).unwrap();
        let before = game.commands();
        assert!(
            game.play(Command::Roll(Vec::new()), Actor::Person).is_err()
                && game.commands() == before
        );
        game.play(command.clone(), Actor::Person)
            .unwrap_or_else(|why| panic!("{command:?}: {}", why.explain(UNIT)));
        game.reports(before, UNIT);
        match rng.share() {
            _ if !meddling => {}
            ..0.01 if plays_on_from_saves => game = reloaded(rulebooks, game.as_ref()),
            ..0.01 => drop(reloaded(rulebooks, game.as_ref())),
            ..0.02 => {
                let view = game.view(Viewer::Everyone, UNIT);
                assert!(
                    game.undo()
                        && game.commands() == before
                        && game.redo()
                        && game.view(Viewer::Everyone, UNIT) == view
                );
            }
            ..0.08 => {
                if let Some(action) = whim_of_the_referee(game.as_ref(), &mut rng) {
                    // The action need not be sensible, so the rules may refuse it.
                    let _ = game.play(Command::Referee(action), Actor::Person);
                }
            }
            _ => {}
        }
    }
    assert!(reloaded(rulebooks, game.as_ref()).replays());
    assert_eq!(
        game.view(Viewer::Everyone, UNIT).status.outcome.is_some(),
        game.summary().ending.is_some()
    );
}

fn conforms(rules: &str) {
    battles_conform(&Rulebooks::open(&Library::built_in()), rules);
    the_commands_take_it(rules);
}

/// `SANDTABLE_BATTLES` says how many meddled ones to play, from the seed `SANDTABLE_SEED`.
pub fn battles_conform(rulebooks: &Rulebooks, rules: &str) {
    let rulebook = rulebooks.named(Some(rules)).unwrap();
    assert_eq!(
        rulebooks.problems().count(),
        0,
        "{:?}",
        rulebooks.problems().next()
    );
    let battles = battles(rulebook);
    play(
        rulebooks,
        rulebook.start(&battles[0]).unwrap(),
        [Bot::Quick; 2],
        0,
        false,
    );
    let number =
        |key, usual| std::env::var(key).map_or(usual, |number| number.parse::<u64>().unwrap());
    let first = number("SANDTABLE_SEED", 0);
    for seed in first..first + number("SANDTABLE_BATTLES", 3) {
        let spec = &battles[seed as usize % battles.len()];
        println!("seed {seed} of {spec:?}");
        let bots = [
            Bot::Random,
            if seed % 2 == 0 {
                Bot::Random
            } else {
                Bot::Quick
            },
        ];
        play(
            rulebooks,
            rulebook
                .start(&BattleSpec {
                    seed,
                    ..spec.clone()
                })
                .unwrap(),
            bots,
            seed,
            true,
        );
    }
}

fn the_commands_take_it(rules: &str) {
    let terminal = Terminal::new();
    assert_eq!(
        terminal.json(&format!("simulate --rules {rules} --games 1 --save-dir ."))["unfinished"],
        0
    );
    assert_eq!(terminal.json("replay battle-0001.ron")["agrees"], true);
    assert_eq!(
        terminal.json("check battle-0001.ron")["files"][0]["ok"],
        true
    );
    let said = terminal.run(&format!("play --json --rules {rules} --bots human,quick"));
    let asked: serde_json::Value = serde_json::from_str(said.out.lines().next().unwrap()).unwrap();
    assert!(asked["player"] == 0 && !asked["options"].as_array().unwrap().is_empty());

    let name = if rules == "nebula" {
        "mid-battle"
    } else {
        rules
    };
    let fixture = format!(
        "{}/tests/fixtures/format-1/{name}.ron",
        env!("CARGO_MANIFEST_DIR")
    );
    let rulebooks = Rulebooks::open(&Library::default());
    let mut game = rulebooks
        .load(&Source::read(fixture.as_ref()).unwrap())
        .unwrap();
    assert!(game.rules() == rules && !game.is_over());
    sandtable::bot::play_out(game.as_mut()).unwrap();
    assert!(game.is_over());
}

#[test]
fn nebula() {
    conforms("nebula");
}

#[test]
fn timeline() {
    conforms("timeline");
}

#[test]
fn outpost() {
    conforms("outpost");
}

#[test]
fn fireteam() {
    conforms("fireteam");
}
