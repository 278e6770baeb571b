//! Teleporting and swapping.

use sandtable::engine::{AimAt, Bot, GameAdvice, Presentation};
use sandtable::geometry::Base;

use super::preview_words::words;
use super::scenario::*;

fn blinker() -> Recruit {
    unit("Ann", 10, 10).does(Whom::Itself, Effect::Teleport(inches(5)))
}

pub fn appearing(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Command {
    Command::Place {
        piece: None,
        at: spot(x, y, z),
    }
}

#[test]
fn a_teleport_passes_walls_and_counts_the_straight_line_with_its_height() {
    let scenario = table().terrain(block("wall", 8.4..8.6, 0.0..30.0, 0.0..9.0));
    let scenario = scenario.terrain(block("tower", 12.0..16.0, 8.0..12.0, 0.0..4.0));
    let mut play = scenario.blue(blinker()).blue(unit("Cy", 10, 13)).begin();
    assert!(play.allows(appearing(5, 10, 0)) && !play.allows(appearing(4.99, 10, 0)));
    assert!(play.allows(appearing(13, 10, 4)) && !play.allows(appearing(13.01, 10, 4)));
    assert!(!play.allows(appearing(13, 10, 0)) && !play.allows(appearing(10, 12.5, 0)));
    let ghost = play.preview(appearing(6, 10, 0)).ghost;
    assert_eq!(ghost, Some((play.id("Ann"), spot(6, 10, 0))));
    assert_eq!(play.play(appearing(6, 10, 0)).at("Ann"), spot(6, 10, 0));
    assert!(play.logged("Ann teleports 4\""));
}

#[test]
fn a_teleport_draws_no_free_attack_and_wakes_only_the_mines_at_its_end() {
    let scenario = table()
        .mine(MineKind::Stun, 10, 8)
        .mine(MineKind::Explosive, 10, 17);
    let mut play = scenario
        .blue(blinker())
        .orange(unit("Bob", 11.5, 10))
        .begin();
    let preview = play.preview(appearing(10, 15, 0));
    assert_eq!(
        words(&preview)[..3],
        ["5\"", "wakes Explosive Mine", "1 damage: Ann"]
    );
    play.play(appearing(10, 15, 0));
    assert_eq!(play.exploded(), ["Explosive Mine"]);
    assert_eq!((play.damage("Ann"), play.turn().as_str()), (1, "round 2"));
}

#[test]
fn a_stunned_unit_neither_teleports_nor_swaps() {
    let swapper = unit("Ann", 10, 10).does(Whom::Ally(inches(9)), Effect::Swap);
    for ann in [blinker(), swapper] {
        let bob = unit("Bob", 13, 10).does(Whom::Enemy(inches(3)), Effect::Stun);
        let play = table()
            .orange(bob)
            .blue(ann)
            .blue(unit("Cy", 3, 10))
            .begin();
        assert_eq!(
            (play.at("Ann"), play.turn().as_str()),
            (spot(10, 10, 0), "round 2")
        );
    }
}

#[test]
fn pointing_too_far_offers_the_furthest_spot_and_quick_leaps_to_the_objective() {
    let mut play = table().objective(spot(10, 16, 0)).blue(blinker()).begin();
    let at = AimAt {
        piece: None,
        so_far: Vec::new(),
        descent: Descent::Climb,
        facing: None,
    };
    let aimed = play.state().aim(&at).unwrap().aim(spot(25, 10, 0), true);
    assert_eq!(aimed.command, Some(appearing(15, 10, 0)));
    assert!(aimed.objection.is_some());

    play.play(play.game.advise(Bot::Quick).unwrap());
    assert_eq!(play.state().controller(), Some(BLUE));
}

#[test]
fn a_swap_trades_places_with_no_free_attack_and_wakes_mines_at_both_ends() {
    let ann = unit("Ann", 10, 10).does(Whom::Enemy(inches(12)), Effect::Swap);
    let scenario = table()
        .mine(MineKind::Sticky, 10, 8)
        .mine(MineKind::Smoke, 22, 10);
    let scenario = scenario.blue(ann).orange(unit("Bob", 20, 10));
    let mut play = scenario.orange(unit("Eve", 10, 11.5)).begin();
    let preview = play.preview(play.picking("Bob"));
    let ends: Vec<Point> = preview.marches.iter().map(|(_, way)| way[1]).collect();
    play.pick("Bob");
    assert_eq!(ends, [spot(20, 10, 0), spot(10, 10, 0)]);
    assert_eq!(ends, [play.at("Ann"), play.at("Bob")]);
    assert_eq!(play.exploded(), ["Smoke Mine", "Sticky Mine"]);
    assert!(play.turn() == "round 2" && play.logged("Ann swaps places with Bob"));
}

#[test]
fn units_that_do_not_fit_in_each_others_places_cannot_swap() {
    let ann = unit("Ann", 10, 10).does(Whom::Ally(inches(12)), Effect::Swap);
    let giant = unit("Giant", 18, 10).with(|card| card.base = Base::round(inches(3)));
    let scenario = table().blue(ann).blue(giant).blue(unit("Cy", 10, 11.5));
    let play = scenario.blue(unit("Di", 3, 3)).begin();
    assert_eq!(
        play.why_not(play.picking("Giant")),
        "they do not fit in each other's places"
    );
    assert!(play.allows(play.picking("Cy")));
}

#[test]
fn cargo_goes_with_a_unit_that_teleports() {
    let scenario =
        table().mission(r#"rounds: 9, goals: [(task: Carry, points: 2, zone: "Depot")]"#);
    let scenario = scenario.goal_zone("Depot", (13, 8), (17, 12)).cargo(9, 10);
    let mut play = scenario.blue(blinker()).begin();
    assert!(play.pass().state().is_carrying(PieceId(0)));
    play.next_round().play(appearing(14, 10, 0));
    assert_eq!(play.state().score(BLUE), 2);
}
