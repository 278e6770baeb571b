//! Terrain pieces that are drawn as their own triangles. Copies share their meshes and textures,
//! which are freed with the last of them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use parry3d::shape::SharedShape;

use super::drybrush::{FLAT, primed};
use super::fading::Finishes;
use super::paint::Paint;
use crate::app::figures::painted::{self, Smoothing, Textures};
use crate::app::figures::{UPRIGHT, to_world};
use crate::app::notices::Notice;
use crate::content::Look;
use crate::geometry::mesh::{Material, Painted, PlacedMesh};
use crate::render::{Coat, patterns};

const SMOOTHING: Smoothing = Smoothing {
    crease: 35.0,
    across_seams: true,
};

#[derive(Component)]
pub struct ImportedPiece {
    pub placed: PlacedMesh,
    pub coat: Coat,
    pub look: Look,
    /// The height on the table above which it is cut away.
    pub cut: Option<f64>,
}

/// What is left of a mesh under the floor cut.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Remainder {
    mesh: String,
    /// The height of the cut in the mesh's own axes, in thousandths of an inch, if it is touched.
    cut: Option<i32>,
}

impl Remainder {
    pub fn of(placed: &PlacedMesh, cut: Option<f64>) -> Self {
        let own_height = |cut: f64| (cut - placed.at().z) / placed.scale.z;
        let cut = cut.filter(|&cut| cut < placed.high.z);
        Self {
            mesh: placed.mesh.id().into(),
            cut: cut.map(|cut| (own_height(cut) * 1000.0) as i32),
        }
    }

    pub fn cut_from<'a>(&self, whole: &'a Painted) -> Cow<'a, Painted> {
        match self.cut {
            Some(cut) => Cow::Owned(whole.below(cut as f32 / 1000.0)),
            None => Cow::Borrowed(whole),
        }
    }
}

/// From a mesh's own axes, in which z is up, to Bevy's.
pub fn transform_of(placed: &PlacedMesh) -> Transform {
    Transform {
        translation: to_world(placed.at()),
        rotation: UPRIGHT * Quat::from_rotation_z(placed.turn as f32),
        scale: placed.scale.as_vec3(),
    }
}

/// All that a [`Picture`] depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Form {
    remainder: Remainder,
    /// A mirror image has meshes of its own, since Bevy would light it from the inside.
    is_mirrored: bool,
    has_own_colours: bool,
}

/// What the copies of a mesh share.
struct Picture {
    parts: Vec<PicturePart>,
    collider: Option<SharedShape>,
}

struct PicturePart {
    mesh: Handle<Mesh>,
    /// `None` if it takes each copy's coat.
    finishes: Option<Finishes>,
}

/// Keeps a picture from being freed.
#[derive(Component)]
struct Shows {
    _picture: Arc<Picture>,
}

#[derive(Default)]
pub struct Shared {
    pictures: HashMap<Form, Arc<Picture>>,
    textures: Textures,
    patterns: BTreeMap<Look, Handle<Image>>,
}

#[derive(SystemParam)]
pub struct Paints<'w> {
    materials: ResMut<'w, Assets<Paint>>,
    images: ResMut<'w, Assets<Image>>,
}

pub fn build(
    mut commands: Commands,
    pieces: Query<(Entity, &ImportedPiece), Added<ImportedPiece>>,
    mut shared: Local<Shared>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: Paints,
    mut notices: MessageWriter<Notice>,
) {
    for (entity, piece) in &pieces {
        let form = Form {
            remainder: Remainder::of(&piece.placed, piece.cut),
            is_mirrored: piece.placed.scale.x < 0.0,
            has_own_colours: piece.coat == Coat::Own,
        };
        if !shared.pictures.contains_key(&form) {
            let picture = shared.draw(&form, &piece.placed, &mut meshes, &mut paints, &mut notices);
            shared.pictures.insert(form.clone(), Arc::new(picture));
        }
        let picture = shared.pictures[&form].clone();

        // The collider is in the mesh's own axes. The parts are upright already, and mirrored.
        let unmirror = vec3(piece.placed.scale.x.signum() as f32, 1.0, 1.0);
        let undo = Transform::from_rotation(UPRIGHT.inverse()).with_scale(unmirror);
        let mut entity = commands.entity(entity);
        for part in &picture.parts {
            let own = part.finishes.clone();
            let finishes = own.unwrap_or_else(|| shared.coat(piece, &mut paints));
            entity.with_child((finishes.on(part.mesh.clone()), undo));
        }
        if let Some(shape) = &picture.collider {
            entity.insert(Collider::from(shape.clone()));
        }
        entity.insert((transform_of(&piece.placed), Shows { _picture: picture }));
    }
    shared
        .pictures
        .retain(|_, picture| Arc::strong_count(picture) > 1);
}

impl Shared {
    fn draw(
        &mut self,
        form: &Form,
        placed: &PlacedMesh,
        meshes: &mut Assets<Mesh>,
        paints: &mut Paints,
        notices: &mut MessageWriter<Notice>,
    ) -> Picture {
        let mut whole = if form.has_own_colours {
            placed.mesh.painted().clone()
        } else {
            primed(placed.mesh.painted())
        };
        if form.is_mirrored {
            for vertex in &mut whole.vertices {
                vertex.position.x = -vertex.position.x;
            }
        }
        let shown = form.remainder.cut_from(&whole);

        let mut parts = Vec::new();
        for (part, mesh) in shown.parts.iter().zip(painted::meshes(&shown, SMOOTHING)) {
            if part.triangles.is_empty() {
                continue;
            }
            let mut material = Paint::figure(&part.material);
            if let Some(texture) = &part.material.texture {
                match self.textures.image(texture, &mut paints.images) {
                    Ok(image) => material.texture = Some(image),
                    Err(cause) => {
                        let words = format!(
                            "Imported terrain is drawn without one of its textures: {cause}."
                        );
                        notices.write(Notice::failure(words));
                    }
                }
            }
            parts.push(PicturePart {
                mesh: meshes.add(mesh),
                finishes: form
                    .has_own_colours
                    .then(|| Finishes::new(material, &mut paints.materials)),
            });
        }
        Picture {
            parts,
            collider: collider(&form.remainder, placed),
        }
    }

    /// A piece in its look's own colour has the look's pattern too, and any other paint is plain.
    fn coat(&mut self, piece: &ImportedPiece, paints: &mut Paints) -> Finishes {
        let mut material = Paint::figure(&Material::default());
        let colour = match piece.coat {
            Coat::Plain([red, green, blue, _]) if [red, green, blue] != piece.look.colour() => {
                Color::srgb_u8(red, green, blue)
            }
            _ => {
                let tile = patterns::tile_of(piece.look);
                let image = || paints.images.add(painted::repeating_image(tile.clone()));
                let pattern = self.patterns.entry(piece.look).or_insert_with(image);
                material.texture = Some(pattern.clone());
                let [red, green, blue] = piece.look.colour();
                Color::srgb_u8(red, green, blue)
            }
        };
        material.tint = (colour.to_linear() / FLAT).with_alpha(1.0);
        Finishes::new(material, &mut paints.materials)
    }
}

/// The very mesh that sight runs against, unless some of it is cut away.
fn collider(remainder: &Remainder, placed: &PlacedMesh) -> Option<SharedShape> {
    let Cow::Owned(left) = remainder.cut_from(placed.mesh.painted()) else {
        return Some(placed.mesh.collider());
    };
    let corners = left.vertices.iter().map(|vertex| vertex.position);
    SharedShape::trimesh(corners.collect(), left.triangles().collect()).ok()
}
