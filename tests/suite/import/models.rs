//! Meshes to import, made of boxes and sheets, and written as files.

use sandtable::geometry::{DVec2, DVec3};

pub type Triangle = [DVec3; 3];

/// A surface over the unit square, cut into so many strips each way.
pub fn sheet(strips: usize, place: impl Fn(DVec2) -> DVec3) -> Vec<Triangle> {
    let at = |x: usize, y: usize| place(DVec2::new(x as f64, y as f64) / strips as f64);
    let squares = (0..strips).flat_map(|y| (0..strips).map(move |x| (x, y)));
    squares
        .flat_map(|(x, y)| {
            [
                [at(x, y), at(x + 1, y), at(x + 1, y + 1)],
                [at(x, y), at(x + 1, y + 1), at(x, y + 1)],
            ]
        })
        .collect()
}

/// Each face is pitted to a depth, as a sculpted print's is. The faces then no longer quite meet.
pub fn rough_box(low: [f64; 3], high: [f64; 3], strips: usize, depth: f64) -> Vec<Triangle> {
    let low = DVec3::from(low);
    let size = DVec3::from(high) - low;
    let face = |axis: usize, far: f64| {
        let [out, across, along] = [0, 1, 2].map(|step| DVec3::AXES[(axis + step) % 3]);
        sheet(strips, move |share| {
            let at = low + size * (out * far + across * share.x + along * share.y);
            at + out * (1.0 - 2.0 * far) * depth * (at * 23.0).map(f64::sin).element_sum().abs()
                / 3.0
        })
    };
    (0..3)
        .flat_map(|axis| [face(axis, 0.0), face(axis, 1.0)])
        .flatten()
        .collect()
}

/// In inches, 6 by 4 by 4, of 108 triangles for each square of `strips`. Its front wall, at y = 0,
/// has a door from x = 0.75 to 2 and a window from 3.5 to 5. Its upper floor, at z = 2.25, is open
/// at the back.
pub fn ruin(strips: usize, roughness: f64) -> Vec<Triangle> {
    let front = [
        ([0.0, 0.75], [0.0, 4.0]),
        ([0.75, 2.0], [1.6, 4.0]),
        ([2.0, 3.5], [0.0, 4.0]),
        ([3.5, 5.0], [0.0, 0.6]),
        ([3.5, 5.0], [1.6, 4.0]),
        ([5.0, 6.0], [0.0, 4.0]),
    ];
    let front = front.map(|(x, z)| ([x[0], 0.0, z[0]], [x[1], 0.3, z[1]]));
    let rest = [
        ([0.0, 0.3, 0.0], [0.3, 4.0, 4.0]),
        ([5.7, 0.3, 0.0], [6.0, 4.0, 2.25]),
        ([0.3, 0.3, 2.0], [5.7, 4.0, 2.25]),
    ];
    front
        .into_iter()
        .chain(rest)
        .flat_map(|(low, high)| rough_box(low, high, strips, roughness))
        .collect()
}

/// In millimetres, as for a printer.
pub fn binary_stl(header: &str, inches: &[Triangle]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend((inches.len() as u32).to_le_bytes());
    for corners in inches {
        let numbers = [DVec3::ZERO]
            .iter()
            .chain(corners)
            .flat_map(|at| (at * 25.4).as_vec3().to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    bytes
}
