//! What must hold of sight in any scene.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable::content::{Look, Map, MapFile, Piece};
use sandtable::geometry::sight::{Scene, Silhouette};
use sandtable::geometry::{Body, DVec2, Length, LengthUnit, Model, Point, Shape};

use super::rays::{Rays, aim};

const MIDDLE: DVec2 = DVec2::splat(20.0);

/// Two models on either side of the middle, and terrain about them.
#[derive(Clone, Debug)]
struct Layout {
    pieces: Vec<Piece>,
    models: [Model; 2],
}

impl Layout {
    fn map(&self) -> Map {
        Map::new(MapFile::new("Test", (40.0, 40.0), self.pieces.clone())).unwrap()
    }

    fn visible(&self) -> f64 {
        Scene::bare(&self.map().terrain).visible(self.models[0], self.models[1])
    }

    fn moved(mut self, place: impl Fn(DVec2) -> DVec2, turn: impl Fn(f64) -> f64) -> Self {
        for piece in &mut self.pieces {
            let (x, y, z) = piece.at;
            let at = place(DVec2::new(x, y));
            piece.at = (at.x, at.y, z);
            piece.turn = turn(piece.turn);
        }
        for model in &mut self.models {
            model.at = Point::near(place(model.at.plan()).extend(model.at.z.as_inches()));
        }
        self
    }

    fn with(mut self, pieces: impl IntoIterator<Item = Piece>) -> Self {
        self.pieces.extend(pieces);
        self
    }
}

fn placed(shape: Shape, at: (f64, f64, f64), turn: f64) -> Piece {
    Piece {
        turn,
        ..Piece::new("piece".into(), shape, at, Look::Concrete)
    }
}

fn size() -> impl Strategy<Value = (f64, f64, f64)> {
    (0.2..3.0, 0.2..3.0, 0.2..2.5)
}

/// Clear of both models, on the table or above it.
fn place() -> impl Strategy<Value = ((f64, f64, f64), f64)> {
    (
        (
            17.0..23.0,
            18.5..21.5,
            prop_oneof![3 => Just(0.0), 1 => 0.0..3.0],
        ),
        0.0..360.0,
    )
}

fn piece() -> impl Strategy<Value = Piece> {
    let shape = prop_oneof![
        size().prop_map(|size| Shape::Box { size }),
        size().prop_map(|size| Shape::Ramp { size }),
        size().prop_map(|(diameter, _, height)| Shape::Cylinder { diameter, height }),
    ];
    (shape, place()).prop_map(|(shape, (at, turn))| placed(shape, at, turn))
}

fn model(along: std::ops::Range<f64>) -> impl Strategy<Value = Model> {
    let body =
        (0.5..2.5, 0.5..3.0).prop_map(|(base, height)| [base, height].map(Length::from_inches));
    (
        body,
        18.0..22.0,
        along,
        prop_oneof![2 => Just(0.0), 1 => 0.0..6.0],
    )
        .prop_map(|([base, height], x, y, z)| Body::round(base, height).at(Point::inches(x, y, z)))
}

fn layout() -> impl Strategy<Value = Layout> {
    (
        prop::collection::vec(piece(), 1..6),
        model(5.0..15.0),
        model(25.0..32.0),
    )
        .prop_map(|(pieces, from, to)| Layout {
            pieces,
            models: [from, to],
        })
}

/// A box as two that touch, cut across its width at a share of the way.
fn halves(
    (width, depth, height): (f64, f64, f64),
    ((x, y, z), turn): ((f64, f64, f64), f64),
    share: f64,
) -> [Piece; 2] {
    [(share, share / 2.0 - 0.5), (1.0 - share, share / 2.0)].map(|(part, offset)| {
        let shift = DVec2::from_angle(turn.to_radians()) * offset * width;
        placed(
            Shape::Box {
                size: (width * part, depth, height),
            },
            (x + shift.x, y + shift.y, z),
            turn,
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_sweep_is_within_half_a_point_of_rays(layout in layout()) {
        let map = layout.map();
        let [from, to] = layout.models;
        let rays = aim(Scene::bare(&map.terrain).eye(from), &Silhouette::of(to, &map.terrain), 20_000);
        let swept = layout.visible();
        let cast = Rays::through(&map.terrain).share_arriving(&rays);
        prop_assert!((swept - cast).abs() <= 0.005, "{swept} by the sweep, {cast} by rays");
    }

    #[test]
    fn turning_the_scene_changes_nothing(layout in layout(), degrees in 0.0..360.0_f64) {
        let about_middle = |at: DVec2| MIDDLE + DVec2::from_angle(degrees.to_radians()).rotate(at - MIDDLE);
        let turned = layout.clone().moved(about_middle, |turn| turn + degrees);
        prop_assert!((turned.visible() - layout.visible()).abs() < 1e-4);
    }

    #[test]
    fn mirroring_the_scene_changes_nothing(layout in layout()) {
        let mirrored = layout.clone().moved(|at| at.with_x(2.0 * MIDDLE.x - at.x), |turn| -turn);
        prop_assert!((mirrored.visible() - layout.visible()).abs() < 1e-4);
    }

    #[test]
    fn centimetres_change_nothing(layout in layout()) {
        let cm = |(x, y, z): (f64, f64, f64)| (x * 2.54, y * 2.54, z * 2.54);
        let pieces = layout.pieces.iter().map(|piece| {
            let shape = match piece.shape {
                Shape::Box { size } => Shape::Box { size: cm(size) },
                Shape::Ramp { size } => Shape::Ramp { size: cm(size) },
                Shape::Cylinder { diameter, height } => Shape::Cylinder { diameter: diameter * 2.54, height: height * 2.54 },
                _ => unreachable!(),
            };
            placed(shape, cm(piece.at), piece.turn)
        });
        let map = Map::new(MapFile { units: LengthUnit::Centimeters, ..MapFile::new("Test", (101.6, 101.6), pieces.collect()) }).unwrap();
        let [from, to] = layout.models;
        prop_assert!((Scene::bare(&map.terrain).visible(from, to) - layout.visible()).abs() < 1e-4);
    }

    /// A new corner moves the slices a little, which is the sweep's one approximation.
    #[test]
    fn cutting_a_piece_in_two_changes_nothing(layout in layout(), size in size(), place in place(), share in 0.1..0.9) {
        let (at, turn) = place;
        let whole = layout.clone().with([placed(Shape::Box { size }, at, turn)]);
        prop_assert!((layout.with(halves(size, place, share)).visible() - whole.visible()).abs() < 0.002);
    }

    #[test]
    fn adding_terrain_never_shows_more(layout in layout(), piece in piece()) {
        prop_assert!(layout.clone().with([piece]).visible() <= layout.visible() + 0.002);
    }

    #[test]
    fn no_seam_leaks(mut layout in layout(), turn in -8.0..8.0, share in 0.47..0.53, joint in 0.2..3.0) {
        let lower = halves((30.0, 0.1, joint), ((20.0, 20.0, 0.0), turn), share);
        let upper = halves((30.0, 0.1, 12.0), ((20.0, 20.0, joint), turn), 1.0 - share);
        layout.pieces = [lower, upper].concat();
        prop_assert_eq!(layout.visible(), 0.0);
    }
}
