//! 3MF, as slicers and CAD programs save it: a ZIP [`archive`] of XML [`model`]s, with the settings
//! of [`slicers`] beside them.

mod archive;
mod model;
mod slicers;

use std::collections::HashMap;
use std::rc::Rc;

use parry3d::glamx::{DAffine3, DVec3};

use super::Progress;
use super::fit::{Conventions, MESH_UNITS, MILLIMETRE};
use super::mesh::Contents;
use super::soup::{Soup, within_limit};
use super::texture::Textures;
use super::warnings::Warnings;
use crate::geometry::mesh::{Material, Vertex};
use archive::{Archive, Step, part_name};
use model::{Face, Group, Model, Reference};
use slicers::{Role, Settings};

const RELATIONSHIPS: &str = "_rels/.rels";
const USUAL_MODEL: &str = "3D/3dmodel.model";
/// How many objects a build may show, and how deeply they may lie within each other.
const MOST_COPIES: usize = 100_000;
const DEEPEST: usize = 32;

pub fn read(bytes: &[u8], progress: &Progress) -> Result<Contents, String> {
    let mut archive = Archive::open(bytes)?;
    let main = progress.stage(0.0..0.0, || main_part(&mut archive, progress))?;
    let settings = progress.stage(0.0..0.0, || Settings::read(&mut archive, progress))?;
    let mut package = Package {
        archive,
        main: part_name(&main),
        settings,
        models: HashMap::new(),
        copies: Vec::new(),
        visits: 0,
        textures: Textures::default(),
        materials: HashMap::new(),
        warnings: Warnings::default(),
        progress,
    };
    let model = package.model(&main)?;
    if model.build.is_empty() {
        return Err(
            "it has nothing to build; a sliced plate holds no model, so use the project's file"
                .into(),
        );
    }

    // Microns and feet come in as millimetres.
    let mut usual = MESH_UNITS.into_iter().map(|(_, inches)| inches);
    let is_own = |inches: &f64| (inches / MILLIMETRE / model.unit - 1.0).abs() < 1e-6;
    let unit = usual.find(is_own).unwrap_or(MILLIMETRE);
    let to_unit = DAffine3::from_scale(DVec3::splat(model.unit * MILLIMETRE / unit));
    for item in &model.build {
        package.place(item, &main, to_unit, None, 0)?;
    }

    let soup = progress.stage(0.9..1.0, || package.triangles())?;
    Ok(Contents {
        count: soup.count(),
        soup,
        conventions: Conventions::three_mf(unit),
        warnings: package.warnings,
    })
}

/// The name of the model that the archive says to start from.
fn main_part(archive: &mut Archive, progress: &Progress) -> Result<String, String> {
    let mut main = None;
    if archive.has(RELATIONSHIPS) {
        archive.walk(RELATIONSHIPS, progress, |step| {
            if let Step::Open(tag) = step
                && let [Some(kind), Some(target)] = tag.values(["Type", "Target"])
                && kind.ends_with("/3dmodel")
            {
                main.get_or_insert(target.into_owned());
            }
            Ok(())
        })?;
    }
    Ok(main.unwrap_or_else(|| USUAL_MODEL.into()))
}

struct Package<'a> {
    archive: Archive<'a>,
    /// Parts are known here by their [`part_name`]s.
    main: String,
    settings: Settings,
    models: HashMap<String, Rc<Model>>,
    copies: Vec<Placed>,
    visits: usize,
    textures: Textures,
    /// The material for each texture's part.
    materials: HashMap<String, Material>,
    warnings: Warnings,
    progress: &'a Progress,
}

/// An object at one of its places in the build.
struct Placed {
    model: Rc<Model>,
    is_in_main: bool,
    object: u32,
    transform: DAffine3,
}

impl Package<'_> {
    fn model(&mut self, part: &str) -> Result<Rc<Model>, String> {
        if let Some(known) = self.models.get(&part_name(part)) {
            return Ok(known.clone());
        }
        // How many parts there will be is not known, so each takes half of the bar that is left.
        let left = 0.9 * 0.5_f64.powi(self.models.len().min(30) as i32);
        let read = || Model::read(&mut self.archive, part, self.progress);
        let model = Rc::new(self.progress.stage(0.9 - left..0.9 - left / 2.0, read)?);
        if model.has_beams {
            let warning = "its beam lattices are left out; export them as triangles";
            self.warnings.add(warning);
        }
        self.models.insert(part_name(part), model.clone());
        Ok(model)
    }

    /// Adds an object and its components to the build. `from` is the part that refers to it, and
    /// `role` is any that the slicer's settings give it.
    fn place(
        &mut self,
        reference: &Reference,
        from: &str,
        outer: DAffine3,
        role: Option<Role>,
        depth: usize,
    ) -> Result<(), String> {
        let id = reference.object;
        self.visits += 1;
        if self.visits > MOST_COPIES {
            return Err("it is over the limit of 100,000 objects".into());
        }
        if depth > DEEPEST {
            return Err(format!(
                "object {id} is a component of itself, or lies within more than {DEEPEST} others"
            ));
        }
        let part = reference.part.as_deref().unwrap_or(from);
        let model = self.model(part)?;
        let object = model.objects.get(&id);
        let object = object.ok_or_else(|| format!("it uses object {id}, which {part} lacks"))?;
        if !self.is_solid(role.unwrap_or(object.role)) {
            return Ok(());
        }

        let rescale = DVec3::splat(model.unit / self.model(from)?.unit);
        let transform = outer * reference.transform * DAffine3::from_scale(rescale);
        let is_in_main = part_name(part) == self.main;
        for (place, component) in object.components.iter().enumerate() {
            let role = self.settings.component(id, place, component.object);
            let role = role.filter(|_| is_in_main);
            self.place(component, part, transform, role, depth + 1)?;
        }
        self.copies.push(Placed {
            model: model.clone(),
            is_in_main,
            object: id,
            transform,
        });
        Ok(())
    }

    fn is_solid(&mut self, role: Role) -> bool {
        if role == Role::Negative {
            self.warnings.add(
                "its negative volumes are not cut out of it; export it from the slicer as STL to \
                 have their holes",
            );
        }
        role == Role::Solid
    }

    fn triangles(&mut self) -> Result<Soup, String> {
        let copies = std::mem::take(&mut self.copies);
        let count = |copy: &Placed| copy.model.objects[&copy.object].triangles.len();
        let total: usize = copies.iter().map(count).sum();
        within_limit(total)?;

        let mut soup = Soup::default();
        for copy in &copies {
            let faces = &copy.model.objects[&copy.object].triangles;
            for (face, role) in faces.iter().zip(self.roles(copy)) {
                self.progress.reach(soup.count() as f64 / total as f64)?;
                if self.is_solid(role) {
                    let mut corners = copy.corners(face)?;
                    let material = self.paint(&copy.model, face, &mut corners);
                    if copy.transform.matrix3.determinant() < 0.0 {
                        corners.swap(1, 2);
                    }
                    let batch = soup.batch(&material);
                    soup.add(batch, corners)?;
                }
            }
        }
        Ok(soup)
    }

    /// The role of each of an object's triangles.
    fn roles(&self, copy: &Placed) -> Vec<Role> {
        let mut roles = vec![Role::Solid; copy.model.objects[&copy.object].triangles.len()];
        if copy.is_in_main {
            for volume in self.settings.volumes(copy.object) {
                if let Some(run) = roles.get_mut(volume.triangles.clone()) {
                    run.fill(volume.role);
                }
            }
        }
        roles
    }

    /// Gives a triangle's corners their colours or places in a texture, and returns its material.
    fn paint(&mut self, model: &Model, face: &Face, corners: &mut [Vertex; 3]) -> Material {
        let Some(properties) = face.properties else {
            return Material::default();
        };
        let items = corners.iter_mut().zip(properties.items);
        match model.groups.get(&properties.group) {
            Some(Group::Colours(colours)) => {
                for (corner, item) in items {
                    corner.colour = *colours.get(item as usize).unwrap_or(&corner.colour);
                }
                return Material::default();
            }
            Some(Group::Texture { id, uvs }) => {
                for (corner, item) in items {
                    corner.uv = uvs.get(item as usize).copied().unwrap_or_default();
                }
                if let Some(part) = model.textures.get(id) {
                    return self.textured(part);
                }
            }
            None => {}
        }
        let warning = "some colours are left out, because they are missing or are mixtures";
        self.warnings.add(warning);
        Material::default()
    }

    fn textured(&mut self, part: &str) -> Material {
        if let Some(known) = self.materials.get(part) {
            return known.clone();
        }
        let bytes = self.archive.bytes(part);
        let material = match bytes.and_then(|bytes| self.textures.take(&bytes)) {
            Ok(picture) => picture.material(false),
            Err(cause) => {
                self.warnings.texture_left_out(part, &cause);
                Material::default()
            }
        };
        self.materials.insert(part.into(), material.clone());
        material
    }
}

impl Placed {
    fn corners(&self, face: &Face) -> Result<[Vertex; 3], String> {
        let vertices = &self.model.objects[&self.object].vertices;
        let [a, b, c] = face.corners.map(|index| {
            let at = vertices.get(index as usize).ok_or_else(|| {
                let (id, held) = (self.object, vertices.len());
                format!("a triangle of object {id} uses vertex {index}, but it has only {held}")
            })?;
            Ok::<_, String>(Vertex::bare(self.transform.transform_point3(*at).as_vec3()))
        });
        Ok([a?, b?, c?])
    }
}
