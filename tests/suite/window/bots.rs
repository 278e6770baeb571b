//! Playing a bot, asking for a hint, the balance lab, and replays, through their panels.

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::balance::{Balance, TryInBalanceLab};
use sandtable::app::battle::bots::{BotDecision, Hint};
use sandtable::app::battle::game::BeginBattle;
use sandtable::app::battle::replay::{Replay, SeekReplay};
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::table::Overlay;
use sandtable::content::Source;
use sandtable::engine::{Awaiting, BattleSpec, Bot, Command, Input, Player, Seat, SquadList};
use sandtable::geometry::LengthUnit;

use super::desk::Desk;
use crate::nebula::bot_failures::faulty;

fn against(bot: &str) -> Desk {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    desk.click(bot);
    desk.click("Start the battle");
    desk
}

fn finish(desk: &mut Desk) {
    while desk.view().status.outcome.is_none() {
        desk.press(Key::Enter);
    }
}

#[test]
fn a_battle_against_a_bot_ends_with_each_units_part_and_can_be_replayed() {
    let mut desk = against("Quick bot");
    finish(&mut desk);
    desk.click("Statistics");
    assert!(desk.shows("dice succeeded") && desk.shows("Kills"));
    let end = desk.view().clone();
    let autosave = std::fs::read(desk.home().autosave()).unwrap();

    desk.click("Replay");
    assert_eq!(desk.notices(), Vec::<String>::new());
    assert_eq!(desk.view().status.round, 0);
    for _ in 0..4 {
        desk.click("Step");
    }
    desk.press(Key::ArrowLeft);
    assert_eq!(desk.get::<Replay>().step(), 3);
    desk.click("Watch");
    assert!(*desk.view() == end);
    assert_eq!(std::fs::read(desk.home().autosave()).unwrap(), autosave);

    desk.send(SeekReplay(30));
    let round = desk.game().round();
    desk.click("Play on from here");
    // Tokens that lay face down there are chosen again, within the same round.
    assert!(desk.try_get::<Replay>().is_none() && desk.game().round() >= round);
    assert_eq!(desk.question().player, Some(Player::One));
}

#[test]
fn the_log_says_why_the_bot_played_and_a_turning_point_opens_the_replay_there() {
    let mut desk = Desk::at_title();
    let spec = BattleSpec {
        seats: [Seat::Human, Seat::Bot(Bot::Easy)].into(),
        seed: 3,
        ..BattleSpec::default()
    };
    desk.send(BeginBattle::quick(desk.rulebooks().start(&spec).unwrap()));
    finish(&mut desk);
    let reports = desk.game().reports(0, LengthUnit::Inches);
    let motive = reports.iter().rev().find_map(|report| report.why.as_ref());
    assert!(desk.shows(&format!("Why: {}.", motive.unwrap())));

    let fortunes = desk.game().fortunes(LengthUnit::Inches).unwrap();
    let turns = fortunes.turning_points();
    let before = |turn: usize| turns[turn].commands.start;
    desk.click("Turning points");
    assert!(desk.shows("of the ups and downs"));
    desk.click("Watch turning point 2");
    assert_eq!(desk.game().commands(), before(1));
    desk.click("Step");
    assert!((before(1) + 1..=turns[1].commands.end).contains(&desk.game().commands()));
    desk.click("Go to turning point 1");
    assert_eq!(desk.game().commands(), before(0));
}

#[test]
fn the_replay_of_an_unfinished_battle_shows_no_token() {
    let mut desk = Desk::in_battle(3, true);
    while !desk
        .prompt()
        .question()
        .is_some_and(|question| matches!(question.input, Input::Move { .. }))
    {
        desk.press(Key::Enter);
    }
    desk.send(GoTo(Screen::Load));
    desk.click("Replay");
    desk.send(SeekReplay(usize::MAX));
    let shown = desk.view().clone();
    desk.hold(Key::Num1, true);
    assert!(shown.status.round == 1 && *desk.view() == shown && !desk.shows("Peek"));
}

#[test]
fn undo_and_leaving_are_safe_while_a_bot_thinks() {
    let mut desk = against("Hard bot");
    while !matches!(desk.question().input, Input::Form(_)) {
        desk.press(Key::Enter);
    }
    let before = desk.game().commands();
    for leave in [false, true] {
        desk.tap("Done");
        for _ in 0..2 {
            desk.frame(0.0);
        }
        assert!(desk.get::<BotDecision>().is_thinking());
        if leave {
            desk.send(GoTo(Screen::Title))
        } else {
            desk.press_with(Modifiers::COMMAND, Key::Z)
        }
        assert!(leave || desk.game().commands() == before);
    }
    desk.click("Continue");
    assert!(desk.game().commands() > before + 1 && desk.game().replays());
    assert_eq!(desk.game().awaiting(), Awaiting::Decision(Player::One));
}

#[test]
fn a_hint_highlights_the_hard_bots_answer_and_gives_a_reason() {
    let mut desk = Desk::in_battle(3, true);
    while !desk
        .prompt()
        .question()
        .is_some_and(|question| matches!(question.input, Input::Move { .. }))
    {
        desk.press(Key::Enter);
    }
    let advised = desk.game().advise(Bot::Hard).unwrap();
    desk.click("Hint");
    assert!(matches!(advised, Command::Move(_)) && desk.shows("the objective"));
    assert_eq!(
        desk.question().choices[desk.prompt().highlighted()].command,
        advised
    );
    desk.press(Key::Enter);
    assert_eq!(**desk.get::<Hint>(), None);
}

fn lab(desk: &Desk) -> &Balance {
    assert_eq!(desk.screen(), Screen::Balance);
    desk.get()
}

#[test]
fn the_lab_tries_the_squad_in_the_builder_and_can_be_cancelled() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("Fill the rest at random");
    desk.fill("The squad's name", "Hopefuls");
    desk.click("Balance lab");
    desk.choose("Map", "Cistern Yard");
    desk.fill("Battles", "4");
    desk.click("Run");
    let record = lab(&desk).tally.squads["Hopefuls"];
    assert_eq!(record.wins + record.losses + lab(&desk).tally.draws, 4);
    desk.click("Table sides");
    assert!(desk.shows("Cistern Yard, ") && desk.shows("4 battles"));

    desk.fill("Battles", "1000000");
    desk.tap("Run");
    for _ in 0..3 {
        desk.frame(0.0);
    }
    desk.click("Cancel");
    assert!(!lab(&desk).is_running());
    desk.click("Back to the squad");
    assert!(desk.shows("(unsaved)"));
}

#[test]
fn the_lab_takes_a_points_limit_and_finds_what_cards_are_worth() {
    let mut desk = Desk::at_title();
    desk.click("Balance lab");
    desk.choose("Map", "Cistern Yard");
    desk.fill("Points limit", "50");
    desk.fill("Battles", "2");
    desk.click("Find what each card is worth");
    desk.click("Run");
    let tally = &lab(&desk).tally;
    assert!(tally.squads.keys().all(|name| name.ends_with(" at 50")));
    let card = tally.worth.keys().next().unwrap().name.clone();
    assert!(desk.shows("Without") && desk.shows(&card));
    desk.click("Rules used");
    assert!(desk.shows(&format!("{card}: ")));
}

#[test]
fn the_lab_tries_a_squad_that_is_over_the_usual_limit_at_its_own_cost() {
    let text = r#"Squad(format: 1, name: "Horde", faction: "Tidewater Salvage", units: [(card: "Riveter", count: 14)])"#;
    let squad = SquadList::load(&Source::new("horde.ron", text)).unwrap();
    let mut desk = Desk::at_title();
    let cost = squad.points(desk.rulebooks().main().roster());
    assert!(cost > 150);
    desk.click("Squads and cards");
    desk.send(TryInBalanceLab::Squad(squad));
    assert_eq!(lab(&desk).fault, None);
    assert_eq!(lab(&desk).spec.options["points"], cost.to_string());
}

#[test]
fn the_lab_tries_the_map_in_the_editor() {
    let mut desk = Desk::at_title();
    desk.click("Map editor");
    desk.click("Balance lab");
    desk.fill("Battles", "2");
    desk.click("Run");
    assert_eq!(
        lab(&desk).tally.maps.keys().collect::<Vec<_>>(),
        ["Untitled map"]
    );
    assert!(
        desk.get::<Overlay>()
            .washes
            .iter()
            .any(|wash| !wash.triangles.is_empty())
    );
}

#[test]
fn a_bot_that_fails_is_reported_and_the_battle_waits_for_another() {
    for (bot, cause) in [
        (Bot::Hard, "lost in thought"),
        (Bot::Random, "its answer was refused"),
    ] {
        let mut desk = Desk::playing(faulty::<false>(Seat::Bot(bot)));
        assert!(desk.shows(cause) && desk.shows("the computer could not answer"));
        assert_eq!(desk.game().commands(), 0);

        desk.click("Ask the quick bot");
        assert_eq!(desk.question().player, Some(Player::Two));
    }
}

#[test]
fn a_hint_that_fails_is_reported_and_highlights_nothing() {
    let mut desk = Desk::playing(faulty::<false>(Seat::Human));
    let choices = desk.question().choices.clone();
    desk.click("Hint");
    assert!(desk.shows("the hard bot failed") && desk.get::<Hint>().is_none());
    assert_eq!(desk.question().choices, choices);
}

#[test]
fn the_lab_tries_a_squad_whose_file_names_no_rule_set() {
    let text = r#"Squad(format: 1, name: "Pair", faction: "Tidewater Salvage", units: [(card: "Riveter")])"#;
    let squad = SquadList::load(&Source::new("pair.ron", text)).unwrap();
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.send(TryInBalanceLab::Squad(squad));
    desk.choose("Map", "Cistern Yard");
    desk.fill("Battles", "2");
    desk.click("Run");
    assert_eq!(lab(&desk).tally.games, 2);
}
