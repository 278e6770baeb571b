//! Sight against the miniatures themselves. Ann shoots from (5, 10) at Bob at (15, 10).

use sandtable::dispute::{Party, Situation, body_paint};
use sandtable::engine::GameDisplay;
use sandtable::geometry::mesh::{Painted, SharedMesh};
use sandtable::geometry::{DVec3, Facing};

use super::scenario::*;
use crate::miniatures::pointer;

/// Bob is a post with an arm, behind a wall that reaches 0.3" past his middle to the north.
fn behind_a_corner() -> Play {
    let facing_x = |at: DVec3| DVec3::new(-at.y, at.x, at.z).as_vec3();
    let painted = Painted::bare(pointer().into_iter().map(|corners| corners.map(facing_x)));
    let mesh = SharedMesh::new(&painted, Vec::new()).unwrap();
    let bob = unit("Bob", 15, 10).moves(3);
    table()
        .option("miniatures", "on")
        .terrain(block("corner", 13.9..14.0, 6.0..10.27, 0.0..3.0))
        .orange(bob.with(|card| card.mesh = Some(mesh)))
        .blue(unit("Ann", 5, 10).weapon(12, 2))
        .orange(unit("Decoy", 2, 10))
        .begin()
}

/// Bob spends his move on turning, and Ann is then asked what she attacks.
fn with_bob_facing(degrees: f64) -> Play {
    let mut play = behind_a_corner();
    play.play(via([]).facing(Some(Facing::from_degrees(degrees))));
    play
}

#[test]
fn a_miniature_whose_arm_points_along_the_wall_is_hidden_though_its_base_is_not() {
    let play = with_bob_facing(270.0);
    let by = vec!["corner".into()];
    assert_eq!(play.refusal(play.picking("Bob")), Refusal::Hidden { by });
}

#[test]
fn an_arm_round_a_corner_can_be_shot_at_in_cover() {
    let mut play = with_bob_facing(90.0);
    play.pick("Bob");
    let Ask::HitDice(attack) = play.asking() else {
        panic!("the attack was not made")
    };
    // The corner hides the first 0.3" of the arm, which leaves 0.6" by 0.2" of an area of 0.36. The
    // top of the arm and the post add a little to each.
    assert!((attack.visible.unwrap() - 1.0 / 3.0).abs() < 0.02 && attack.cover);
}

#[test]
fn the_sight_tool_gives_the_attacks_share_and_paints_the_arm_alone() {
    let mut play = with_bob_facing(90.0);
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    let party = |name| Party::of(view.piece(play.id(name)).unwrap()).unwrap();
    let situation = Situation {
        map: view.map.clone(),
        smoke: Vec::new(),
        bystanders: Vec::new(),
        parties: ["Ann", "Bob"].map(party),
        judge: view.sight.clone(),
        sight_settings: view.sight_settings,
        overruled: [None; 2],
    };
    let ruling = situation.rule();
    let Ask::HitDice(attack) = play.pick("Bob").asking() else {
        panic!("the attack was not made")
    };
    assert!((ruling.visible(0) - attack.visible.unwrap()).abs() < 1e-9);

    let facets = body_paint(&ruling.studies[0]);
    let mut area = 0.0;
    for facet in &facets {
        let [a, b, c] = facet.corners;
        area += (b - a).cross(c - a).length() / 2.0;
        let past_the_corner = (a + b + c).y / 3.0 - 10.3;
        assert!(past_the_corner.abs() < 0.03 || facet.seen == (past_the_corner > 0.0));
    }
    // The post's six faces, and the arm's.
    assert!((area - (0.88 + 0.72)).abs() < 0.001);
}

#[test]
fn without_the_option_a_round_model_has_no_facing() {
    let play = table().blue(unit("Ann", 5, 10).moves(3)).begin();
    let turn = via([]).facing(Some(Facing::from_degrees(90.0)));
    assert!(play.why_not(turn).contains("no facing"));
}
