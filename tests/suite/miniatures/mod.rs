//! Miniatures: the built-in figures, a player's own meshes, standees, and sight of any of them.

mod armies;
mod battles;
mod figures;
mod own;
mod standees;

use parry3d::glamx::Vec3;
use sandtable::geometry::DVec3;
use sandtable::geometry::mesh::Painted;

use crate::import::models::{Triangle, rough_box};
use crate::terminal::Terminal;

fn block(low: [f64; 3], high: [f64; 3]) -> Vec<Triangle> {
    let middle = (DVec3::from(low) + DVec3::from(high)) / 2.0;
    let outwards = |[a, b, c]: Triangle| {
        let is_outwards = (b - a).cross(c - a).dot(a - middle) > 0.0;
        if is_outwards { [a, b, c] } else { [c, b, a] }
    };
    rough_box(low, high, 1, 0.0)
        .into_iter()
        .map(outwards)
        .collect()
}

/// A post 1 tall and 0.2 square on the origin, with an arm that points 0.9 towards -y, its front.
/// From the side, the post has an area of 0.2 and the arm one of 0.16.
pub fn pointer() -> Vec<Triangle> {
    let post = block([-0.1, -0.1, 0.0], [0.1, 0.1, 1.0]);
    let arm = block([-0.1, -0.9, 0.6], [0.1, -0.1, 0.8]);
    [post, arm].concat()
}

/// Writes [`pointer`] as `red.obj`, with a material.
pub fn write_red_pointer(terminal: &Terminal) {
    let mut obj = "mtllib red.mtl\nusemtl red\n".to_owned();
    for corners in pointer() {
        for at in corners {
            obj += &format!("v {} {} {}\n", at.x, at.z, -at.y);
        }
        obj += "f -3 -2 -1\n";
    }
    terminal.write("red.obj", obj);
    terminal.write("red.mtl", "newmtl red\nKd 1 0 0\n");
}

fn painted(triangles: &[Triangle]) -> Painted {
    let corners = triangles.iter();
    Painted::bare(corners.map(|corners| corners.map(|corner| corner.as_vec3())))
}

#[track_caller]
fn assert_close(got: Vec3, want: [f32; 3]) {
    assert!(got.distance(want.into()) < 0.002, "{got} is not {want:?}");
}
