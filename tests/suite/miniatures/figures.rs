//! The built-in figures and their bases.

use parry3d::glamx::Vec3;
use sandtable::engine::{Figure, Player};
use sandtable::geometry::mesh::{Painted, SharedMesh};
use sandtable::geometry::{Base, Body, Length, LengthUnit};
use sandtable::miniature::{in_colours, palette, stock};

fn on(base: &str) -> Body {
    Body {
        base: Base::parse(base, LengthUnit::Inches).unwrap(),
        height: Length::inches(2),
    }
}

/// The corners that rest on the table.
fn underside(miniature: &Painted) -> Vec<Vec3> {
    let positions = miniature.vertices.iter().map(|vertex| vertex.position);
    positions.filter(|at| at.z.abs() < 1e-5).collect()
}

#[test]
fn every_figure_stands_on_the_table_and_is_as_tall_as_its_card() {
    for (figure, name) in Figure::MODELS {
        for base in ["1", "3x2in oval", "none"] {
            let mesh = SharedMesh::new(&stock(figure, on(base)), Vec::new()).unwrap();
            let (low, high) = mesh.bounds();
            assert!(low.z.abs() < 0.001, "{name} on {base} begins at {}", low.z);
            assert!((high.z - 2.0).abs() < 0.001, "{name} on {base}");
        }
    }
}

#[test]
fn a_base_has_the_outline_that_the_rules_measure_to_with_its_length_forwards() {
    let oval = underside(&stock(Figure::Trooper, on("3x2in oval")));
    assert!(oval.len() >= 48);
    for at in oval {
        assert!(((at.x / 1.5).hypot(at.y) - 1.0).abs() < 1e-4, "{at}");
    }
    let rectangle = underside(&stock(Figure::Trooper, on("3x2in rectangle")));
    assert!(
        rectangle
            .iter()
            .any(|at| at.distance(Vec3::new(1.5, 1.0, 0.0)) < 1e-4)
    );
    for at in rectangle {
        assert!(
            ((at.x / 1.5).abs().max(at.y.abs()) - 1.0).abs() < 1e-4,
            "{at}"
        );
    }
}

#[test]
fn a_model_with_no_base_stands_on_its_own_feet() {
    let feet = underside(&stock(Figure::Trooper, on("none, 2in round")));
    assert!(!feet.is_empty());
    assert!(feet.iter().all(|at| at.length() < 0.7));
}

#[test]
fn one_mesh_takes_either_sides_colour_and_keeps_its_shape() {
    let saved = SharedMesh::new(&stock(Figure::Leader, Body::STANDARD), Vec::new()).unwrap();
    let has_colour_of = |miniature: &Painted, player| {
        let wanted = palette::side(Some(player));
        miniature.vertices.iter().any(|vertex| {
            let mut channels = vertex.colour.into_iter().zip(wanted);
            channels.all(|(own, wanted)| own.abs_diff(wanted) <= 2)
        })
    };
    for player in Player::BOTH {
        let drawn = in_colours(saved.painted(), Some(player));
        assert!(has_colour_of(&drawn, player) && !has_colour_of(&drawn, player.other()));
        assert_eq!(drawn.bounds(), saved.painted().bounds());
        assert_eq!(drawn.triangle_count(), saved.painted().triangle_count());
    }
}
