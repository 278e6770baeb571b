//! Reduces a mesh to as few triangles as stay within a distance of it.
//!
//! meshoptimizer [`collapse`]s edges by an estimate of the error, which is an average and so can
//! miss a whole railing. The result is therefore [`measure`]d against the original. Wherever it
//! strays, the original's vertices are pinned and it is done again.

mod collapse;
mod measure;

use collapse::{Collapser, Seams};
use measure::Measurer;

use super::soup::{Soup, compacted};
use super::{Progress, texture};
use crate::geometry::mesh::{Painted, Part};

/// The estimate that each round collapses up to, as a share of the error that is allowed.
const ESTIMATES: [f32; 6] = [0.3, 0.25, 0.18, 0.1, 0.04, 0.01];

/// What a reduced mesh must keep within.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How far it may be from the original, in the mesh's own unit. This gives way to `triangles`.
    pub error: f64,
    pub triangles: usize,
    /// The bytes of all its textures together.
    pub texture_bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Reduced {
    pub painted: Painted,
    /// The greatest distance that was measured from either mesh to the other.
    pub error: f64,
}

/// Reduces a mesh's triangles and its textures. Colours and the seams of textures stay in place.
pub fn reduce(painted: &Painted, budget: Budget, progress: &Progress) -> Result<Reduced, String> {
    let original = welded(painted)?;
    if original.parts.is_empty() {
        return Err("it holds no triangles with any size".into());
    }
    let mut collapser = Collapser::new(&original);
    progress.reach(0.1)?;
    let positions = collapser.positions().to_vec();
    let triangles = collapser.triangles().to_vec();
    let measurer = Measurer::new(&positions, &triangles);
    let allowed = budget.error as f32;

    let mut best: Option<(Vec<[u32; 3]>, f32)> = None;
    for (round, estimate) in ESTIMATES.into_iter().enumerate() {
        // Most meshes need a round or two, so each takes half of the bar that is left.
        let left = 0.8 * 0.5_f64.powi(round as i32);
        progress.reach(0.95 - left)?;
        let mut kept = collapser.within_error(estimate * allowed, progress)?;
        let is_over_budget = kept.len() > budget.triangles;
        if is_over_budget {
            kept = down_to(&collapser, kept, budget.triangles, progress)?;
        }
        progress.reach(0.95 - 0.75 * left)?;
        let gap = measurer.gap(&kept, allowed, progress)?;
        let is_better = best.as_ref().is_none_or(|(_, error)| gap.widest < *error);
        if is_better && !kept.is_empty() {
            best = Some((kept, gap.widest));
        }
        // Pins take triangles from everywhere else, so against the budget only a few can help.
        let cannot_help = is_over_budget && (round > 0 || gap.strays.len() > budget.triangles / 20);
        if gap.widest <= allowed || cannot_help {
            break;
        }
        collapser.pin(&gap.strays);
    }
    let (kept, error) = best.ok_or("it cannot be reduced to so few triangles")?;

    let mut painted = in_parts(&original, &kept);
    texture::shrink_all(&mut painted, budget.texture_bytes, progress)?;
    progress.reach(1.0)?;
    Ok(Reduced {
        painted,
        error: error.into(),
    })
}

/// Collapses as far as it takes to keep to a number of triangles, giving up seams only if it must.
fn down_to(
    collapser: &Collapser,
    mut triangles: Vec<[u32; 3]>,
    most: usize,
    progress: &Progress,
) -> Result<Vec<[u32; 3]>, String> {
    for seams in [Seams::OfTextures, Seams::None] {
        triangles = collapser.down_to(&triangles, most, seams, progress)?;
        if triangles.len() <= most {
            return Ok(triangles);
        }
    }
    Ok(collapser.clustered(&triangles, most))
}

/// The mesh with its equal vertices joined, and without triangles that have two corners in one
/// place.
fn welded(painted: &Painted) -> Result<Painted, String> {
    let mut soup = Soup::default();
    for part in &painted.parts {
        let batch = soup.batch(&part.material);
        for triangle in &part.triangles {
            let corners = triangle.map(|index| painted.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| corner.position);
            if a != b && b != c && c != a {
                soup.add(batch, corners)?;
            }
        }
    }
    Ok(soup.welded())
}

/// A mesh of some triangles between the original's vertices. Each vertex belongs to one part.
fn in_parts(original: &Painted, triangles: &[[u32; 3]]) -> Painted {
    let owners = collapse::owners(original);
    let emptied = |part: &Part| Part {
        material: part.material.clone(),
        triangles: Vec::new(),
    };
    let mut parts: Vec<Part> = original.parts.iter().map(emptied).collect();
    for &triangle in triangles {
        parts[owners[triangle[0] as usize]].triangles.push(triangle);
    }
    compacted(&original.vertices, parts)
}
