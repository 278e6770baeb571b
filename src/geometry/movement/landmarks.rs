//! The places about a solid that a search should try, since its grid may miss them.

use std::f64::consts::PI;

use super::STEP;
use super::graph::CELL;
use crate::geometry::outline::Edge;
use crate::geometry::{Body, DVec2, Outline, Solid};

/// A piece with more sloping parts than this is a rough surface.
const MOST_SLOPES: usize = 16;

/// Loops of places in plan. Each place is worth a leg to the next, however far that is.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    /// Hugs the solid's corners, so a gap that a base only just fits is found.
    pub ring: Vec<DVec2>,
    /// Lies along the solid's top, if that is narrow.
    pub spine: Vec<DVec2>,
    /// For a base that is not round, the ends of a run along each side. They are far enough out
    /// for it to line up there before it enters a gap.
    pub runs: Vec<[DVec2; 2]>,
}

impl Landmarks {
    pub fn new(solid: &Solid, body: Body) -> Self {
        let radius = body.inner_radius();
        let run = |edge: &Edge| {
            let beyond = edge.normal.perp() * body.radius();
            [edge.from - beyond, edge.to + beyond].map(|end| end + edge.normal * radius)
        };
        let edges = solid.outline.edges().iter();
        Self {
            ring: ring(&solid.outline, radius),
            spine: spine(&solid.outline, radius),
            runs: edges.filter(|_| !body.is_round()).map(run).collect(),
        }
    }
}

/// Whether each solid deserves landmarks. A low one is ground, and the facets of a rough surface
/// are very many and have no corners worth hugging.
pub fn notable(solids: &[Solid]) -> Vec<bool> {
    let is_sloped = |solid: &Solid| solid.top.slope != DVec2::ZERO;
    let mut notable = Vec::with_capacity(solids.len());
    for piece in solids.chunk_by(|a, b| a.piece == b.piece) {
        let is_rough = piece.iter().filter(|solid| is_sloped(solid)).count() > MOST_SLOPES;
        for solid in piece {
            let is_facet = is_rough && (is_sloped(solid) || solid.outline.edges().len() > 4);
            notable.push(solid.peak > STEP && !is_facet);
        }
    }
    notable
}

/// The corners of a tight polygon on which a base of this radius circles an outline.
fn ring(outline: &Outline, radius: f64) -> Vec<DVec2> {
    const FINEST: f64 = PI / 10.0;
    const COARSEST: f64 = PI / 4.0 + 1e-6;
    let turn = |a: DVec2, b: DVec2| a.perp_dot(b).atan2(a.dot(b)).rem_euclid(2.0 * PI);
    let mut normals: Vec<DVec2> = outline.edges().iter().map(|edge| edge.normal).collect();
    normals.dedup_by(|next, kept| next.dot(*kept) > FINEST.cos());

    let mut bearings = Vec::new();
    for (&from, &to) in normals.iter().zip(normals.iter().cycle().skip(1)) {
        let parts = (turn(from, to) / COARSEST).ceil();
        bearings.extend(
            (0..parts as usize)
                .map(|i| DVec2::from_angle(turn(from, to) * i as f64 / parts).rotate(from)),
        );
    }
    let offset = |bearing: DVec2| {
        outline
            .corners()
            .map(|corner| corner.dot(bearing))
            .fold(f64::MIN, f64::max)
            + radius
    };
    (bearings.iter().zip(bearings.iter().cycle().skip(1)))
        .filter(|(a, b)| a.perp_dot(**b) > 1e-3)
        .map(|(&a, &b)| (a.perp() * offset(b) - b.perp() * offset(a)) / a.perp_dot(b))
        .collect()
}

/// Places along the middle of a top that the grid might miss, or that a base only just fits on.
fn spine(outline: &Outline, radius: f64) -> Vec<DVec2> {
    let centre = outline.centre();
    if outline.contains(centre, -(radius + CELL)) {
        return Vec::new();
    }
    let middles = outline
        .edges()
        .iter()
        .map(|edge| (edge.from + edge.to) / 2.0 - centre);
    let longest = middles
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        .unwrap_or_default();
    let each_way = (longest.length() / (2.0 * CELL)).floor().min(100.0) as i32;
    let step = longest / (f64::from(each_way) + 0.5);
    (-each_way..=each_way)
        .map(|i| centre + step * f64::from(i))
        .collect()
}
