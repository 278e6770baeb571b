//! Turning a model whose base is not round.

use bevy_egui::egui::Key;
use sandtable::app::battle::input::{PlayerInput, Turn};
use sandtable::app::table::Pointer;
use sandtable::geometry::Base;

use super::desk::Desk;
use crate::nebula::scenario::*;

fn bike_to_move() -> (Desk, PieceId) {
    let oval = Base::parse("3x1in", LengthUnit::Inches).unwrap();
    let bike = unit("Bike", 15, 10).with(|card| card.base = oval).moves(6);
    let play = table().blue(bike).begin();
    let bike = play.id("Bike");
    (Desk::playing(Box::new(play.game)), bike)
}

fn pose(desk: &Desk, id: PieceId) -> (Point, f64) {
    let model = desk.view().piece(id).unwrap().model().unwrap();
    (model.at, model.facing.degrees())
}

#[test]
fn buttons_and_keys_turn_a_model_on_the_spot() {
    let (mut desk, bike) = bike_to_move();
    desk.press_button("Turn the model left");
    for key in [Key::Comma, Key::Comma, Key::Period, Key::Enter] {
        desk.press(key);
    }
    assert_eq!(pose(&desk, bike), (spot(15, 10, 0), 30.0));
}

#[test]
fn dragging_points_the_ghost_at_the_mouse() {
    let (mut desk, bike) = bike_to_move();
    desk.click_table(spot(18, 10, 0));
    let pointer = Pointer {
        at: Some(spot(18.1, 5, 0)),
        ..Pointer::default()
    };
    desk.send(PlayerInput::Turn(Turn::Towards(pointer)));
    desk.press(Key::Enter);
    assert_eq!(pose(&desk, bike), (spot(18, 10, 0), 270.0));
}

#[test]
fn referee_turns_the_picked_piece() {
    let (mut desk, bike) = bike_to_move();
    desk.press(Key::R);
    desk.send(PlayerInput::ClickPiece(bike));
    desk.press_button("Turn the model right");
    assert_eq!(pose(&desk, bike), (spot(15, 10, 0), 345.0));
}
