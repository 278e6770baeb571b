//! Typing a base, and measuring between outlines. The distances are checked against polygons of
//! many corners, which share no code with the program.

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable::geometry::{Base, BaseShape, Body, DVec2, Facing, Model};

use super::scenario::*;
use crate::scenery::map;

/// How far the polygons stray from the curves, in inches, with room for rounding.
const STRAY: f64 = 5e-4;

fn base(text: &str) -> Base {
    Base::parse(text, LengthUnit::Inches).unwrap()
}

fn model(text: &str, at: Point, degrees: f64) -> Model {
    let body = Body {
        base: base(text),
        height: inches(2),
    };
    body.at(at).turned_to(Facing::from_degrees(degrees))
}

fn millimetres(number: f64) -> Length {
    inches(number / 25.4)
}

#[test]
fn bases_are_read_as_people_type_them() {
    let oval = BaseShape::oval(millimetres(60.0), millimetres(35.0));
    let oblong = BaseShape::rectangle(millimetres(50.0), millimetres(25.0));
    let square = BaseShape::rectangle(millimetres(25.0), millimetres(25.0));
    let hull = BaseShape::rectangle(inches(4), inches(2));
    let cases: [(Base, &[&str]); 7] = [
        (
            Base::Present(oval),
            &[
                "60x35mm",
                "60 x 35 mm oval",
                "60×35MM",
                "35X60mm",
                "60mmx35mm",
                "6 by 3.5 cm",
                "Oval 60*35",
                "60x35mm (oval base)",
            ],
        ),
        (
            Base::Present(oblong),
            &[
                "50x25mm rectangle",
                "25 x 50 mm Rectangular",
                "rect 5cm x 25mm",
            ],
        ),
        (
            Base::Present(square),
            &["25mm square", "Square 25 mm", "25x25mm", "25x25mm sq"],
        ),
        (
            Base::round(millimetres(32.0)),
            &["32mm", "32 mm round", "Ø32mm", "32x32mm oval"],
        ),
        (
            Base::Present(BaseShape::oval(inches(2.5), inches(1))),
            &["2.5x1", "2½\" x 1\"", "2 1/2 x 1 inches", "2.5inx1in"],
        ),
        (Base::Absent(None), &["none", "None", "no base", "baseless"]),
        (
            Base::Absent(Some(hull)),
            &["none 4x2in", "hull: 2 x 4", "no base (4x2\")"],
        ),
    ];
    for (meant, texts) in cases {
        for text in texts {
            assert_eq!(Base::parse(text, LengthUnit::Inches), Ok(meant), "{text}");
        }
        assert_eq!(base(&meant.typed()), meant);
    }
    assert_eq!(Base::Present(oval).typed(), "60x35mm oval");
}

#[test]
fn what_is_no_base_is_refused_with_the_reason() {
    for (text, reason) in [
        ("", "is not a base"),
        ("large", "is not a base"),
        ("60x", "is not a base"),
        ("60x35x20mm", "is not a base"),
        ("60x35mm oval rectangle", "is not a base"),
        ("60mm oval", "needs a length and a width"),
        ("60x35mm square", "two different sizes"),
        ("60x35 hexagon", "is not a length"),
    ] {
        let said = Base::parse(text, LengthUnit::Inches).unwrap_err();
        assert!(said.contains(reason), "{text}: {said}");
    }
}

#[test]
fn distances_along_the_axes_are_exact() {
    let round = model("1", spot(10, 5, 0), 0.0);
    let from = |text, degrees| model(text, spot(5, 5, 0), degrees).distance(round);
    assert_eq!(from("3x1in", 0.0), inches(3));
    assert_eq!(from("3x1in", 90.0), inches(4));
    assert_eq!(from("3x1in rectangle", 180.0), inches(3));
    assert_eq!(from("2in square", 45.0), inches(4.5 - 2_f64.sqrt()));
    // From corner to corner it is 3" one way and 4" the other.
    let squares = [spot(5, 5, 0), spot(10, 11, 0)].map(|at| model("2in square", at, 0.0));
    assert_eq!(squares[0].distance(squares[1]), inches(5));
}

#[test]
fn bases_may_touch_but_not_overlap() {
    for text in ["3x1in", "3x1in rectangle"] {
        let first = model(text, spot(5, 5, 0), 0.0);
        let beside = |y: f64| model(text, spot(5, y, 0), 0.0);
        assert_eq!(first.distance(beside(6.0)), Length::ZERO);
        assert!(!first.overlaps(beside(6.0)) && first.overlaps(beside(5.998)));
        assert!(first.overlaps(first));
    }
}

#[test]
fn model_with_no_base_is_measured_to_its_nearest_part() {
    // The tank is 2" tall, so its top is 4" below the sniper, whose base is 3" away on the level.
    let tank = model("none 4x2in", spot(5, 5, 0), 0.0);
    let sniper = model("1", spot(10.5, 5, 6), 0.0);
    assert_eq!(
        [tank.distance(sniper), sniper.distance(tank)],
        [inches(5); 2]
    );
    assert_eq!(tank.parts_of_distance(sniper), (inches(3), inches(4)));
    assert_eq!(tank.distance(sniper.moved_to(spot(10.5, 5, 1))), inches(3));
    // Below it, only its underside counts.
    let raised = tank.moved_to(spot(5, 5, 4));
    assert_eq!(
        raised.distance(sniper.moved_to(spot(10.5, 5, 0))),
        inches(5)
    );
}

fn polygon(model: Model) -> Vec<DVec2> {
    let shape = model.body.shape();
    let half = DVec2::new(shape.length().as_inches(), shape.width().as_inches()) / 2.0;
    let unit: Vec<DVec2> = match shape {
        BaseShape::Rectangle { .. } => [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(DVec2::from)
            .into(),
        _ => (0..256)
            .map(|step| DVec2::from_angle(TAU * f64::from(step) / 256.0))
            .collect(),
    };
    let turn = DVec2::from_angle(model.facing.degrees().to_radians());
    let place = |corner: DVec2| model.at.plan() + turn.rotate(corner * half);
    unit.into_iter().map(place).collect()
}

fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..polygon.len()).map(|index| (polygon[index], polygon[(index + 1) % polygon.len()]))
}

fn from_polygon(polygon: &[DVec2], point: DVec2) -> f64 {
    if edges(polygon).all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0) {
        return 0.0;
    }
    let from_edge = |(a, b): (DVec2, DVec2)| {
        let share = (point - a).dot(b - a) / (b - a).length_squared();
        point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
    };
    edges(polygon).map(from_edge).fold(f64::INFINITY, f64::min)
}

/// The level gap between two models, or if they overlap, less than nothing by the depth of that.
pub fn gap(one: Model, other: Model) -> f64 {
    let [one, other] = [one, other].map(polygon);
    let ways = [(&one, &other), (&other, &one)];
    let mut parting = f64::NEG_INFINITY;
    for (own, theirs) in ways {
        for (a, b) in edges(own) {
            let outwards = -(b - a).perp().normalize();
            let beyond = theirs.iter().map(|&corner| outwards.dot(corner - a));
            parting = parting.max(beyond.fold(f64::INFINITY, f64::min));
        }
    }
    if parting <= 0.0 {
        return parting;
    }
    let corners = ways
        .into_iter()
        .flat_map(|(own, theirs)| own.iter().map(|&corner| from_polygon(theirs, corner)));
    corners.fold(f64::INFINITY, f64::min)
}

fn any_model() -> impl Strategy<Value = Model> {
    let size = || (0.25..6.0_f64).prop_map(inches);
    let shape = (0..3, size(), size()).prop_map(|(kind, one, other)| match kind {
        0 => BaseShape::Round { diameter: one },
        1 => BaseShape::oval(one, other),
        _ => BaseShape::rectangle(one, other),
    });
    let degrees = prop_oneof![
        0.0..360.0_f64,
        (0..4_u16).prop_map(|quarters| f64::from(quarters * 90))
    ];
    (shape, 10.0..19.0_f64, 10.0..19.0_f64, degrees).prop_map(|(shape, x, y, degrees)| {
        let body = Body {
            base: Base::Present(shape),
            height: inches(1),
        };
        body.at(Point::inches(x, y, 0.0))
            .turned_to(Facing::from_degrees(degrees))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, failure_persistence: None, rng_seed: RngSeed::Fixed(17), ..ProptestConfig::default() })]

    #[test]
    fn distance_overlap_and_closest_points_agree_with_polygons(one in any_model(), other in any_model()) {
        let expected = gap(one, other);
        let distance = one.distance(other).as_inches();
        prop_assert!((distance - expected.max(0.0)).abs() < STRAY, "{distance} for {expected}");
        prop_assert_eq!(one.distance(other), other.distance(one));
        if expected.abs() > 2.0 * STRAY {
            prop_assert_eq!(one.overlaps(other), expected < 0.0);
        }
        let (from, to) = one.closest_points(other);
        prop_assert!((from.distance(to) - distance).abs() < 1e-5);
        prop_assert!(from_polygon(&polygon(one), from.truncate()) < STRAY);
        prop_assert!(from_polygon(&polygon(other), to.truncate()) < STRAY);
    }

    #[test]
    fn range_ring_is_at_its_distance_all_the_way_round(model in any_model(), range in 0.5..5.0_f64) {
        let ring = map(&[], "").terrain.contour(model, inches(range));
        let outline = polygon(model);
        for [from, to] in &ring {
            prop_assert!((from_polygon(&outline, from.truncate()) - range).abs() < STRAY);
            prop_assert!((from_polygon(&outline, from.midpoint(*to).truncate()) - range).abs() < 0.03);
        }
        // A line at a distance from a convex shape is longer than its edge by a circle's length.
        let edge: f64 = edges(&outline).map(|(a, b)| a.distance(b)).sum();
        let length: f64 = ring.iter().map(|[from, to]| from.distance(*to)).sum();
        prop_assert!((length / (edge + TAU * range) - 1.0).abs() < 0.005);
    }

    #[test]
    fn passing_closer_agrees_with_small_steps(mover in any_model(), x in 5.0..25.0_f64, y in 5.0..25.0_f64) {
        const STEPS: u32 = 200;
        let mine = model("1", spot(15, 15, 0), 0.0);
        let [from, to] = [mover.at, Point::inches(x, y, 0.0)].map(Point::vec);
        let outline = polygon(mover);
        let gap_at = |share: f64| from_polygon(&outline, mine.at.plan() - (to - from).truncate() * share) - 0.5;
        let first = mine.first_closer(mover, from, to, inches(2));
        let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        for share in shares.filter(|&share| first.is_none_or(|first| share < first)) {
            prop_assert!(gap_at(share) > 2.0 - STRAY);
        }
        prop_assert!(first.is_none_or(|first| gap_at(first) < 2.0 + STRAY));
    }

    #[test]
    fn turning_costs_as_far_as_the_outline_then_sticks_out(model in any_model(), degrees in 0.0..360.0_f64) {
        let facing = Facing::from_degrees(degrees);
        let before = polygon(model);
        let after = polygon(model.turned_to(facing)).into_iter();
        let furthest = after.map(|corner| from_polygon(&before, corner)).fold(0.0, f64::max);
        prop_assert!((model.turning_cost(facing).as_inches() - furthest).abs() < 2.0 * STRAY);
    }
}
