//! Outpost through the real panels.

use sandtable::app::battle::movement::CurrentDraft;
use sandtable::app::table::Overlay;
use sandtable::engine::{Figure, Input, Player};
use sandtable::geometry::Point;

use super::desk::{Desk, spot};

fn new_battle(options: &[&str]) -> Desk {
    let mut desk = Desk::at_title();
    for label in ["New battle", "Outpost"]
        .iter()
        .chain(options)
        .chain(&["Start the battle"])
    {
        desk.click(label);
    }
    desk
}

fn until(desk: &mut Desk, done: impl Fn(&Desk) -> bool) {
    while desk.prompt().question().is_none() || !done(desk) {
        assert!(desk.view().status.outcome.is_none(), "the battle has ended");
        desk.answer_with_the_mouse();
    }
}

#[test]
fn a_whole_game_on_hexes_against_a_bot_with_the_resources_in_sight() {
    let mut desk = new_battle(&["Quick bot"]);
    while desk.view().status.outcome.is_none() {
        assert!(desk.shows(&desk.view().status.counters[Player::One][0].amount));
        desk.answer_with_the_mouse();
    }
    assert!(desk.game().replays() && desk.view().grid.is_some());
}

#[test]
fn a_piece_of_terrain_is_typed_by_clicking_it() {
    let mut desk = new_battle(&[]);
    assert_eq!(desk.question().input, Input::Terrain);
    desk.click_terrain(2);
    desk.press_button("Hazardous");
    assert_eq!(desk.view().parts.features[1].rules[0].word, "Hazardous");
}

#[test]
fn the_build_menu_says_why_not_and_a_building_is_a_ghost_until_it_is_placed() {
    let mut desk = new_battle(&["Free measurement"]);
    let open = |desk: &Desk, wanted| {
        let menu = desk
            .question()
            .menu
            .iter()
            .filter(|offer| offer.icon == sandtable::engine::Icon::Build);
        menu.clone()
            .find(|offer| offer.choices.is_ok() == wanted)
            .cloned()
    };
    until(&mut desk, |desk| {
        open(desk, true).is_some() && open(desk, false).is_some()
    });
    let closed = open(&desk, false).unwrap();
    let played = desk.game().commands();
    desk.tap(&closed.name);
    for _ in 0..3 {
        desk.frame(0.1);
    }
    assert!(desk.shows(&closed.choices.unwrap_err()) && desk.game().commands() == played);

    let before = desk.view().pieces.len();
    desk.press_button(&open(&desk, true).unwrap().name);
    let middle = spot(Point::inches(18.0, 18.0, 0.0));
    desk.point(middle);
    let ghost = desk.get::<Overlay>().ghosts[0];
    assert!(
        matches!(ghost.figure, Figure::Building(..))
            && desk
                .get::<CurrentDraft>()
                .as_ref()
                .unwrap()
                .objection
                .is_some()
    );
    desk.click_table(middle.at.unwrap());
    let pieces = &desk.view().pieces;
    let built = pieces
        .iter()
        .find(|piece| piece.at == Some(ghost.model.at))
        .unwrap();
    assert!(
        pieces.len() == before + 1
            && built.counters.is_some()
            && built.body.height < ghost.model.body.height
    );
}
