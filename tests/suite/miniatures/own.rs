//! A card's own mesh: importing it, standing it on its base, and painting it.

use std::path::Path;

use parry3d::glamx::Vec3;
use sandtable::content::{Home, from_inline_ron};
use sandtable::engine::Figure;
use sandtable::engine::figure::{Finish, OwnMiniature, Paint, Scheme};
use sandtable::geometry::mesh::Painted;
use sandtable::geometry::{Base, BaseShape, Body, DVec3, Length};
use sandtable::import::{Art, Progress, ReadMiniature};
use sandtable::miniature::Casting;

use super::{assert_close, block, painted, pointer, write_red_pointer};
use crate::import::models::{Triangle, binary_stl, rough_box};
use crate::terminal::Terminal;

/// Its base is 0.1" thick, which leaves 1" for the figure.
const BODY: Body = Body::round(Length::inches(1), Length::from_inches(1.1));

const TRICOLOUR: Paint = Paint::Mixed(Scheme {
    shade: [255, 0, 0],
    body: [0, 255, 0],
    highlight: [0, 0, 255],
});

fn cast(triangles: &[Triangle]) -> Casting {
    Casting::new(painted(triangles)).unwrap()
}

/// The corners of what is above a height.
fn bounds_above(miniature: &Painted, height: f32) -> [Vec3; 2] {
    let mut upper = miniature.clone();
    upper.vertices.retain(|vertex| vertex.position.z > height);
    upper.bounds().into()
}

fn on_a_slab(figure: Vec<Triangle>) -> Vec<Triangle> {
    [figure, block([-0.4, -0.4, -0.08], [0.4, 0.4, 0.0])].concat()
}

fn import(terminal: &Terminal, file: &str) -> Result<String, String> {
    let path = terminal.path(file);
    let home = Home::at(terminal.path("home"));
    ReadMiniature::read(&path, &Progress::default())
        .and_then(|read| Art(&home).add_miniature(&path, &read.mesh))
        .map_err(|problem| problem.to_string())
}

fn stood(terminal: &Terminal, name: &str) -> Result<Painted, String> {
    Art(&Home::at(terminal.path("home")))
        .miniature(Figure::Trooper, Some(&OwnMiniature::new(name)), BODY)
        .map_err(|problem| problem.to_string())
}

#[test]
fn a_miniature_is_centred_by_its_feet_faces_forwards_and_stands_on_top_of_its_base() {
    let elsewhere = |corners: Triangle| corners.map(|at| at * 30.0 + DVec3::new(7.0, -90.0, 4.0));
    let triangles: Vec<Triangle> = pointer().into_iter().map(elsewhere).collect();
    let finish = Finish {
        paint: TRICOLOUR,
        ..Finish::default()
    };
    let miniature = cast(&triangles).miniature(finish, BODY);
    let [low, high] = bounds_above(&miniature, 0.1001);
    assert_close(low.with_z(0.0), [-0.1, -0.1, 0.0]);
    assert_close(high, [0.9, 0.1, 1.1]);

    let is_near_the_axis = |at: &Vec3| at.truncate().length() < 0.15;
    let positions = miniature.vertices.iter().map(|vertex| vertex.position);
    let soles = positions.filter(is_near_the_axis).map(|at| at.z);
    assert!((soles.fold(f32::MAX, f32::min) - 0.1).abs() < 1e-4);
    assert_close(miniature.bounds().0, [-0.5, -0.5, 0.0]);
}

#[test]
fn a_miniature_is_turned_about_its_feet() {
    let finish = Finish {
        turn: 90,
        ..Finish::default()
    };
    let [_, high] = bounds_above(&cast(&pointer()).miniature(finish, BODY), 0.2);
    assert_close(high, [0.1, 0.9, 1.1]);
}

#[test]
fn a_miniature_with_a_moulded_base_gets_no_second_one_unless_the_player_says_so() {
    let casting = cast(&on_a_slab(pointer()));
    let base = casting.moulded_base().unwrap();
    assert!((base.top - 0.08 / 1.08).abs() < 1e-4 && (base.length - 0.8 / 1.08).abs() < 1e-4);
    let half = 0.4 * 1.1 / 1.08;
    let as_found = casting.miniature(Finish::default(), BODY);
    assert_close(as_found.bounds().0, [-half, -half, 0.0]);

    let finish = Finish {
        own_base: Some(false),
        ..Finish::default()
    };
    assert_close(
        casting.miniature(finish, BODY).bounds().0,
        [-0.5, -0.5, 0.0],
    );
}

#[test]
fn a_base_is_found_in_a_mesh_that_is_inside_out() {
    let flipped = on_a_slab(pointer()).into_iter().map(|[a, b, c]| [c, b, a]);
    assert!(cast(&flipped.collect::<Vec<_>>()).moulded_base().is_some());
}

#[test]
fn neither_a_robe_nor_two_boots_nor_a_tank_is_taken_for_a_base() {
    let robe = block([-0.3, -0.3, 0.0], [0.3, 0.3, 1.0]);
    let boots = [
        block([-0.3, -0.2, 0.0], [-0.1, 0.2, 0.1]),
        block([0.1, -0.2, 0.0], [0.3, 0.2, 0.1]),
        block([-0.3, 0.0, 0.1], [0.3, 0.2, 1.0]),
    ];
    let tank = [
        block([-1.0, -1.5, 0.0], [-0.6, 1.5, 0.4]),
        block([0.6, -1.5, 0.0], [1.0, 1.5, 0.4]),
        block([-0.6, -1.5, 0.15], [0.6, 1.5, 1.0]),
    ];
    for shape in [robe, boots.concat(), tank.concat()] {
        assert_eq!(cast(&shape).moulded_base(), None);
    }
}

#[test]
fn a_model_with_no_base_stands_on_the_table_and_offers_its_outline() {
    let body = Body {
        base: Base::Absent(None),
        height: Length::from_inches(100.0 / 25.4),
    };
    let casting = cast(&block([-1.0, -1.5, 0.0], [1.0, 1.5, 1.0]));
    let (low, _) = casting.miniature(Finish::default(), body).bounds();
    assert_close(low * 25.4 / 100.0, [-1.5, -1.0, 0.0]);
    let [length, width] = [300.0, 200.0].map(|size| Length::from_inches(size / 25.4));
    assert_eq!(
        casting.outline(Finish::default(), body.height),
        BaseShape::rectangle(length, width)
    );
}

#[test]
fn a_scheme_shades_the_crevices_and_highlights_the_edges() {
    // A block with a narrow slot down into its top.
    let slotted = [
        block([-0.4, -0.4, 0.0], [-0.02, 0.4, 1.0]),
        block([0.02, -0.4, 0.0], [0.4, 0.4, 1.0]),
    ];
    let finish = Finish {
        paint: TRICOLOUR,
        ..Finish::default()
    };
    let miniature = cast(&slotted.concat()).miniature(finish, BODY);
    let strongest_channel_at = |place: [f32; 3]| {
        let distance = |at: Vec3| at.distance(place.into());
        let vertices = miniature.vertices.iter();
        let nearest = vertices.min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
        (0..3).max_by_key(|&channel| nearest.unwrap().colour[channel])
    };
    assert_eq!(
        strongest_channel_at([0.0, 0.02, 0.6]),
        Some(0),
        "in the slot"
    );
    assert_eq!(strongest_channel_at([0.0, 0.4, 0.6]), Some(1), "on a side");
    assert_eq!(strongest_channel_at([0.0, 0.4, 1.1]), Some(2), "on an edge");
}

#[test]
fn a_coloured_mesh_keeps_its_colours_until_it_is_given_a_scheme() {
    let terminal = Terminal::new();
    write_red_pointer(&terminal);
    let name = import(&terminal, "red.obj").unwrap();
    let has_red = |miniature: &Painted| {
        let materials = miniature.parts.iter().map(|part| part.material.colour);
        let vertices = miniature.vertices.iter().map(|vertex| vertex.colour);
        materials
            .chain(vertices)
            .any(|colour| colour == [255, 0, 0, 255])
    };
    assert!(has_red(&stood(&terminal, &name).unwrap()));

    let casting = Art(&Home::at(terminal.path("home")))
        .casting(&name)
        .unwrap();
    let finish = Finish {
        paint: Paint::Steel,
        ..Finish::default()
    };
    assert!(!has_red(&casting.miniature(finish, BODY)));
}

#[test]
fn a_detailed_miniature_is_simplified_and_keeps_its_spear() {
    let body = rough_box([-0.2, -0.2, 0.0], [0.2, 0.2, 0.8], 40, 0.02);
    let spear = block([0.3, 0.0, 0.2], [0.305, 0.005, 1.0]);
    assert!(body.len() > 15_000);
    let terminal = Terminal::new();
    terminal.write("spearman.stl", binary_stl("", &[body, spear].concat()));
    let name = import(&terminal, "spearman.stl").unwrap();

    let casting = Art(&Home::at(terminal.path("home")))
        .casting(&name)
        .unwrap();
    assert!(casting.mesh().triangle_count() <= 10_000);
    let [low, high] = bounds_above(casting.mesh(), 0.9);
    assert_close(low, [0.3, 0.0, 1.0]);
    assert_close(high, [0.305, 0.005, 1.0]);
}

#[test]
fn an_stl_that_an_earlier_release_stored_still_stands_upright() {
    // Those were 1 tall, with z up and the middle of their box over the origin.
    let stored = |corners: Triangle| corners.map(|at| (at + DVec3::Y * 0.4) / 25.4);
    let triangles: Vec<Triangle> = pointer().into_iter().map(stored).collect();
    let terminal = Terminal::new();
    terminal.write("home/units/art/old.stl", binary_stl("", &triangles));
    let [_, high] = bounds_above(&stood(&terminal, "old.stl").unwrap(), 0.2);
    assert_close(high, [0.9, 0.1, 1.1]);
}

#[test]
fn art_that_is_missing_damaged_or_elsewhere_is_reported_by_name() {
    let terminal = Terminal::new();
    terminal.write("pointer.stl", binary_stl("", &pointer()));
    let name = import(&terminal, "pointer.stl").unwrap();
    let stored = Path::new("home/units/art").join(&name);
    let stored = stored.to_str().unwrap();
    assert!(stood(&terminal, &name).is_ok());
    terminal.write(stored, &terminal.read(stored)[..120]);

    for (name, cause) in [
        (&name[..], "it is damaged"),
        ("gone.mini", "is not in"),
        ("../../../pointer.stl", "is not in"),
    ] {
        let problem = stood(&terminal, name).unwrap_err();
        assert!(
            problem.contains(name) && problem.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn a_flat_mesh_is_refused() {
    let terminal = Terminal::new();
    let floor = block([0.0; 3], [3.0, 2.0, 0.05]);
    terminal.write("floor.stl", binary_stl("", &floor));
    assert!(
        import(&terminal, "floor.stl")
            .unwrap_err()
            .contains("too flat")
    );
}

#[test]
fn a_miniature_is_written_as_its_name_unless_it_has_a_finish() {
    let plain = OwnMiniature::new("knight (2).stl");
    assert_eq!(from_inline_ron("\"knight (2).stl\""), Ok(plain.clone()));
    assert_eq!(plain.to_cell(), "knight (2).stl");
    let finished = OwnMiniature {
        finish: Finish {
            paint: TRICOLOUR,
            turn: -90,
            own_base: Some(true),
        },
        ..plain.clone()
    };
    for own in [plain, finished] {
        assert_eq!(OwnMiniature::from_cell(&own.to_cell()), Ok(own));
    }
    let typed = OwnMiniature::from_cell("(file: \"a.mini\", paint: Steel)").unwrap();
    assert_eq!(typed.finish.paint, Paint::Steel);
    assert!(OwnMiniature::from_cell("(file: \"a.mini\", paint: Tartan)").is_err());
}
