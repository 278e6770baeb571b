//! Cheapest ways over weighted ground, against closed forms. Lengths are in inches.

use std::f64::consts::PI;

use sandtable::content::{Map, Source};
use sandtable::geometry::overland::{Crowd, Goal, Going};
use sandtable::geometry::{Body, DVec2, Point};

const MIDDLE: DVec2 = DVec2::splat(30.0);

/// Shapes about the middle of a table, all turned by one angle.
struct Ground {
    map: Map,
    turn: DVec2,
}

impl Ground {
    fn new(shapes: &[&str], degrees: f64) -> Self {
        let piece = |shape| {
            format!(r#"(name: "Piece", at: (30, 30, 0), turn: {degrees}, shape: {shape}),"#)
        };
        let terrain: String = shapes.iter().map(piece).collect();
        let text = format!(
            r#"Map(format: 1, name: "Field", units: Inches, size: (60, 60), terrain: [{terrain}])"#
        );
        Self {
            map: Map::load(&Source::new("test", text)).unwrap(),
            turn: DVec2::from_angle(degrees.to_radians()),
        }
    }

    /// The ends are from the middle, and turn with the shapes.
    #[track_caller]
    fn costs(&self, goings: &[Going], crowd: &Crowd, ends: [(f64, f64); 2], expected: f64) {
        let [from, to] = ends.map(|end| MIDDLE + self.turn.rotate(end.into()));
        let land = self.map.terrain.overland(Body::STANDARD, goings.into());
        let way = land.way(from, Goal::Point(to), crowd);
        assert!(way.arrives && way.points[0] == from && way.end().distance(to) < 1e-6);
        assert!(
            (way.cost / expected - 1.0).abs() < 0.01,
            "{} for {expected}, by {:?}",
            way.cost,
            way.points
        );
    }
}

#[test]
fn a_belt_is_crossed_at_a_slant_as_snells_law_has_it() {
    for turn in [0.0, 17.0, 45.0] {
        let ground = Ground::new(&["Box(size: (56, 6, 0.02))"], turn);
        for (rate, degrees) in [1.5, 2.0, 3.0]
            .into_iter()
            .flat_map(|rate| [0.0, 15.0, 35.0, 50.0, 65.0].map(|degrees| (rate, degrees)))
        {
            let outside = f64::to_radians(degrees);
            let inside = (outside.sin() / rate).asin();
            let aside = 10.0 * outside.tan() + 6.0 * inside.tan();
            let cost = 10.0 / outside.cos() + rate * 6.0 / inside.cos();
            ground.costs(
                &[Going::at_rate(rate)],
                &Crowd::default(),
                [(-aside / 2.0, -7.0), (aside / 2.0, 9.0)],
                cost,
            );
        }
    }
}

#[test]
fn a_long_way_within_a_belt_leaves_it_at_the_critical_angle() {
    for (turn, rate) in [(0.0, 1.5_f64), (17.0, 2.0), (45.0, 3.0)] {
        let cost = 24.0 + (2.0 + 1.0) * (rate * rate - 1.0).sqrt();
        let ground = Ground::new(&["Box(size: (56, 6, 0.02))"], turn);
        ground.costs(
            &[Going::at_rate(rate)],
            &Crowd::default(),
            [(-12.0, 1.0), (12.0, 2.0)],
            cost,
        );
    }
}

#[test]
fn where_pieces_overlap_the_worst_rate_counts() {
    let ground = Ground::new(
        &["Box(size: (56, 8, 0.02))", "Box(size: (56, 2, 0.03))"],
        17.0,
    );
    let ends = [(0.0, -6.0), (0.0, 6.0)];
    ground.costs(
        &[1.5, 3.0].map(Going::at_rate),
        &Crowd::default(),
        ends,
        4.0 + 6.0 * 1.5 + 2.0 * 3.0,
    );
    ground.costs(
        &[3.0, 1.5].map(Going::at_rate),
        &Crowd::default(),
        ends,
        4.0 + 8.0 * 3.0,
    );
}

#[test]
fn a_fence_is_crossed_or_gone_round_whichever_is_cheaper() {
    let ground = Ground::new(&["Box(size: (8, 0.2, 0.6))"], 17.0);
    let round = 2.0 * f64::hypot(4.0, 4.9) + 0.2;
    for toll in [1.0, 2.5, 3.5, 8.0] {
        let fence = Going::Open {
            rate: 1.0,
            enter: toll / 2.0,
            leave: toll / 2.0,
        };
        ground.costs(
            &[fence],
            &Crowd::default(),
            [(0.0, -5.0), (0.0, 5.0)],
            round.min(10.0 + toll),
        );
    }
}

/// Two tangents and an arc, from so far before a disc's centre to as far behind it.
fn round_a_disc(radius: f64, away: f64) -> f64 {
    2.0 * (away * away - radius * radius).sqrt() + radius * (PI - 2.0 * (radius / away).acos())
}

#[test]
fn a_base_goes_round_a_tower_and_round_a_model() {
    for turn in [0.0, 17.0, 45.0] {
        let ground = Ground::new(&["Cylinder(diameter: 8, height: 3)"], turn);
        for away in [5.0, 7.0, 12.0] {
            ground.costs(
                &[Going::Barred],
                &Crowd::default(),
                [(0.0, -away), (0.0, away)],
                round_a_disc(4.5, away),
            );
        }
        let [mover, other] = [1.0, 30.0].map(|at| Body::STANDARD.at(Point::inches(at, at, 0.0)));
        let crowd = Crowd::around(mover, [other].into_iter());
        ground.costs(
            &[Going::CLEAR],
            &crowd,
            [(0.0, -2.0), (0.0, 2.0)],
            round_a_disc(1.0, 2.0),
        );
    }
}
