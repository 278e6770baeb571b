//! Pulls, which are pushes the other way.

use super::scenario::*;

fn hook(distance: u8) -> Recruit {
    unit("Ann", 10, 10).does(Whom::Enemy(inches(12)), Effect::Pull(inches(distance)))
}

#[test]
fn a_pull_goes_straight_towards_the_puller_and_stops_at_its_base() {
    let pulled = |distance| {
        table()
            .blue(hook(distance))
            .orange(unit("Bob", 16, 10))
            .begin()
    };
    assert_near(pulled(3).at("Bob"), spot(13, 10, 0));
    assert!(pulled(3).logged("Ann pulls Bob 3\""));
    assert_near(pulled(9).at("Bob"), spot(11, 10, 0));
}

#[test]
fn a_pull_drags_a_unit_off_a_roof_and_past_a_mine() {
    let scenario = table().terrain(block("roof", 15.0..19.0, 8.0..12.0, 0.0..4.0));
    let mut play = scenario
        .blue(hook(3))
        .orange(unit("Bob", 15.5, 10).up(4))
        .begin();
    assert_eq!(play.turn(), "Bob falls");
    assert_eq!(
        (play.roll([5]).damage("Bob"), play.at("Bob").z),
        (1, Length::ZERO)
    );

    let scenario = table().mine(MineKind::Explosive, 17, 12).blue(hook(4));
    let play = scenario.orange(unit("Bob", 20, 10)).begin();
    assert_eq!((play.exploded().len(), play.damage("Bob")), (1, 1));
}

#[test]
fn the_preview_of_a_pull_shows_where_it_ends_and_a_turret_cannot_be_pulled() {
    let scenario = table().turret(ORANGE, unit("Gun", 10, 5)).blue(hook(3));
    let scenario = scenario
        .orange(unit("Bob", 16, 10))
        .orange(unit("Eve", 10, 16));
    let mut play = scenario.begin();
    assert!(!play.allows(play.picking("Gun 2")));
    let (_, ghost) = play.preview(play.picking("Eve")).ghost.unwrap();
    assert_eq!(play.pick("Eve").at("Eve"), ghost);
    assert_near(ghost, spot(10, 13, 0));
}
