//! Wavefront OBJ. Materials are never looked for.

use parry3d::glamx::Vec3;

use super::Progress;
use super::mesh::{Triangle, within_limit};
use crate::content::decode;

/// How many triangles its faces come to, and those of them that have any area.
pub fn read(bytes: &[u8], progress: &Progress) -> Result<(usize, Vec<Triangle>), String> {
    let text = decode(bytes);
    let faces = text.lines().filter_map(|line| line.trim_start().strip_prefix('f'));
    within_limit(faces.map(|corners| corners.split_whitespace().count().saturating_sub(2)).sum())?;

    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
        .map_err(|error| format!("it is damaged or cut off: {error}"))?;
    let (mut count, mut triangles) = (0, Vec::new());
    for mesh in models.into_iter().map(|model| model.mesh) {
        let (positions, _) = mesh.positions.as_chunks::<3>();
        let mut corners =
            mesh.indices.iter().filter_map(|&index| positions.get(index as usize).copied().map(Vec3::from));
        // No arities are given when every face is a triangle.
        let plain = if mesh.face_arities.is_empty() { mesh.indices.len() / 3 } else { 0 };
        for arity in mesh.face_arities.iter().copied().chain(std::iter::repeat_n(3, plain)) {
            progress.go_on()?;
            let face: Vec<Vec3> = corners.by_ref().take(arity as usize).collect();
            count += face.len().saturating_sub(2);
            fill(&face, &mut triangles);
        }
    }
    Ok((count, triangles))
}

/// A fan would spill out of a concave face, so it is cut into ears in its own plane.
fn fill(face: &[Vec3], triangles: &mut Vec<Triangle>) {
    if let Ok(triangle) = face.try_into() {
        return triangles.push(triangle);
    }
    let normal: Vec3 = face.windows(2).map(|pair| (pair[0] - face[0]).cross(pair[1] - face[0])).sum();
    let Some((across, along)) = normal.try_normalize().map(|normal| normal.any_orthonormal_pair()) else { return };
    let mut ears: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(
        face.iter().map(|at| [across, along].map(|axis| f64::from(axis.dot(*at)))),
        &[],
        &mut ears,
    );
    triangles.extend(ears.as_chunks::<3>().0.iter().map(|ear| ear.map(|corner| face[corner])));
}
