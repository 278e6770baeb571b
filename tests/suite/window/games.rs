//! What every game's screen tells a newcomer, and how much of it is left for the table.

use bevy_egui::egui::Key;
use sandtable::app::table::TableArea;
use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Bot, Game, Icon, Input, Player, Routine, Seat, TokenView};
use sandtable::rules::Rulebooks;

use super::desk::Desk;

/// A person against the quick bot. Fireteam has two small patrols.
fn against_a_bot(rules: &str) -> Box<dyn Game> {
    let patrols = ["Village Watch", "Audit Party"];
    let spec = BattleSpec {
        rules: Some(rules.into()),
        squads: patrols
            .map(|squad| (rules == "fireteam").then(|| squad.into()))
            .into(),
        seed: 3,
        ..BattleSpec::default()
    };
    let mut game = Rulebooks::open(&Library::built_in()).start(&spec).unwrap();
    game.reseat(sandtable::engine::Player::Two, Seat::Bot(Bot::Quick));
    game
}

fn deployed(rules: &str) -> Desk {
    let mut game = against_a_bot(rules);
    game.deploy().unwrap();
    Desk::playing(game)
}

#[test]
fn the_header_says_how_each_game_is_won_and_the_table_has_most_of_the_window() {
    for rules in ["nebula", "timeline", "fireteam", "outpost"] {
        let mut desk = deployed(rules);
        desk.resize(1280.0, 720.0);
        let goal = desk.view().status.goal.clone();
        assert!(goal.contains("win") && desk.shows(&goal), "{rules}: {goal}");
        // Nebula's first question has a sheet of tokens beside the table.
        if rules != "nebula" {
            let share = desk.get::<TableArea>().rect.area() / (1280.0 * 720.0);
            assert!(share >= 0.6, "{rules}: {share}");
        }
    }
}

#[test]
fn every_offer_and_every_order_lies_inside_its_part_of_the_smallest_window() {
    let mut desk = Desk::playing(against_a_bot("outpost"));
    desk.resize(1024.0, 600.0);
    desk.click_terrain(2);
    let table = desk.get::<TableArea>().rect;
    assert!(desk.question().menu.len() > 6);
    for offer in &desk.question().menu {
        assert!(
            table.contains_rect(desk.place_of(&offer.name)),
            "{}",
            offer.name
        );
    }

    let mut desk = deployed("fireteam");
    desk.resize(1024.0, 600.0);
    desk.choose("Line 1, first order", "Move");
    desk.click_terrain(12);
    desk.choose("Line 1, second order", "Overwatch");
    let edge = desk.get::<TableArea>().rect.left();
    assert!(edge <= 184.0 && desk.place_of("Overwatch").right() < edge);
}

#[test]
fn someone_who_plays_a_bot_sees_their_own_tokens_and_orders_and_not_the_bots() {
    let mut desk = deployed("nebula");
    desk.press(Key::Enter);
    let face_down = |player| {
        let pieces = desk.view().pieces.iter();
        pieces
            .filter(|piece| piece.owner == Some(player) && piece.token == Some(TokenView::FaceDown))
            .count()
    };
    assert!(face_down(Player::One) == 0 && face_down(Player::Two) > 0);
    assert!(!desk.has_button("Peek"));

    let mut desk = deployed("fireteam");
    desk.click("Seal the board");
    let known = |player| {
        let teams = desk.view().parts.teams.iter();
        teams
            .filter(|team| team.owner == player && team.orders.is_some())
            .count()
    };
    assert!(known(Player::One) > 1 && known(Player::Two) <= 1);
    assert!(!desk.has_button("Peek"));
}

#[test]
fn one_click_deploys_the_rest_and_one_undo_takes_it_back() {
    let mut desk = Desk::playing(against_a_bot("fireteam"));
    while !desk.has_button("Deploy the rest") {
        desk.press(Key::Enter);
    }
    assert!(desk.question().prompt.contains("orders of their own"));
    let before = desk.game().commands();
    desk.click("Deploy the rest");
    assert!(matches!(desk.question().input, Input::Orders(_)));
    desk.click("Undo");
    assert_eq!(desk.game().commands(), before);
    assert!(desk.has_button("Deploy the rest"));
}

#[test]
fn carrying_on_skips_every_confirmation_of_one_turn_and_spends_nothing() {
    let is_confirming = |desk: &Desk| desk.game().routine() == Some(Routine::Confirmation);
    let mut desk = deployed("fireteam");
    while !is_confirming(&desk) {
        desk.press(Key::Enter);
    }
    desk.click("Carry on until I am needed");
    while desk.view().status.round == 1 {
        assert!(!is_confirming(&desk), "{}", desk.question().prompt);
        desk.press(Key::Enter);
    }
    let mut own = desk
        .log()
        .iter()
        .filter(|report| report.side == Some(Player::One));
    assert!(own.all(|report| !report.text.contains("CP")));

    while !is_confirming(&desk) {
        desk.press(Key::Enter);
    }
    assert!(desk.view().status.round == 2 && desk.has_button("Carry on until I am needed"));
}

#[test]
fn a_buildings_card_and_how_it_is_paid_for_show_before_it_is_bought() {
    let mut desk = deployed("outpost");
    let dear = |desk: &Desk| {
        let mut menu = desk.question().menu.iter();
        menu.find(|offer| offer.icon == Icon::Build && offer.cost == "75 Carbon")
            .cloned()
    };
    while dear(&desk).is_none() {
        desk.answer_with_the_mouse();
    }
    // Of the 50 Carbon at the start, 25 went on a Worker. Two others harvest 25 each.
    assert!(desk.shows("your 25 Carbon and the 50 being harvested"));
    let purpose = "It trains Field Units";
    assert!(!desk.shows(purpose));
    desk.rest_on(&dear(&desk).unwrap().name);
    assert!(desk.shows(purpose) && desk.shows("your Workers harvest the other 50 first"));
}
