//! What bots may know, the dice that they play with, the balance lab's figures, and replays.

use sandtable::bot::{Record, play_out};
use sandtable::content::Library;
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Bots, Command, GameAdvice, GameDisplay, GamePlay, GameRecord,
    Match, Player, RefereeAction, Roll, Seat, Secrets, SeededRng, TokenView, Viewer,
};
use sandtable::geometry::LengthUnit;
use sandtable::rules::nebula::{Ask, Battle, GameLibrary, TokenSlot};

use crate::terminal::Terminal;

fn battle(seed: u64) -> Match<Battle> {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let spec = BattleSpec {
        squads: ["Dock Crew", "Furnace Clutch"]
            .map(|name| Some(name.into()))
            .into(),
        ..BattleSpec::default()
    };
    Match::new(rulebook.battle(&spec).unwrap(), [Seat::Human; 2], seed)
}

fn play_until(game: &mut Match<Battle>, wanted: impl Fn(&Match<Battle>) -> bool) {
    while !wanted(game) {
        game.play_for(Bot::Quick).unwrap();
    }
}

fn second_players_tokens(round: u16) -> Match<Battle> {
    let mut game = battle(2);
    play_until(&mut game, |game| {
        game.round() == round && *game.state().asking() == Ask::Tokens(Player::Two)
    });
    game
}

#[test]
fn a_bots_choice_does_not_change_with_the_opponents_hidden_tokens() {
    let mut game = second_players_tokens(2);
    for _ in 0..3 {
        let Awaiting::Decision(asked) = game.awaiting() else {
            unreachable!()
        };
        let mut twin = game.state().clone();
        for (id, piece) in game
            .state()
            .pieces()
            .filter(|(_, piece)| piece.owner() == Some(asked.other()))
        {
            if let TokenSlot::FaceDown(token) = piece.token {
                twin[id].token =
                    TokenSlot::FaceDown(piece.tokens_left().find(|&other| other != token).unwrap());
            }
        }
        assert!(twin != *game.state(), "there is no secret to keep");
        let [real, twin] =
            [game.state().clone(), twin].map(|state| Match::new(state, game.seats(), 9));
        for bot in [Bot::Quick, Bot::Hard] {
            assert_eq!(real.advise(bot), twin.advise(bot));
        }
        game.play_for(Bot::Quick).unwrap();
        play_until(&mut game, |game| {
            matches!(game.awaiting(), Awaiting::Decision(_))
        });
    }
}

#[test]
fn a_bots_choice_does_not_change_with_the_dice_to_come() {
    let mut game = battle(2);
    play_until(&mut game, |game| {
        game.round() == 2 && matches!(game.state().asking(), Ask::Move { .. })
    });
    // A loose roll uses up the dice that were next, and a note does not.
    let [one, two] = [
        RefereeAction::Dice {
            sides: 6,
            faces: vec![1],
        },
        RefereeAction::Note("nothing".into()),
    ]
    .map(|action| {
        let mut game = game.fork();
        game.play(Command::Referee(action), Actor::Person).unwrap();
        game
    });
    assert_ne!(one.next_faces(Roll::d6(20)), two.next_faces(Roll::d6(20)));
    for bot in [Bot::Quick, Bot::Hard] {
        assert_eq!(one.advise(bot), two.advise(bot));
    }
}

#[test]
fn hard_answers_the_same_on_one_thread_and_on_two() {
    let game = second_players_tokens(2);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    assert_eq!(
        on(1).install(|| game.advise(Bot::Hard)),
        on(2).install(|| game.advise(Bot::Hard))
    );
}

#[test]
fn quick_varies_its_tokens() {
    let mut asked = 0;
    let mut varied = 0;
    for mut game in (0..4).map(battle) {
        while !game.is_over() {
            if let Ask::Tokens(player) = *game.state().asking() {
                let known = game.state().known_to(Viewer::Player(player));
                let choice = |seed| known.advise(Bot::Quick, &mut SeededRng::for_bot(seed, 0));
                asked += 1;
                varied += usize::from((1..12).any(|seed| choice(seed) != choice(0)));
            }
            game.play_for(Bot::Quick).unwrap();
        }
    }
    assert!(3 * varied > asked, "{varied} of {asked}");
}

fn chi_square(cells: usize, draws: impl Iterator<Item = usize>) -> f64 {
    let mut counts = vec![0.0; cells];
    for cell in draws {
        counts[cell] += 1.0;
    }
    let expected = counts.iter().sum::<f64>() / cells as f64;
    counts
        .iter()
        .map(|count| (count - expected).powi(2) / expected)
        .sum()
}

/// Each limit is the table's value for a chance of 0.001.
#[test]
fn dice_pass_a_chi_square_test() {
    let roll = |seed, count, roll: Roll| -> Vec<usize> {
        roll.throw(&mut SeededRng::for_roll(seed, count))
            .into_iter()
            .map(|face| usize::from(face) - 1)
            .collect()
    };
    let first = |seed, count| roll(seed, count, Roll::d6(1))[0];
    assert!(chi_square(6, (0..20_000).flat_map(|count| roll(1, count, Roll::d6(3)))) < 20.52);
    assert!(
        chi_square(
            10,
            (0..20_000).flat_map(|count| roll(2, count, Roll::d10(3)))
        ) < 27.88
    );
    // Pairs: within one roll, from one roll to the next, and from one seed to the next.
    assert!(
        chi_square(
            36,
            (0..20_000)
                .map(|count| roll(3, count, Roll::d6(2)))
                .map(|faces| faces[0] * 6 + faces[1])
        ) < 66.62
    );
    assert!(
        chi_square(
            36,
            (0..20_000).map(|count| first(4, 2 * count) * 6 + first(4, 2 * count + 1))
        ) < 66.62
    );
    assert!(
        chi_square(
            36,
            (0..20_000).map(|seed| first(2 * seed, 0) * 6 + first(2 * seed + 1, 0))
        ) < 66.62
    );
}

/// From Newcombe's 1998 comparison of intervals for a proportion.
#[test]
fn intervals_are_wilsons() {
    for (wins, all, ends) in [
        (81, 263, [0.2553, 0.3662]),
        (15, 148, [0.0624, 0.1605]),
        (0, 20, [0.0, 0.1611]),
    ] {
        let interval = Record {
            wins,
            losses: all - wins,
        }
        .interval();
        assert!(
            (0..2).all(|end| (interval[end] - ends[end]).abs() < 0.000_06),
            "{interval:?}"
        );
    }
    assert_eq!(Record::default().interval(), [0.0, 1.0]);
}

/// Bonferroni's z for eight is 2.734, at which Wilson's interval for 13 of 16 begins at 0.471.
#[test]
fn the_best_of_eight_squads_needs_more_to_show_an_edge() {
    let record = Record {
        wins: 13,
        losses: 3,
    };
    assert!(record.interval()[0] > 0.5);
    let [low, _] = record.interval_as_best_of(8);
    assert!((0.45..0.471).contains(&low), "{low}");
}

#[test]
fn the_labs_figures_agree_with_each_other() {
    let terminal = Terminal::new();
    let tally =
        terminal.json("simulate --field dock-crew --map cistern-yard --games 22 --csv out.csv");
    let sum = |rows: &serde_json::Value, key: &str| {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| row[key].as_u64().unwrap())
            .sum::<u64>()
    };
    let decided = 22 - tally["draws"].as_u64().unwrap();
    assert_eq!(
        tally["squads"].as_array().unwrap().len(),
        12,
        "Dock Crew, and the eleven others of 100 points"
    );
    assert_eq!(
        [
            sum(&tally["squads"], "wins"),
            sum(&tally["maps"][0]["sides"], "losses")
        ],
        [decided; 2]
    );
    let own = tally["squads"]
        .as_array()
        .unwrap()
        .iter()
        .find(|squad| squad["name"] == "Dock Crew")
        .unwrap();
    assert_eq!(
        [&own["wins"], &own["losses"]],
        [&tally["wins"][0], &tally["wins"][1]]
    );

    let fallen: u64 = tally["maps"][0]["deaths"]
        .as_array()
        .unwrap()
        .iter()
        .map(|spot| spot[3].as_u64().unwrap())
        .sum();
    let lost = |card: &serde_json::Value| {
        card["fielded"].as_f64().unwrap() * (1.0 - card["survival"].as_f64().unwrap())
    };
    assert_eq!(
        tally["cards"]
            .as_array()
            .unwrap()
            .iter()
            .map(lost)
            .sum::<f64>()
            .round(),
        fallen as f64
    );
    assert!((1..=fallen).contains(&sum(&tally["cards"], "kills")));
    assert!(
        terminal
            .read("out.csv")
            .contains(&format!("squad,,Dock Crew,wins,{}\r\n", own["wins"]))
    );
}

#[test]
fn a_replay_passes_through_the_positions_of_the_game() {
    let mut game = battle(5);
    let mut views = Vec::new();
    while !game.is_over() {
        views.push(game.view(Viewer::Everyone, LengthUnit::Inches));
        game.play_for(Bot::Quick).unwrap();
    }
    views.push(game.view(Viewer::Everyone, LengthUnit::Inches));
    for &moment in game.moments().iter().rev().step_by(9) {
        assert!(
            game.rewound(moment)
                .unwrap()
                .view(Viewer::Everyone, LengthUnit::Inches)
                == views[moment]
        );
    }
    // From a moment with tokens face down it would go back to choosing them.
    let is_open = |&moment: &usize| {
        views[moment]
            .pieces
            .iter()
            .all(|piece| piece.token != Some(TokenView::FaceDown))
    };
    let middle = game
        .moments()
        .into_iter()
        .skip(game.moments().len() / 2)
        .find(is_open)
        .unwrap();
    let mut branch = game.branch(middle, 99).unwrap();
    assert!(branch.view(Viewer::Everyone, LengthUnit::Inches) == views[middle]);
    assert_ne!(
        branch.next_faces(Roll::d6(20)),
        game.rewound(middle).unwrap().next_faces(Roll::d6(20))
    );
    play_out(branch.as_mut()).unwrap();
    assert!(branch.is_over() && branch.replays());
}

#[test]
fn playing_on_from_an_unfinished_game_leaves_its_secrets_behind() {
    let mut game = second_players_tokens(2);
    for _ in 0..2 {
        let branch = game.branch(game.commands(), 1).unwrap();
        assert_eq!(
            (branch.round(), branch.awaiting()),
            (2, Awaiting::Decision(Player::One))
        );
        assert!(
            branch
                .view(Viewer::Everyone, LengthUnit::Inches)
                .pieces
                .iter()
                .all(|piece| piece.token != Some(TokenView::FaceDown))
        );
        game.play_for(Bot::Quick).unwrap();
    }
}

#[test]
fn a_favourite_who_concedes_makes_the_last_step_a_turning_point() {
    let mut game = battle(4);
    while game.round() < 3 {
        game.play_for(Bot::Quick).unwrap();
    }
    let chance = game.state().chance_to_win(Player::One).unwrap();
    let favourite = Player::BOTH[usize::from(chance < 0.5)];
    game.play(Command::Concede(favourite), Actor::Person)
        .unwrap();
    let fortunes = game.fortunes(LengthUnit::Inches).unwrap();
    let last = fortunes.turning_points().pop().unwrap();
    assert_eq!(last.commands.end, game.commands());
    assert_eq!(last.after[favourite], 0.0);
    assert_eq!(fortunes.swings.last().unwrap().share_of_dice(), 0.0);
}
