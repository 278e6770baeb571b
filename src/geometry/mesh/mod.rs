//! Triangle meshes: a player's own terrain and miniatures, with their colours.
//!
//! A [`SharedMesh`] never changes, and is known by a hash of its contents. Pieces, undo steps and
//! game states hold handles to one copy, and a file holds it once, in its [`MeshTable`].

mod cut;
mod neighbours;
mod packed;
mod painted;
mod placed;
mod surfaces;
mod table;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use parry3d::shape::{SharedShape, TriMesh};

pub use packed::{MOST_TRIANGLES, Packed};
pub use painted::{Material, Painted, Part, Srgba, Texture, Vertex};
pub use placed::{HalfSpace, PlacedMesh};
pub use table::MeshTable;

use self::neighbours::{Neighbours, neighbours};
use super::{Block, DVec3};

/// A mesh that is flat along an axis counts as this many inches thick.
const THINNEST: f64 = 1.0 / 64.0;

/// A handle to a mesh in inches, with z up and the point that it stands on at the origin.
#[derive(Clone)]
pub struct SharedMesh(Arc<Contents>);

struct Contents {
    id: String,
    /// The RON of its [`Packed`] form.
    text: String,
    painted: Painted,
    blocks: Vec<Block>,
    low: DVec3,
    high: DVec3,
    radius: f64,
    shape: OnceLock<Arc<TriMesh>>,
    neighbours: OnceLock<Vec<Neighbours>>,
    /// For each part, its texture at a small size.
    previews: OnceLock<Vec<Option<Arc<RgbaImage>>>>,
}

impl SharedMesh {
    /// Rounds a mesh as a file will, so that it plays the same before and after it is saved.
    /// `blocks` are what models walk on and round. A miniature has none.
    pub fn new(painted: &Painted, blocks: Vec<Block>) -> Result<Self, String> {
        Self::unpack(Packed::new(painted, blocks)?)
    }

    pub fn unpack(packed: Packed) -> Result<Self, String> {
        let painted = packed.painted()?;
        let text = ron::to_string(&packed).map_err(|error| error.to_string())?;
        let (low, high) = painted.bounds();
        let radii = painted
            .vertices
            .iter()
            .map(|vertex| vertex.position.truncate().length());
        let radius = radii.fold(0.0, f32::max);
        Ok(Self(Arc::new(Contents {
            id: blake3::hash(text.as_bytes()).to_hex()[..32].into(),
            text,
            painted,
            blocks: packed.blocks,
            low: low.as_dvec3(),
            high: high.as_dvec3(),
            radius: radius.into(),
            shape: OnceLock::new(),
            neighbours: OnceLock::new(),
            previews: OnceLock::new(),
        })))
    }

    /// A name that is the same for equal meshes, and is safe in a file's name.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The RON by which a file holds it.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn painted(&self) -> &Painted {
        &self.0.painted
    }

    pub fn blocks(&self) -> &[Block] {
        &self.0.blocks
    }

    /// Its width, depth and height in inches, before any stretching.
    pub fn size(&self) -> DVec3 {
        (self.0.high - self.0.low).max(DVec3::splat(THINNEST))
    }

    /// The lowest and the highest corner of the box round it.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        (self.0.low, self.0.high)
    }

    /// How far it reaches from the upright line through its origin.
    pub fn radius(&self) -> f64 {
        self.0.radius
    }

    /// The parry mesh that sight runs against, as a collider.
    pub fn collider(&self) -> SharedShape {
        SharedShape(self.shape().clone())
    }

    /// A part's texture, small enough to keep for thumbnails and diagrams.
    pub fn preview_texture(&self, part: usize) -> Option<&RgbaImage> {
        let previews = self
            .0
            .previews
            .get_or_init(|| self.painted().preview_textures());
        previews[part].as_deref()
    }

    /// The neighbours of each of the parry mesh's triangles.
    pub(super) fn neighbours(&self) -> &[Neighbours] {
        self.0.neighbours.get_or_init(|| neighbours(self.painted()))
    }

    pub(super) fn shape(&self) -> &Arc<TriMesh> {
        self.0.shape.get_or_init(|| {
            let painted = self.painted();
            let corners = painted.vertices.iter().map(|vertex| vertex.position);
            let shape = TriMesh::new(corners.collect(), painted.triangles().collect());
            Arc::new(shape.expect("unpacking refuses a mesh without triangles"))
        })
    }
}

impl PartialEq for SharedMesh {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for SharedMesh {}

impl Hash for SharedMesh {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for SharedMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "SharedMesh({})", self.id())
    }
}
