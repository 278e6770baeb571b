//! The guess at the unit and the up axis of a format that fixes neither.

use sandtable::geometry::DVec3;
use sandtable::import::{Fit, Mesh, Progress, Up, unit_named};

use super::models::{Triangle, binary_stl, ruin};
use super::plain_box;

fn guess(name: &str, contents: impl AsRef<[u8]>) -> Fit {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    Fit::guess(&[Mesh::read(&folder.path().join(name), &Progress::default()).unwrap()])
}

fn obj(triangles: &[Triangle]) -> String {
    let face = |[a, b, c]: &Triangle| {
        let vertices = [a, b, c].map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
        vertices.concat() + "f -3 -2 -1\n"
    };
    triangles.iter().map(face).collect()
}

fn moved(triangles: &[Triangle], place: impl Fn(DVec3) -> DVec3) -> Vec<Triangle> {
    triangles
        .iter()
        .map(|corners| corners.map(&place))
        .collect()
}

fn with_y_up(triangles: &[Triangle]) -> Vec<Triangle> {
    moved(triangles, |at| DVec3::new(at.x, at.z, -at.y))
}

/// A post on a wide base, like a miniature or a tree. z is up.
fn figure() -> Vec<Triangle> {
    [
        plain_box([-0.5, -0.5, 0.0], [0.5, 0.5, 0.1]),
        plain_box([-0.2, -0.2, 0.1], [0.2, 0.2, 1.5]),
    ]
    .concat()
}

#[test]
fn an_obj_stands_on_its_base_whichever_axis_is_up_and_wherever_its_origin_is() {
    let tower = [
        plain_box([0.0; 3], [3.0, 3.0, 1.0]),
        plain_box([1.0, 1.0, 1.0], [2.0, 2.0, 5.0]),
    ]
    .concat();
    for model in [figure(), tower] {
        for offset in [
            DVec3::ZERO,
            DVec3::new(0.0, 0.0, -0.75),
            DVec3::new(7.0, 9.0, 4.0),
        ] {
            let model = moved(&model, |at| at + offset);
            assert_eq!(guess("a.obj", obj(&model)).up, Up::Z, "{offset}");
            assert_eq!(
                guess("a.obj", obj(&with_y_up(&model))).up,
                Up::Y,
                "{offset}"
            );
        }
    }
}

#[test]
fn a_shape_that_stands_either_way_goes_by_its_format_or_its_exporter() {
    let block = plain_box([0.0; 3], [8.0, 4.0, 2.0]);
    let fit = |unit: &str, up| Fit {
        scale: unit_named(unit).unwrap(),
        up,
    };
    assert_eq!(guess("a.obj", obj(&block)), fit("in", Up::Y));
    assert_eq!(guess("a.stl", binary_stl("", &block)), fit("mm", Up::Z));
    for (comment, expected) in [
        (
            "# Object Export From Tinkercad Server 2015",
            fit("mm", Up::Z),
        ),
        (
            "# Alias OBJ Model File\n# File units = centimeters",
            fit("cm", Up::Y),
        ),
    ] {
        assert_eq!(
            guess("a.obj", format!("{comment}\n\n{}", obj(&block))),
            expected
        );
    }
}

#[test]
fn an_stl_is_z_up_unless_it_clearly_stands_on_y() {
    assert_eq!(guess("a.stl", binary_stl("", &ruin(1, 0.0))).up, Up::Z);
    assert_eq!(
        guess("a.stl", binary_stl("", &with_y_up(&figure()))).up,
        Up::Y
    );
}

#[test]
fn a_small_prop_for_a_printer_is_in_millimetres() {
    let rulebook = moved(&plain_box([-1.5, -5.0, -6.0], [1.5, 5.0, 6.0]), |at| {
        at / 25.4
    });
    assert_eq!(
        guess("book.stl", binary_stl("", &rulebook)),
        Fit {
            scale: 1.0 / 25.4,
            up: Up::Z
        }
    );
}
