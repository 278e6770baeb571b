//! Models on ovals and rectangles, and with no base, in play. The bike is 3" by 1", so its nose is
//! 1.5" from its centre and its side 0.5". It is deployed facing along x unless a test has zones.

use sandtable::engine::{AimAt, GameDisplay};
use sandtable::geometry::{Base, Facing};

use super::scenario::*;

fn on(base: &str, unit: Recruit) -> Recruit {
    unit.with(|card| card.base = Base::parse(base, LengthUnit::Inches).unwrap())
}

fn bike(x: impl Into<f64>, y: impl Into<f64>) -> Recruit {
    on("3x1in", unit("Bike", x, y))
}

fn facing(degrees: i32, command: Command) -> Command {
    command.facing(Some(Facing::from_degrees(degrees.into())))
}

fn degrees(play: &Play) -> f64 {
    play.piece("Bike").facing.degrees()
}

fn on_the_spot() -> Command {
    via([])
}

#[test]
fn model_is_deployed_facing_the_middle_with_its_whole_outline_in_the_zone() {
    let mut play = table().zones(4.0).blue(bike(0, 0)).unopened();
    play.open_deployment();
    let at = |y: f64| play.placing("Bike", spot(10, y, 0));
    assert_eq!(degrees(play.clone().play(at(2.5))), 90.0);
    assert!(play.why_not(facing(90, at(2.51))).contains("spawn zone"));
    assert_eq!(degrees(play.clone().play(facing(180, at(3.5)))), 180.0);
    // With no facing given, it turns until it fits.
    assert_eq!(degrees(play.clone().play(at(3.5))) % 180.0, 0.0);
    assert!(play.why_not(at(3.51)).contains("spawn zone"));
}

#[test]
fn zone_that_is_shallower_than_the_base_is_long_takes_it_sideways() {
    let mut play = table().zones(1.0).blue(bike(0, 0)).unopened();
    play.open_deployment();
    let question = play.question();
    play.play(question.choices[question.suggested].command.clone());
    assert_eq!(play.at("Bike").y, inches(0.5));
    assert_eq!(degrees(&play) % 180.0, 0.0);
}

#[test]
fn turning_is_paid_for_out_of_the_move() {
    // A quarter turn puts the nose 1" further out than the side was.
    let play = table().blue(bike(5, 5).moves(6)).begin();
    assert!(play.allows(facing(90, to(5, 10))));
    assert_eq!(
        play.refusal(facing(90, to(5, 11))),
        Refusal::TooFar { by: inches(1) }
    );
    assert!(play.allows(facing(0, to(5, 11))) && play.allows(facing(180, to(5, 11))));
}

#[test]
fn model_faces_the_way_it_went_if_its_move_pays_for_that() {
    let play = table().blue(bike(5, 5).moves(6)).begin();
    assert_eq!(degrees(play.clone().play(to(5, 10))), 90.0);
    assert_eq!(degrees(play.clone().play(to(5, 11))), 0.0);
    assert_eq!(play.preview(to(5, 10)).facing.degrees(), 90.0);
}

#[test]
fn model_does_not_turn_into_trouble_unasked() {
    // Side on, the bike ends 2.5" from the mine and 1.5" from Bob. Nose on, each is 1" nearer.
    let start = || table().blue(bike(5, 5).moves(6));
    let mined = start().mine(MineKind::Sticky, 5, 11.5).begin();
    assert_eq!(degrees(mined.clone().play(to(5, 8))), 0.0);
    assert!(mined.clone().play(to(5, 8)).exploded().is_empty());
    assert_eq!(mined.clone().play(facing(90, to(5, 8))).exploded().len(), 1);
    let mut guarded = start().orange(unit("Bob", 5, 10.5)).begin();
    assert_eq!(degrees(guarded.play(to(5, 8))), 0.0);
}

#[test]
fn model_turns_on_the_spot() {
    let mut play = table().blue(bike(5, 5).moves(6)).begin();
    play.play(facing(45, on_the_spot()));
    assert_eq!((play.at("Bike"), degrees(&play)), (spot(5, 5, 0), 45.0));
    assert!(play.logged("Bike turns to face 45°"));
}

#[test]
fn turning_away_from_an_enemy_provokes_a_strike() {
    let mut play = table()
        .blue(bike(5, 5).moves(6))
        .orange(unit("Bob", 7.5, 5).weapon(1, 1))
        .begin();
    play.play(facing(90, on_the_spot()));
    assert_eq!(play.turn(), "Bob rolls to hit");
    assert_eq!(degrees(play.roll([1, 1])), 90.0);
}

#[test]
fn mine_wakes_for_the_nose_of_a_passing_model() {
    let passing = |x: f64| {
        let scenario = table().blue(bike(x, 5).moves(12));
        let mut play = scenario.mine(MineKind::Sticky, 9, 10).begin();
        play.play(facing(0, to(x, 15))).exploded().len()
    };
    assert_eq!([passing(5.0), passing(5.01)], [0, 1]);
}

#[test]
fn model_ends_only_where_its_outline_fits() {
    let play = table()
        .terrain(barrier("wall", 12.0..13.0, 3.0))
        .blue(bike(8, 5).moves(9))
        .orange(unit("Bob", 8, 10))
        .begin();
    assert!(play.allows(facing(0, to(10.5, 5))) && !play.allows(facing(0, to(10.6, 5))));
    assert!(play.allows(facing(90, to(11.5, 5))));
    assert!(play.allows(facing(0, to(8, 9))));
    assert!(matches!(
        play.refusal(facing(90, to(8, 9))),
        Refusal::Occupied { .. }
    ));
    // With no facing given, it takes one that fits.
    assert_eq!(degrees(play.clone().play(to(11.5, 5))) % 180.0, 90.0);
}

#[test]
fn push_keeps_the_facing_and_stops_the_nose_at_a_wall() {
    let play = table()
        .terrain(barrier("wall", 12.0..13.0, 3.0))
        .blue(unit("Ann", 3, 5).does(Whom::Enemies(inches(9)), Effect::Push(inches(6))))
        .orange(bike(7, 5))
        .begin();
    assert_near(play.at("Bike"), spot(10.5, 5, 0));
    assert_eq!(degrees(&play), 0.0);
}

#[test]
fn model_falls_and_then_turns() {
    let mut play = table()
        .terrain(barrier("cliff", 0.0..8.0, 5.0))
        .blue(bike(5, 5).up(5).moves(9))
        .begin();
    play.play(facing(90, dropping_to(11, 5)));
    assert_eq!(play.turn(), "Bike falls");
    play.roll([6]);
    assert_eq!(
        (play.at("Bike"), degrees(&play), play.damage("Bike")),
        (spot(11, 5, 0), 90.0, 1)
    );
}

#[test]
fn range_to_a_model_with_no_base_is_to_its_top() {
    // On the level the two are 3" apart. Ann is 4" above the tank's top, and 6" above its foot.
    let shoots = |base: &str| {
        let tank = on(base, unit("Tank", 12.5, 5)).with(|card| card.height = inches(2));
        let play = table()
            .terrain(block("tower", 6.5..7.5, 4.5..5.5, 0.0..6.0))
            .blue(unit("Ann", 7, 5).up(6).weapon(5, 1))
            .orange(tank)
            .begin();
        play.turn() == "Ann attacks" && play.allows(play.picking("Tank"))
    };
    assert!(shoots("none 4x2in") && !shoots("4x2in rectangle"));
}

#[test]
fn round_model_has_no_facing() {
    let play = table().blue(unit("Ann", 5, 5).moves(6)).begin();
    assert!(play.why_not(facing(90, to(6, 5))).contains("no facing"));
}

#[test]
fn referee_turns_a_model() {
    let mut play = table().blue(bike(5, 5).moves(6)).begin();
    let piece = play.id("Bike");
    let facing = Facing::from_degrees(-30.0);
    assert_eq!(
        degrees(play.action(RefereeAction::Turn { piece, facing })),
        330.0
    );
}

#[test]
fn ghost_with_a_chosen_facing_goes_only_as_far_as_the_turn_leaves() {
    let play = table().blue(bike(5, 5).moves(6)).begin();
    let aim = play.game.aim(&AimAt {
        piece: None,
        so_far: Vec::new(),
        descent: Descent::Climb,
        facing: Some(Facing::from_degrees(90.0)),
    });
    let command = aim.unwrap().aim(spot(5, 20, 0), false).command.unwrap();
    let preview = play.preview(command);
    assert_near(preview.ghost.unwrap().1, spot(5, 10, 0));
    assert_eq!(preview.facing.degrees(), 90.0);
}

#[test]
fn protocol_takes_a_facing_as_documented() {
    let line =
        r#"{"Face": {"facing": 90, "after": {"Move": [{"to": [12, 6, 0], "descent": "Climb"}]}}}"#;
    let command: Command = serde_json::from_str(line).unwrap();
    assert_eq!(command, facing(90, to(12, 6)));
}

#[test]
fn model_cannot_turn_where_two_narrow_alleys_cross() {
    let mut scenario = table().blue(bike(15, 15).moves(6));
    for x in [10.0..14.2, 15.8..20.0] {
        for y in [10.0..14.2, 15.8..20.0] {
            scenario = scenario.terrain(block("house", x.clone(), y, 0.0..9.0));
        }
    }
    let play = scenario.begin();
    assert!(
        play.why_not(facing(90, on_the_spot()))
            .contains("no room to turn")
    );
    assert!(play.allows(to(12, 15)) && !play.allows(to(15, 12)));
}

#[test]
fn bot_deploys_a_model_facing_forwards_where_there_is_room() {
    let mut play = table().zones(4.0).blue(bike(0, 0)).unopened();
    let question = play.open_deployment().question();
    play.play(question.choices[question.suggested].command.clone());
    assert_eq!(degrees(&play), 90.0);
}
