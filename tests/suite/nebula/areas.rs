//! Splashes, cones and lines, of weapons and of actions.

use sandtable::engine::{Bot, GameAdvice, Preview};
use sandtable::rules::nebula::Area;

use super::preview_words::words;
use super::scenario::*;

/// Ann's base ends at x = 5.5, so her range of 10" ends at x = 15.5.
fn ann(area: Area) -> Recruit {
    let ann = unit("Ann", 5, 10).weapon(10, 1);
    ann.with(|card| card.attacks[0].area = Some(area))
}

fn bob() -> Recruit {
    unit("Bob", 10, 10)
}

fn involved(play: &Play, preview: &Preview) -> Vec<String> {
    let pieces = preview.involved.iter();
    pieces.map(|&id| play.state()[id].name()).collect()
}

/// Whether an attack on Bob catches a unit at a point, having checked that the preview agrees.
fn catches(area: Area, x: f64, y: f64) -> bool {
    let scenario = table().blue(ann(area)).orange(bob());
    let mut play = scenario.orange(unit("Eve", x, y)).begin();
    let is_promised = involved(&play, &play.preview(play.picking("Bob"))) == ["Bob", "Eve"];
    play.pick("Bob").roll([1]);
    assert_eq!(play.turn() == "Ann rolls to hit", is_promised);
    is_promised
}

#[test]
fn a_line_catches_any_base_that_it_touches_up_to_its_range() {
    let line = Area::Line(inches(1));
    assert!(catches(line, 8.0, 10.99) && !catches(line, 8.0, 11.01));
    assert!(catches(line, 15.99, 10.0) && !catches(line, 16.01, 10.0));
    assert!(!catches(line, 3.9, 10.0));
}

#[test]
fn a_cone_widens_with_distance() {
    // Its side rises 3" in 4", so a base of radius 0.5" touches from 0.625" above that side.
    let cone = Area::Cone(inches(15));
    assert!(catches(cone, 9.5, 13.62) && !catches(cone, 9.5, 13.63));
    assert!(catches(cone, 13.5, 16.62) && !catches(cone, 13.5, 16.63));
    assert!(catches(cone, 13.0, 11.0), "a base may lie wholly inside");
}

#[test]
fn a_splash_is_measured_from_the_targets_base() {
    let splash = Area::Splash(inches(2));
    assert!(catches(splash, 10.0, 13.0) && !catches(splash, 10.0, 13.01));
}

#[test]
fn terrain_shields_from_a_line_by_sight_and_from_a_splash_by_a_wall() {
    for area in [Area::Line(inches(1)), Area::Splash(inches(3))] {
        let scenario = table().terrain(block("wall", 11.4..11.6, 5.0..15.0, 0.0..4.0));
        let scenario = scenario.blue(ann(area)).orange(bob());
        let mut play = scenario.orange(unit("Eve", 13, 10)).begin();
        assert_eq!(play.pick("Bob").roll([1]).turn(), "round 2");
    }
}

#[test]
fn each_that_is_caught_is_rolled_against_with_its_own_numbers_friend_or_not() {
    let scenario = table().blue(ann(Area::Line(inches(1))).inflicting(Effect::Stuck));
    let scenario = scenario.blue(unit("Cy", 8, 10)).orange(bob());
    let mut play = scenario.orange(unit("Eve", 13, 10).defense(6)).begin();
    let preview = play.preview(play.picking("Bob"));
    assert_eq!(
        words(&preview)[1..],
        [
            "also catches your own Cy (50% to wound)",
            "also catches Eve (17% to wound)"
        ]
    );
    assert!(preview.has_warning());
    let corners: Vec<Point> = preview.track.iter().map(|side| side.from).collect();
    let expected = [(5.5, 9.5), (15.5, 9.5), (15.5, 10.5), (5.5, 10.5)];
    assert_eq!(corners, expected.map(|(x, y)| spot(x, y, 0)));

    play.pick("Bob").roll([4]).roll([4]).roll([5]);
    assert_eq!(
        ["Bob", "Cy", "Eve"].map(|name| play.damage(name)),
        [1, 1, 0]
    );
    assert_eq!(play.who_gained(Effect::Stuck), ["Bob", "Cy"]);
    assert!(play.logged("Ann also catches Eve"));
}

#[test]
fn the_other_rolls_are_lost_with_the_attacker() {
    let thorny = bob().ability(When::Damaged, Whom::Foe, Effect::Damage(3));
    let scenario = table()
        .blue(ann(Area::Line(inches(1))))
        .blue(unit("Cy", 2, 2));
    let mut play = scenario.orange(thorny).orange(unit("Eve", 13, 10)).begin();
    assert_eq!(play.pick("Bob").roll([6]).turn(), "round 2");
}

fn flamer() -> Recruit {
    let ann = unit("Ann", 5, 10).does(Whom::Enemy(inches(10)), Effect::Damage(1));
    ann.with(|card| card.tokens[0].does[0].area = Some(Area::Cone(inches(4))))
}

#[test]
fn an_action_with_an_area_asks_even_for_one_target_and_affects_all_in_it() {
    let scenario = table().blue(flamer()).blue(unit("Cy", 13, 11));
    let mut play = scenario.blue(unit("Di", 13, 15)).orange(bob()).begin();
    let preview = play.preview(play.picking("Bob"));
    assert_eq!(
        (words(&preview), preview.track.len()),
        (vec!["1 damage: Bob, Cy"], 3)
    );
    play.pick("Bob");
    assert_eq!(["Bob", "Cy", "Di"].map(|name| play.damage(name)), [1, 1, 0]);
}

#[test]
fn quick_aims_through_two_enemies_rather_than_through_a_friend() {
    for attacker in [ann(Area::Line(inches(1))), flamer()] {
        let scenario = table().blue(attacker).blue(unit("Cy", 5, 13));
        let scenario = scenario.orange(unit("Behind Cy", 5, 16)).orange(bob());
        let play = scenario.orange(unit("Eve", 13, 10)).begin();
        let answer = play.game.advise(Bot::Quick).unwrap();
        assert!([play.picking("Bob"), play.picking("Eve")].contains(&answer));
    }
}
