//! Finding room for labels.

use bevy_egui::egui::{Pos2, Rect, pos2, vec2};
use sandtable::app::table::labels::layout::{Leeway, Request, Room, Side};

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, pos2(400.0, 300.0));

fn above(anchor: Rect, leeway: Leeway) -> Request {
    Request {
        anchor,
        size: vec2(40.0, 16.0),
        side: Side::Above,
        leeway,
    }
}

#[test]
fn a_label_with_room_is_just_above_its_model() {
    let model = Rect::from_center_size(pos2(200.0, 150.0), vec2(20.0, 40.0));
    let mut room = Room::new(WINDOW, vec![model]);
    let place = room.place(above(model, Leeway::Any)).unwrap();
    assert_eq!(place.center().x, 200.0);
    assert!((126.0..130.0).contains(&place.bottom()));
}

#[test]
fn in_a_crowd_a_label_that_matters_goes_outside_and_another_is_left_out() {
    let crowd = Rect::from_center_size(pos2(200.0, 150.0), vec2(200.0, 200.0));
    let model = Rect::from_center_size(crowd.center(), vec2(20.0, 40.0));
    let mut room = Room::new(WINDOW, vec![crowd]);
    assert_eq!(room.place(above(model, Leeway::Little)), None);
    let place = room.place(above(model, Leeway::Any)).unwrap();
    assert!(!place.intersects(crowd) && WINDOW.contains_rect(place));
}
