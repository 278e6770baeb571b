//! A table and the terrain on it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::mesh::PlacedMesh;
use super::movement::{Ground, footing};
use super::outline::Edge;
use super::overland::{Going, Overland};
use super::solid::{Solid, Solids};
use super::{Body, CONTACT, DVec2, DVec3, Footprint, Model, Outline, Point, clip};

/// The table's size, and every piece on it as solids.
#[derive(Debug)]
pub struct Terrain {
    size: DVec2,
    names: Vec<String>,
    pub(super) solids: Solids,
    /// The pieces that are meshes, in order. Their solids are only for moving over.
    meshes: Vec<PlacedMesh>,
    /// The solids of the other pieces, if there are meshes.
    opaque: OnceLock<Solids>,
    grounds: Mutex<BTreeMap<Body, Arc<Ground>>>,
    footprints: OnceLock<Arc<[Footprint]>>,
    /// The overlands that were built lately, from the oldest to the newest.
    overlands: Mutex<Vec<Arc<Overland>>>,
    /// The terrain that was last made by leaving some pieces out, and those pieces.
    thinned: Mutex<Option<(Vec<usize>, Arc<Terrain>)>>,
}

impl Terrain {
    /// `size` is in inches. Each solid's `piece` is an index into `names`.
    pub fn new(size: DVec2, names: Vec<String>, solids: Vec<Solid>) -> Self {
        Self {
            size,
            names,
            solids: Solids::new(solids),
            meshes: Vec::new(),
            opaque: OnceLock::new(),
            grounds: Mutex::default(),
            footprints: OnceLock::new(),
            overlands: Mutex::default(),
            thinned: Mutex::default(),
        }
    }

    /// This terrain with some of its pieces as meshes, which must come in the pieces' order.
    pub fn with_meshes(self, meshes: Vec<PlacedMesh>) -> Self {
        Self { meshes, ..self }
    }

    /// This terrain with some pieces left out, for sight and for standing on. The others keep their
    /// indices and names.
    pub fn without(&self, pieces: &[usize]) -> Arc<Self> {
        let mut thinned = self.thinned.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((left_out, terrain)) = &*thinned
            && left_out == pieces
        {
            return terrain.clone();
        }
        let solids = self.solids().iter();
        let solids = solids.filter(|solid| !pieces.contains(&solid.piece));
        let meshes = self.meshes.iter();
        let meshes = meshes.filter(|mesh| !pieces.contains(&mesh.piece));
        let terrain = Self::new(self.size, self.names.clone(), solids.cloned().collect());
        let terrain = Arc::new(terrain.with_meshes(meshes.cloned().collect()));
        *thinned = Some((pieces.into(), terrain.clone()));
        terrain
    }

    pub fn meshes(&self) -> &[PlacedMesh] {
        &self.meshes
    }

    /// The triangles of a piece, if it is a mesh.
    pub fn mesh(&self, piece: usize) -> Option<&PlacedMesh> {
        let found = self.meshes.binary_search_by_key(&piece, |mesh| mesh.piece);
        found.ok().map(|index| &self.meshes[index])
    }

    /// The solids that block sight.
    pub(super) fn opaque(&self) -> &Solids {
        if self.meshes.is_empty() {
            return &self.solids;
        }
        self.opaque.get_or_init(|| {
            let solids = self.solids().iter();
            let plain = solids.filter(|solid| self.mesh(solid.piece).is_none());
            Solids::new(plain.cloned().collect())
        })
    }

    /// The height of a model's feet: that of the highest ground under its base. On a mesh that is
    /// its real surface, which may be a little over or under the blocks that the model moves on.
    pub fn footing(&self, model: Model) -> f64 {
        /// How far over and under the blocks the surface is looked for, in inches.
        const ABOVE: f64 = 0.15;
        const BELOW: f64 = 0.4;
        let on_blocks = footing(&self.solids, model.at.vec(), model.body);
        let centre = model.at.plan();
        let radius = model.body.radius();
        let meshes = self.meshes.iter();
        let mut near = meshes
            .filter(|mesh| mesh.is_near(centre, centre, radius))
            .peekable();
        if near.peek().is_none() || !self.is_on_mesh(model, on_blocks) {
            return on_blocks;
        }

        let heights = on_blocks - BELOW..=on_blocks + ABOVE;
        let on_meshes = near.filter_map(|mesh| mesh.highest_floor(model.rim(), heights.clone()));
        let plain = self.opaque().near(centre, radius);
        let on_solids = plain.filter_map(|solid| solid.highest_within(centre, radius - CONTACT));
        let grounds = on_solids
            .chain([0.0])
            .filter(|&z| z <= on_blocks)
            .chain(on_meshes);
        let highest = grounds.filter(|z| heights.contains(z)).reduce(f64::max);
        highest.unwrap_or(on_blocks)
    }

    /// Whether it is the blocks of a mesh that hold a model's feet at a height.
    fn is_on_mesh(&self, model: Model, feet: f64) -> bool {
        /// A height that is typed for a place on the real surface may miss the blocks by this much.
        const ROUGHLY: f64 = 0.02;
        let centre = model.at.plan();
        let radius = model.body.radius() - CONTACT;
        self.solids.near(centre, radius).any(|solid| {
            self.mesh(solid.piece).is_some()
                && solid
                    .highest_within(centre, radius)
                    .is_some_and(|top| (top - feet).abs() <= ROUGHLY)
        })
    }

    /// Across and along, in inches.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    pub fn solids(&self) -> &[Solid] {
        self.solids.all()
    }

    /// The solids that an outline shares some of the plan with, or all but touches, and the part
    /// shared.
    pub fn under<'a>(
        &'a self,
        outline: &'a Outline,
        slack: f64,
    ) -> impl Iterator<Item = (&'a Solid, Vec<DVec2>)> {
        let radius = outline
            .corners()
            .map(|corner| corner.distance(outline.centre()))
            .fold(0.0, f64::max);
        self.solids
            .near(outline.centre(), radius + slack)
            .filter_map(move |solid| {
                let within =
                    |shared: Vec<DVec2>, edge: &Edge| clip(&shared, |at| slack - edge.outside(at));
                let shared = outline
                    .edges()
                    .iter()
                    .fold(solid.outline.corners().collect(), within);
                (!shared.is_empty()).then_some((solid, shared))
            })
    }

    pub fn name(&self, piece: usize) -> &str {
        self.names.get(piece).map_or("terrain", String::as_str)
    }

    /// The terrain as a model of this size meets it. Built once for each size, then shared.
    pub fn ground(&self, body: Body) -> Arc<Ground> {
        let mut grounds = self.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        let build = || Arc::new(Ground::new(self.size, &self.solids, body));
        grounds.entry(body).or_insert_with(build).clone()
    }

    /// The footprint of each piece, in order.
    pub fn footprints(&self) -> &Arc<[Footprint]> {
        self.footprints.get_or_init(|| {
            self.solids()
                .chunk_by(|a, b| a.piece == b.piece)
                .map(Footprint::of)
                .collect()
        })
    }

    /// The piece that a click at a place means: the smallest that is there, or else one that is all
    /// but there.
    pub fn piece_at(&self, at: DVec2) -> Option<usize> {
        const NEAR: f64 = 0.4;
        let near = self
            .footprints()
            .iter()
            .enumerate()
            .filter(|(_, footprint)| footprint.touches(at, 0.0, NEAR));
        let rank = |footprint: &Footprint| {
            let area = (footprint.high - footprint.low).element_product();
            area + 1e3 * footprint.closest(at).distance(at)
        };
        near.min_by(|(_, a), (_, b)| rank(a).total_cmp(&rank(b)))
            .map(|(piece, _)| piece)
    }

    /// The point on top of whatever is at a place.
    pub fn surface(&self, at: DVec2) -> Point {
        let under = self
            .solids
            .near(at, 0.0)
            .filter(|solid| solid.outline.contains(at, 0.0));
        let height = under
            .map(|solid| solid.top.at(at).min(solid.peak))
            .fold(0.0, f64::max);
        Point::near(at.extend(height))
    }

    /// Whether there is a roof, a bridge or any other terrain above a point.
    pub fn is_overhead(&self, at: Point) -> bool {
        let mut near = self.solids.near(at.plan(), 0.0);
        near.any(|solid| {
            solid.outline.contains(at.plan(), 0.0) && solid.bottom > at.z.as_inches() + CONTACT
        })
    }

    /// A point that lies just under a surface, moved up onto it, for drawing. A level ring round a
    /// model on a slope would otherwise run into the ground on its upper side.
    pub fn out_of_slopes(&self, point: DVec3) -> DVec3 {
        /// A point that is deeper than this is inside a wall or under a floor. In inches.
        const DEEPEST: f64 = 0.45;
        let at = point.truncate();
        let near = self.solids.near(at, 0.0);
        let tops = near
            .filter(|solid| solid.bottom <= point.z && solid.outline.contains(at, 0.0))
            .map(|solid| solid.top.at(at).min(solid.peak));
        let height = tops.fold(point.z, f64::max);
        if height - point.z <= DEEPEST {
            point.with_z(height)
        } else {
            point
        }
    }

    /// A way's corners on the surfaces, with a point at each rise or fall, for drawing.
    pub fn drape(&self, corners: &[DVec2]) -> Vec<Point> {
        const STEP: f64 = 0.2;
        let mut points: Vec<Point> = corners.iter().take(1).map(|&at| self.surface(at)).collect();
        for leg in corners.windows(2) {
            let steps = (leg[0].distance(leg[1]) / STEP).ceil().max(1.0);
            let samples: Vec<Point> = (0..=steps as u32)
                .map(|step| self.surface(leg[0].lerp(leg[1], f64::from(step) / steps)))
                .collect();
            for three in samples.windows(3) {
                let bend = three[0].vec().z + three[2].vec().z - 2.0 * three[1].vec().z;
                if bend.abs() > 0.03 {
                    points.push(three[1]);
                }
            }
            points.extend(samples.last().copied());
        }
        points
    }

    /// The terrain for a base of this size, where `goings` says what each piece does to a move.
    /// Built once, then shared.
    pub fn overland(&self, body: Body, goings: Vec<Going>) -> Arc<Overland> {
        const MOST_KEPT: usize = 48;
        let mut kept = self
            .overlands
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept
            .iter()
            .find(|known| known.radius == body.radius() && known.goings == goings)
        {
            return known.clone();
        }
        let land = Arc::new(Overland::new(
            self.size,
            body.radius(),
            self.footprints().clone(),
            self.solids(),
            goings,
        ));
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(land.clone());
        land
    }
}
