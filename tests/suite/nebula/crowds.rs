//! Three and four players: each for themselves, and two against two.

use sandtable::content::{Library, Source};
use sandtable::engine::{BattleSpec, Bot, Game, GameDisplay, GamePlay, PerPlayer, Seat, TokenView};
use sandtable::rules::Rulebooks;

use super::scenario::*;
use crate::terminal::Terminal;

/// Ann, Bob, Gus and Pia, far from each other and from the objective.
fn four() -> Scenario {
    table()
        .blue(unit("Ann", 3, 3))
        .orange(unit("Bob", 27, 27))
        .player(GREEN, unit("Gus", 3, 27))
        .player(PINK, unit("Pia", 27, 3))
}

fn in_teams(scenario: Scenario) -> Scenario {
    scenario.option("teams", "on")
}

fn remove<'a>(play: &'a mut Play, name: &str) -> &'a mut Play {
    play.action(RefereeAction::Remove(play.id(name)))
}

#[test]
fn all_roll_again_on_a_shared_highest_die_and_the_winner_gets_the_last_zone() {
    let mut play = four().unopened();
    assert_eq!(*play.roll([6, 2, 6, 1]).asking(), Ask::DeploymentRollOff);
    assert_eq!(
        *play.roll([2, 2, 5, 1]).asking(),
        Ask::WhoPlacesFirst(GREEN)
    );
    assert!(play.logged("Green wins (Blue 2, Orange 2, Green 5, Pink 1)"));
    assert!(!play.allows(Command::option(4)));
    play.play(Command::option(3));
    assert!(play.why_not(Command::Concede(BLUE)).contains("wait until"));

    for (player, zone) in [(PINK, 0), (BLUE, 3), (ORANGE, 2)] {
        assert_eq!(play.game.awaiting(), Awaiting::Decision(player));
        assert_eq!(play.allows(Command::option(0)), player == PINK);
        play.play(Command::option(zone));
    }
    let sides = ["East", "West", "North", "South"].map(String::from);
    assert_eq!(play.game.summary().sides, sides);
    for (player, name, x) in [(PINK, "Pia", 3), (BLUE, "Ann", 6), (ORANGE, "Bob", 9)] {
        assert_eq!(play.game.awaiting(), Awaiting::Decision(player));
        play.play(play.placing(name, spot(x, 3, 0)));
    }
}

#[test]
fn nobody_sees_anothers_token_not_even_a_partner() {
    let mut play = in_teams(four()).deployed();
    for player in [BLUE, ORANGE, GREEN] {
        play.play(play.tokens(player, &[]));
    }
    for viewer in [BLUE, ORANGE, GREEN, PINK] {
        let view = play.game.view(Viewer::Player(viewer), LengthUnit::Inches);
        for (owner, name) in [(BLUE, "Ann"), (ORANGE, "Bob"), (GREEN, "Gus")] {
            let token = &view.piece(play.id(name)).unwrap().token;
            assert_eq!(*token == Some(TokenView::FaceDown), owner != viewer);
        }
    }
}

#[test]
fn a_tie_is_rolled_among_the_most_damaged_and_again_when_its_winner_has_gone() {
    let mover = |name, x| unit(name, x, 3).initiative(5).moves(1);
    let mut play = table()
        .blue(mover("Ann", 3))
        .orange(mover("Bob", 9).wounded(1))
        .player(GREEN, mover("Gus", 15))
        .player(PINK, mover("Pia", 21))
        .begin();
    assert_eq!(play.turn(), "Bob moves");
    let prompt = play.pass().question().prompt;
    assert!(prompt.ends_with("Blue's die, then Green's, then Pink's"));
    assert_eq!(play.roll([1, 2, 3]).turn(), "Pia moves");
    assert_eq!(play.pass().roll([2, 4]).turn(), "Gus moves");
    assert_eq!(play.pass().turn(), "Ann moves");
}

#[test]
fn any_two_enemies_contest_the_objective_and_partners_hold_it_together() {
    let crowded = || {
        let pair = four().blue(unit("Cy", 13, 15));
        pair.player(GREEN, unit("Hal", 17, 15))
    };
    assert_eq!(crowded().begin().state().controller(), None);
    let mut play = in_teams(crowded()).begin();
    assert!(play.logged("Blue and Green control the objective."));
    remove(&mut play, "Cy").next_round();
    assert_eq!(play.ending(), Some(Ending::Objective(BLUE)));
}

#[test]
fn a_partner_is_no_target_strikes_no_free_blow_and_is_an_ally() {
    let beside = || {
        let shooter = unit("Cy", 10, 10).moves(4).weapon(20, 1);
        let shooter = shooter.ability(When::Always, Whom::Allies(inches(9)), Effect::IgnoreCover);
        four().blue(shooter).player(GREEN, unit("Hal", 11.5, 10))
    };
    assert_eq!(beside().begin().play(to(7, 10)).turn(), "Hal rolls to hit");

    let mut play = in_teams(beside()).begin();
    assert!(play.piece("Hal").has(Effect::IgnoreCover));
    assert_eq!(play.play(to(13, 8)).turn(), "Cy attacks");
    assert_eq!(play.why_not(play.picking("Hal")), "not an enemy");
    assert!(play.allows(play.picking("Pia")));
}

#[test]
fn a_player_with_no_unit_is_out_with_their_turret_and_the_last_side_wins() {
    let mut play = four().turret(BLUE, unit("Gun", 10, 10)).deployed();
    assert!(
        play.game
            .summary()
            .parts
            .iter()
            .any(|it| it.card == "Gun" && it.survived)
    );
    remove(&mut play, "Ann");
    assert!(play.logged("Blue has no unit left, and is out.") && play.gone("Gun 1"));
    assert_eq!(play.game.awaiting(), Awaiting::Decision(ORANGE));
    assert_eq!(remove(&mut play, "Bob").ending(), None);
    assert_eq!(
        remove(&mut play, "Pia").ending(),
        Some(Ending::WipeOut(GREEN))
    );
}

#[test]
fn a_player_who_is_out_still_wins_with_their_partner() {
    let mut play = in_teams(four()).deployed();
    remove(&mut play, "Ann");
    assert_eq!(play.play(Command::Concede(PINK)).ending(), None);
    assert!(play.gone("Pia") && play.why_not(Command::Concede(PINK)).contains("already out"));
    play.play(Command::Concede(ORANGE));
    let winner = Some(BLUE);
    assert_eq!(play.game.awaiting(), Awaiting::Nothing { winner });
}

#[test]
fn among_three_sides_a_loss_scores_for_the_last_enemy_to_hurt_it_and_a_concession_for_nobody() {
    let hurts = Effect::Damage(1);
    let mut play = four()
        .mission("rounds: 5, goals: [(task: Destroy, points: 2)]")
        .player(GREEN, unit("Hal", 6, 3).does(Whom::Enemy(inches(4)), hurts))
        .blue(unit("Cy", 15, 3))
        .begin();
    let scores = |play: &Play| [BLUE, ORANGE, GREEN, PINK].map(|it| play.state().score(it));
    assert_eq!(play.damage("Ann"), 1);
    let mut conceded = play.clone();
    assert_eq!(scores(conceded.play(Command::Concede(BLUE))), [0; 4]);
    assert_eq!(scores(remove(&mut play, "Ann")), [0, 0, 2, 0]);
    assert_eq!(scores(remove(&mut play, "Cy")), [0, 0, 2, 0]);
}

#[test]
fn a_player_whom_a_game_does_not_have_is_refused_in_a_command_and_in_a_save() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    for rulebook in rulebooks.all() {
        let mut game = rulebook.start(&BattleSpec::default()).unwrap();
        let refusal = game.play(Command::Concede(GREEN), Actor::Person);
        assert!(refusal.is_err(), "{}", rulebook.name());
        game.play(Command::Concede(ORANGE), Actor::Person).unwrap();
        let text = game
            .save()
            .unwrap()
            .replace("Concede(Two)", "Concede(Three)");
        let problem = rulebooks.load(&Source::new("save", text)).err().unwrap();
        assert!(problem.to_string().contains("for 2 players"), "{problem}");
    }
}

fn played_out(players: usize, bot: Bot, teams: &str, seed: u64) -> Box<dyn Game> {
    let spec = BattleSpec {
        seats: PerPlayer::from_fn(players, |_| Seat::Bot(bot)),
        options: [("teams", teams), ("turrets", "on"), ("rounds", "6")]
            .map(|(key, value)| (key.into(), value.into()))
            .into(),
        seed,
        ..BattleSpec::default()
    };
    let mut game = Rulebooks::open(&Library::built_in()).start(&spec).unwrap();
    sandtable::bot::play_out(game.as_mut()).unwrap();
    game
}

#[test]
fn bots_play_whole_battles_that_replay_and_reopen_at_any_point() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let cases = [
        (3, Bot::Quick, "off"),
        (4, Bot::Quick, "on"),
        (4, Bot::Random, "off"),
    ];
    for (seed, (players, bot, teams)) in (1..).zip(cases) {
        let game = played_out(players, bot, teams, seed);
        assert!(game.is_over() && game.replays());
        let squads = game.summary().squads;
        assert!(squads.len() == players && squads[BLUE] != squads[GREEN]);
        for commands in [5, 7, 9, 11, game.commands() / 2] {
            let text = game.rewound(commands).unwrap().save().unwrap();
            let reopened = rulebooks.load(&Source::new("save", text.clone())).unwrap();
            assert_eq!(reopened.save().unwrap(), text);
        }
    }
}

#[test]
fn simulate_has_a_win_for_each_seat_and_refuses_lists_that_do_not_match() {
    let terminal = Terminal::new();
    let tally = terminal.json("simulate --bots quick,random,random --games 3 --seed 1");
    assert_eq!(tally["wins"], serde_json::json!([3, 0, 0]));
    let sides = tally["maps"][0]["sides"].as_array().unwrap();
    assert!(sides.len() == 3 && sides.iter().all(|side| side["wins"] == 1));

    let teams = "simulate --bots random,quick,random,quick --option teams=on --games 2 --seed 1";
    assert_eq!(
        terminal.json(teams)["wins"],
        serde_json::json!([0, 2, 0, 2])
    );

    for (flags, words) in [
        ("--bots quick,quick,quick --squads A,B", "--bots names 3"),
        ("--bots quick,quick,quick,quick,quick", "at most 4 players"),
        (
            "--bots quick,quick,quick --rules outpost",
            "at most 2 players",
        ),
        ("--bots quick,quick,quick --map Viaduct", "places for 2"),
        ("--bots quick,quick,quick --option teams=on", "needs four"),
    ] {
        terminal.refuses(&format!("simulate --games 1 {flags}"), words);
    }
}
