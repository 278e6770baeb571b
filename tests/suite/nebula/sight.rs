//! Line of sight, cover and melee weapons. Ann shoots from (5, 10) at Bob at (15, 10).

use sandtable::geometry::sight::{self, SightSettings, Silhouette, Verdict};
use sandtable::geometry::{Base, Body};

use super::scenario::*;
use crate::scenery::map;

/// A decoy in plain view keeps Ann's attack from being lost.
fn duel(scenario: Scenario) -> Play {
    scenario
        .blue(unit("Ann", 5, 10).weapon(12, 2))
        .orange(unit("Bob", 15, 10))
        .orange(unit("Decoy", 2, 10))
        .begin()
}

/// It hides a little under half of Bob.
fn low_wall() -> String {
    barrier("low wall", 13.9..14.1, 0.6)
}

fn visible(terrain: &[String], from: Point, to: Point) -> f64 {
    let [from, to] = [from, to].map(|at| Body::STANDARD.at(at));
    sight::Scene::bare(&map(terrain, "").terrain).visible(from, to)
}

#[test]
fn shooting_needs_line_of_sight() {
    let play = duel(table().terrain(barrier("wall", 10.0..11.0, 3.0)));
    assert_eq!(
        play.refusal(play.picking("Bob")),
        Refusal::Hidden {
            by: vec!["wall".into()]
        }
    );
}

#[test]
fn partly_hidden_target_has_plus_1_defense_for_that_attack() {
    assert_eq!(duel(table()).pick("Bob").roll([4, 5]).damage("Bob"), 2);
    let mut play = duel(table().terrain(low_wall()));
    play.pick("Bob").roll([4, 5]);
    assert_eq!((play.damage("Bob"), play.piece("Bob").defense()), (1, 4));
}

#[test]
fn visible_is_the_share_of_the_apparent_area() {
    // The eye's line over the wall's far edge meets Bob's front, on average 9.61" away, 0.564" up.
    assert!(
        (visible(&[low_wall()], spot(5, 10, 0), spot(15, 10, 0)) - (1.0 - 0.564 / 1.25)).abs()
            < 0.01
    );
    let left_half = block("corner", 10.0..11.0, 10.0..20.0, 0.0..5.0);
    assert!((visible(&[left_half], spot(5, 10, 0), spot(15, 10, 0)) - 0.5).abs() < 0.001);
}

#[test]
fn silhouette_is_the_cards_cylinder_with_the_eye_at_the_centre_of_its_top() {
    let body = Body::round(inches(2), inches(3));
    let silhouette = Silhouette::of(body.at(spot(5, 6, 0)), &map(&[], "").terrain);
    assert_eq!(
        (silhouette.radius, silhouette.foot, silhouette.head),
        (1.0, 0.0, 3.0)
    );
    assert_eq!(
        silhouette.eye(SightSettings::default()),
        spot(5, 6, 3).vec()
    );
}

#[test]
fn slope_never_swallows_a_models_feet() {
    let slope = [ramp(10.0..18.0, 4.0)];
    let silhouette = Silhouette::of(Body::STANDARD.at(spot(5, 14, 2)), &map(&slope, "").terrain);
    assert!((silhouette.foot - 2.25).abs() < 0.001);
    assert_eq!(visible(&slope, spot(12, 14, 2), spot(5, 14, 2)), 1.0);
}

#[test]
fn clear_is_99_percent_or_more_and_blocked_1_or_less() {
    let verdicts = [1.0, 0.99, 0.9899, 0.0101, 0.01, 0.0]
        .map(|visible| SightSettings::default().verdict(visible));
    assert_eq!(
        verdicts,
        [
            Verdict::Clear,
            Verdict::Clear,
            Verdict::Cover,
            Verdict::Cover,
            Verdict::Blocked,
            Verdict::Blocked
        ]
    );
}

#[test]
fn pieces_that_touch_leave_no_gap() {
    let wall = [
        block("left", 10.0..11.0, 5.0..10.0, 0.0..0.9),
        block("right", 10.0..11.0, 10.0..15.0, 0.0..0.9),
        block("top", 10.0..11.0, 5.0..15.0, 0.9..3.0),
    ];
    assert_eq!(visible(&wall, spot(5, 10, 0), spot(15, 10, 0)), 0.0);
}

#[test]
fn units_never_block_sight() {
    let giant = unit("Giant", 10, 10)
        .with(|card| (card.base, card.height) = (Base::round(inches(4)), inches(6)));
    assert_eq!(
        duel(table().orange(giant)).note("Bob"),
        "9\" · clear, 100% visible"
    );
}

#[test]
fn sight_can_be_one_way() {
    let post = [block("post", 5.7..5.9, 9.8..10.2, 0.0..3.0)];
    assert_eq!(visible(&post, spot(5, 10, 0), spot(15, 10, 0)), 0.0);
    assert!(visible(&post, spot(15, 10, 0), spot(5, 10, 0)) > 0.5);
}

#[test]
fn options_move_the_two_thresholds() {
    assert_eq!(
        duel(table().terrain(low_wall()).option("clear", "50"))
            .pick("Bob")
            .roll([4, 4])
            .damage("Bob"),
        2
    );
    let play = duel(table().terrain(low_wall()).option("blocked", "60"));
    assert_eq!(play.why_not(play.picking("Bob")), "hidden by low wall");
}

#[test]
fn option_lowers_the_eye() {
    let walled = || table().terrain(barrier("wall", 9.9..10.1, 0.9));
    assert!(duel(walled()).note("Bob").contains("cover"));
    assert_eq!(
        duel(walled().option("eye", "20")).note("Bob"),
        "9\" · hidden by wall"
    );
}

#[test]
fn mine_is_seen_like_any_model() {
    let play = duel(
        table()
            .terrain(low_wall())
            .mine(MineKind::Stun, 15, 12)
            .mine(MineKind::Sticky, 10, 12),
    );
    assert_eq!(play.note("Stun Mine"), "9.2\" · hidden by low wall");
    assert!(play.note("Sticky Mine").contains("clear"));
}

fn brawl(scenario: Scenario) -> Play {
    scenario
        .blue(unit("Ann", 10, 5).weapon(1, 2))
        .orange(unit("Bob", 12, 5))
        .orange(unit("Decoy", 8.5, 5))
        .begin()
}

#[test]
fn melee_weapon_needs_hand_to_hand() {
    let play = brawl(table().terrain(barrier("wall", 10.9..11.1, 2.0)));
    assert_eq!(
        play.why_not(play.picking("Bob")),
        "not in hand-to-hand: there is terrain between"
    );
}

#[test]
fn melee_needs_no_sight_and_gives_no_cover() {
    let lintel = block("lintel", 10.6..11.4, 0.0..30.0, 0.2..3.0);
    assert_eq!(
        visible(
            std::slice::from_ref(&lintel),
            spot(10, 5, 0),
            spot(12, 5, 0)
        ),
        0.0
    );
    assert_eq!(
        brawl(table().terrain(lintel))
            .pick("Bob")
            .roll([4, 4])
            .damage("Bob"),
        2
    );
}

#[test]
fn smoke_does_not_matter_in_melee() {
    let mut play =
        brawl(table().blue(unit("Cy", 11, 9).does(Whom::Itself, Effect::Smoke(inches(6)))));
    play.play(Command::Place {
        piece: None,
        at: spot(11, 5, 0),
    });
    assert_eq!(play.pick("Bob").roll([4, 4]).damage("Bob"), 2);
}

#[test]
fn shooting_into_and_out_of_hand_to_hand_is_allowed() {
    let play = duel(table().blue(unit("Cy", 16, 10)).orange(unit("Dee", 5, 11)));
    assert!(play.allows(play.picking("Bob")) && play.allows(play.picking("Dee")));
}

/// The duel, with a smoke marker at a point.
fn smoked(scenario: Scenario, x: f64, y: f64) -> Play {
    let mut play =
        duel(scenario.blue(unit("Cy", 10, 2).does(Whom::Itself, Effect::Smoke(inches(20)))));
    play.play(Command::Place {
        piece: None,
        at: spot(x, y, 0),
    });
    play
}

#[test]
fn there_is_no_sight_through_or_into_smoke() {
    assert_eq!(
        smoked(table(), 10.0, 10.0).note("Bob"),
        "9\" · hidden by smoke"
    );
    assert_eq!(
        smoked(table(), 16.0, 10.0).note("Bob"),
        "9\" · hidden by smoke"
    );
}

#[test]
fn there_is_no_sight_from_inside_smoke() {
    let play = smoked(table(), 5.0, 12.3);
    assert!(play.logged("Ann has nothing to attack") && play.turn() == "round 2");
}

#[test]
fn smoke_is_five_inches_in_diameter_and_hides_as_terrain_does() {
    assert_eq!(
        smoked(table(), 10.0, 12.5).note("Bob"),
        "9\" · cover, 50% visible"
    );
    assert_eq!(
        smoked(table(), 10.0, 12.8).note("Bob"),
        "9\" · clear, 100% visible"
    );
}

#[test]
fn smoke_has_no_top() {
    let towers = table()
        .terrain(barrier("west", 4.0..6.0, 40.0))
        .terrain(barrier("east", 14.0..16.0, 40.0));
    let ann = unit("Ann", 5, 10)
        .up(40)
        .weapon(12, 1)
        .does(Whom::Itself, Effect::Smoke(inches(6)));
    let mut play = towers.blue(ann).orange(unit("Bob", 15, 10).up(40)).begin();
    assert_eq!(play.clone().pass().turn(), "Ann attacks");
    assert_eq!(
        play.play(Command::Place {
            piece: None,
            at: spot(10, 10, 0)
        })
        .turn(),
        "round 2"
    );
}
