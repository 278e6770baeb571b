//! Pushes. Ann pushes Bob, who is far enough from her not to be in hand-to-hand.

use super::scenario::*;

fn pusher(x: impl Into<f64>, y: impl Into<f64>) -> Recruit {
    unit("Ann", x, y).does(Whom::Enemy(inches(6)), Effect::Push(inches(5)))
}

/// Unhindered, Bob would go from x = 8 to x = 13.
fn pushed(scenario: Scenario) -> Play {
    scenario
        .blue(pusher(5, 5))
        .orange(unit("Bob", 8, 5))
        .begin()
}

#[test]
fn push_goes_straight_away_from_its_source() {
    assert_eq!(
        table()
            .blue(pusher(2, 1))
            .orange(unit("Bob", 5, 5))
            .begin()
            .at("Bob"),
        spot(8, 9, 0)
    );
}

#[test]
fn push_stops_before_terrain_and_never_climbs() {
    assert_near(
        pushed(table().terrain(barrier("kerb", 10.0..10.5, 0.3))).at("Bob"),
        spot(9.5, 5, 0),
    );
}

#[test]
fn push_goes_over_a_step_that_is_ground() {
    assert_near(
        pushed(table().terrain(barrier("mat", 10.0..20.0, 0.25))).at("Bob"),
        spot(12.75, 5, 0.25),
    );
}

#[test]
fn push_up_a_gentle_slope_is_measured_along_it() {
    let play = table()
        .terrain(ramp(8.0..16.0, 6.0))
        .blue(pusher(5, 5))
        .orange(unit("Bob", 5, 8))
        .begin();
    assert_near(play.at("Bob"), spot(5, 12, 3));
}

#[test]
fn push_stops_before_a_steep_slope() {
    let play = table()
        .terrain(ramp(10.0..11.0, 1.0))
        .blue(pusher(5, 5))
        .orange(unit("Bob", 5, 8))
        .begin();
    assert!(
        play.at("Bob").z == Length::ZERO && (9.5..=10.0).contains(&play.at("Bob").y.as_inches())
    );
}

#[test]
fn push_stops_at_the_edge_of_the_table() {
    assert_near(
        table()
            .blue(pusher(6, 5))
            .orange(unit("Bob", 3, 5))
            .begin()
            .at("Bob"),
        spot(0.5, 5, 0),
    );
}

#[test]
fn push_stops_before_an_occupied_landing() {
    assert_near(
        pushed(table().blue(unit("Cy", 13.5, 5))).at("Bob"),
        spot(12.5, 5, 0),
    );
}

#[test]
fn push_passes_through_a_unit_to_a_free_landing() {
    assert_eq!(
        pushed(table().blue(unit("Cy", 10.5, 5))).at("Bob"),
        spot(13, 5, 0)
    );
}

fn on_a_roof(edge: f64, bob: Recruit) -> Play {
    table()
        .terrain(barrier("roof", 0.0..edge, 4.0))
        .blue(pusher(5, 5).up(4))
        .orange(bob.up(4))
        .begin()
}

#[test]
fn push_off_an_edge_is_a_fall() {
    let mut play = on_a_roof(10.0, unit("Bob", 8, 5));
    play.roll([5]);
    assert_eq!((play.at("Bob"), play.damage("Bob")), (spot(13, 5, 0), 1));
}

#[test]
fn push_off_a_jagged_edge_is_a_fall_too() {
    let tooth = |index: i32| {
        format!(
            "({}, {})",
            10.0 + 0.3 * f64::from(index % 2),
            f64::from(index) / 3.0
        )
    };
    let edge: Vec<String> = (0..=30).map(tooth).collect();
    let shape = format!(
        "Prism(height: 1, outline: [(0, 0), {}, (0, 10)])",
        edge.join(", ")
    );
    let roof = crate::scenery::piece("roof", (0.0, 0.0, 0.0), 0.0, &shape);
    let play = table()
        .terrain(roof)
        .blue(pusher(5, 5).up(1))
        .orange(unit("Bob", 8, 5).up(1))
        .begin();
    assert_eq!(play.at("Bob"), spot(13, 5, 0));
}

#[test]
fn push_with_no_room_to_land_stops_at_the_edge() {
    let play = on_a_roof(12.75, unit("Bob", 8, 5));
    assert_near(play.at("Bob"), spot(12.75, 5, 4));
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn pushed_flyer_takes_no_fall_damage() {
    let play = on_a_roof(10.0, unit("Bob", 8, 5).flying());
    assert_eq!(
        (play.at("Bob"), play.turn()),
        (spot(13, 5, 0), "round 2".into())
    );
}

#[test]
fn push_does_not_lift_a_flyer_over_a_wall() {
    let scenario = table().terrain(barrier("wall", 10.0..10.5, 1.0));
    assert_near(
        scenario
            .blue(pusher(5, 5))
            .orange(unit("Bob", 8, 5).flying())
            .begin()
            .at("Bob"),
        spot(9.5, 5, 0),
    );
}

#[test]
fn pushed_unit_wakes_mines() {
    assert_eq!(
        pushed(table().mine(MineKind::Explosive, 13, 7)).damage("Bob"),
        1
    );
}

#[test]
fn stunned_unit_can_be_pushed() {
    let stunner = unit("Cy", 8, 9).does(Whom::Enemy(inches(4)), Effect::Stun);
    let play = pushed(table().blue(stunner));
    assert_eq!(
        (play.who_gained(Effect::Stun), play.at("Bob")),
        (vec!["Bob".into()], spot(13, 5, 0))
    );
}

#[test]
fn preview_of_a_push_shows_where_it_ends() {
    let play = pushed(table().orange(unit("Dee", 5, 9)));
    assert_eq!(
        play.preview(play.picking("Bob")).ghost,
        Some((play.id("Bob"), spot(13, 5, 0)))
    );
}

#[test]
fn turret_cannot_be_chosen_for_a_push() {
    let play = pushed(
        table()
            .orange(unit("Dee", 5, 9))
            .turret(ORANGE, unit("Gun", 2, 5)),
    );
    assert_eq!(
        play.why_not(play.picking("Gun 2")),
        "it would change nothing"
    );
}

#[test]
fn push_down_a_steep_slope_is_measured_along_it_and_is_no_fall() {
    let hill =
        table()
            .terrain(ramp(6.0..9.0, 4.0))
            .terrain(block("top", 0.0..30.0, 9.0..15.0, 0.0..4.0));
    let ann = unit("Ann", 5, 13)
        .up(4)
        .does(Whom::Enemy(inches(6)), Effect::Push(inches(8)));
    let play = hill.blue(ann).orange(unit("Bob", 5, 10).up(4)).begin();
    assert_near(play.at("Bob"), spot(5, 4, 0));
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn unit_directly_above_its_pusher_stays_where_it_is() {
    let ann = unit("Ann", 5, 5).does(Whom::Enemies(inches(6)), Effect::Push(inches(5)));
    let play = table()
        .terrain(block("deck", 2.0..8.0, 2.0..8.0, 2.0..2.5))
        .blue(ann)
        .orange(unit("Bob", 5, 5).up(2.5))
        .begin();
    assert!(play.at("Bob") == spot(5, 5, 2.5) && play.logged("Bob has no room to be pushed"));
}
