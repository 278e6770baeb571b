//! Makes the meshes, materials and collider of each kind of model, and keeps them for the next.

use std::collections::{BTreeSet, HashMap};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::paint::Paint;
use crate::app::figures::painted::{self, Smoothing, Textures};
use crate::app::figures::{Appearance, UPRIGHT, to_world};
use crate::app::notices::Notice;
use crate::app::user::UserFolder;
use crate::engine::Tone;
use crate::geometry::mesh::Material;
use crate::geometry::{DVec2, Facing};
use crate::miniature::Detail;

/// How many kits are kept for models that come back. Models on the table keep their own.
const MOST_KEPT: usize = 64;

/// The strength of a miniature's highlights.
const VARNISH: f32 = 0.09;

/// A limb has as few as six sides, and still looks round.
const SMOOTHING: Smoothing = Smoothing {
    crease: 68.0,
    across_seams: false,
};

/// All that the entities of one model are made of.
#[derive(Clone)]
pub struct Kit {
    pub parts: Vec<KitPart>,
    pub collider: Collider,
}

#[derive(Clone)]
pub struct KitPart {
    pub mesh: Handle<Mesh>,
    pub paints: Paints,
}

#[derive(Clone)]
pub struct Paints {
    pub solid: Handle<Paint>,
    pub ghostly: Handle<Paint>,
}

#[derive(Default)]
struct Shelves {
    kits: HashMap<Appearance, Kit>,
    /// The paints of every part whose colours are all in its vertices.
    plain: Option<Paints>,
    textures: Textures,
    /// What the player has been told is wrong with their art.
    reported: BTreeSet<String>,
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    shelves: Local<'s, Shelves>,
    home: Res<'w, UserFolder>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<Paint>>,
    images: ResMut<'w, Assets<Image>>,
    notices: MessageWriter<'w, Notice>,
}

impl Workshop<'_, '_> {
    pub fn kit(&mut self, appearance: &Appearance) -> Kit {
        if let Some(kit) = self.shelves.kits.get(appearance) {
            return kit.clone();
        }
        let (triangles, problem) = appearance.on_the_table(Detail::Coarse, &self.home);
        if let Some(problem) = problem {
            self.report(format!("A figure stands in for a miniature. {problem}"));
        }

        let meshes = if appearance.is_stock() {
            vec![painted::figure(&triangles)]
        } else {
            painted::meshes(&triangles, SMOOTHING)
        };
        let parts = triangles
            .parts
            .iter()
            .zip(meshes)
            .map(|(part, mesh)| KitPart {
                mesh: self.meshes.add(mesh),
                paints: self.paints(&part.material),
            });
        let kit = Kit {
            parts: parts.collect(),
            collider: collider(appearance),
        };
        if self.shelves.kits.len() >= MOST_KEPT {
            self.shelves.kits.clear();
        }
        self.shelves.kits.insert(appearance.clone(), kit.clone());
        kit
    }

    fn paints(&mut self, material: &Material) -> Paints {
        let is_plain = *material == Material::default();
        if is_plain && let Some(paints) = &self.shelves.plain {
            return paints.clone();
        }
        let mut solid = Paint::figure(material);
        solid.gloss = VARNISH;
        if let Some(texture) = &material.texture {
            match self.shelves.textures.image(texture, &mut self.images) {
                Ok(image) => solid.texture = Some(image),
                Err(cause) => {
                    self.report(format!("A miniature is drawn without a texture: {cause}"))
                }
            }
        }
        let mut ghostly = solid.clone();
        ghostly.tint.alpha = 0.7;
        ghostly.alpha_mode = AlphaMode::Blend;
        let paints = Paints {
            solid: self.materials.add(solid),
            ghostly: self.materials.add(ghostly),
        };
        if is_plain {
            self.shelves.plain = Some(paints.clone());
        }
        paints
    }

    fn report(&mut self, words: String) {
        if self.shelves.reported.insert(words.clone()) {
            self.notices.write(Notice::lasting(Tone::Caution, words));
        }
    }
}

/// The mouse points at what sight is judged against: the miniature itself, or else its silhouette.
fn collider(appearance: &Appearance) -> Collider {
    let own_body = appearance.mesh.as_ref().and_then(|mesh| {
        let vertices = mesh.painted().vertices.iter();
        let corners = vertices.map(|vertex| UPRIGHT * vertex.position).collect();
        Collider::trimesh(corners, mesh.painted().triangles().collect()).ok()
    });
    let body = appearance.body;
    let height = body.height.as_inches();
    let prism = || {
        let outline = body.rim(DVec2::ZERO, Facing::default()).corners();
        let upright = |corner: &DVec2| [0.0, height].map(|z| to_world(corner.extend(z)));
        let corners: Vec<Vec3> = outline.iter().flat_map(upright).collect();
        Collider::convex_hull(&corners)
    };
    let cylinder = || {
        let half = height as f32 / 2.0;
        let shape = Collider::cylinder(half, body.radius() as f32);
        Collider::compound(vec![(Vec3::Y * half, Quat::IDENTITY, shape)])
    };
    own_body
        .or_else(|| (!body.is_round()).then(prism).flatten())
        .unwrap_or_else(cylinder)
}
