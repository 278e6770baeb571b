//! One model part of a 3MF file: its objects, their colours, and which of them are built.

use std::collections::HashMap;

use parry3d::glamx::{DAffine3, DVec3, Vec2};

use super::archive::{Archive, Step, Tag};
use super::slicers::Role;
use crate::geometry::mesh::Srgba;
use crate::import::colour::{WHITE, from_hex};
use crate::import::soup::within_limit;
use crate::import::{Progress, text};

#[derive(Default)]
pub struct Model {
    /// The millimetres in its unit.
    pub unit: f64,
    pub objects: HashMap<u32, Object>,
    pub groups: HashMap<u32, Group>,
    /// The part that holds each texture.
    pub textures: HashMap<u32, String>,
    pub build: Vec<Reference>,
    pub has_beams: bool,
}

#[derive(Default)]
pub struct Object {
    pub role: Role,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<Face>,
    pub components: Vec<Reference>,
    /// The properties of a triangle that has none of its own.
    properties: Option<Properties>,
}

pub struct Face {
    pub corners: [u32; 3],
    pub properties: Option<Properties>,
}

/// A group, and an item of it for each corner of a triangle.
#[derive(Clone, Copy)]
pub struct Properties {
    pub group: u32,
    pub items: [u32; 3],
}

pub enum Group {
    Colours(Vec<Srgba>),
    Texture { id: u32, uvs: Vec<Vec2> },
}

/// A build item or a component: an object, and where it goes.
pub struct Reference {
    pub object: u32,
    /// The part that has the object, if it is not this one.
    pub part: Option<String>,
    pub transform: DAffine3,
}

impl Model {
    pub fn read(archive: &mut Archive, part: &str, progress: &Progress) -> Result<Self, String> {
        let mut parser = Parser::default();
        archive.walk(part, progress, |step| parser.take(step))?;
        if parser.model.unit == 0.0 {
            return Err(format!("its part {part} is not a 3D model"));
        }
        Ok(parser.model)
    }
}

#[derive(Default)]
struct Parser {
    model: Model,
    /// The object and the group that are being read, with their ids.
    object: Option<(u32, Object)>,
    group: Option<(u32, Group)>,
    /// The name of the metadata or setting whose text comes next.
    setting: Option<String>,
    triangles: usize,
}

impl Parser {
    fn take(&mut self, step: Step) -> Result<(), String> {
        match step {
            Step::Open(tag) => return self.open(&tag),
            Step::Text(value) => {
                if let Some(name) = self.setting.take()
                    && let Some((_, object)) = &mut self.object
                    && let Some(role) = Role::in_cura(&name, value)
                {
                    object.role = role;
                }
            }
            Step::Close("object") => self.model.objects.extend(self.object.take()),
            Step::Close("basematerials" | "colorgroup" | "texture2dgroup") => {
                self.model.groups.extend(self.group.take());
            }
            Step::Close(_) => self.setting = None,
        }
        Ok(())
    }

    fn open(&mut self, tag: &Tag) -> Result<(), String> {
        if let Some((id, object)) = &mut self.object {
            match tag.name() {
                "vertex" => object.add_vertex(tag),
                "triangle" => {
                    self.triangles += 1;
                    within_limit(self.triangles)?;
                    let added = object.add_triangle(tag);
                    added
                        .ok_or_else(|| format!("a triangle of object {id} needs three vertices"))?;
                }
                "component" => object.components.push(Reference::read(tag)?),
                "metadata" | "setting" => {
                    let [name, key] = tag.values(["name", "key"]);
                    self.setting = name.or(key).map(String::from);
                }
                "beamlattice" => self.model.has_beams = true,
                _ => {}
            }
            return Ok(());
        }
        match tag.name() {
            "model" => self.model.unit = millimetres_in(tag.value("unit").as_deref())?,
            "object" => self.object = Some((tag.id("id")?, Object::new(tag))),
            "item" => self.model.build.push(Reference::read(tag)?),
            _ => self.open_property(tag),
        }
        Ok(())
    }

    /// A colour or a texture that is written wrongly does not keep the shape out.
    fn open_property(&mut self, tag: &Tag) {
        let [id, texture] = tag.numbers(["id", "texid"]);
        match (tag.name(), &mut self.group) {
            ("basematerials" | "colorgroup", _) => {
                self.group = id.zip(Some(Group::Colours(Vec::new())));
            }
            ("texture2dgroup", _) => {
                let uvs = Vec::new();
                self.group = id.zip(texture.map(|id| Group::Texture { id, uvs }));
            }
            ("texture2d", _) => {
                let path = tag.value("path").map(String::from);
                self.model.textures.extend(id.zip(path));
            }
            ("base" | "color", Some((_, Group::Colours(colours)))) => {
                let [display, own] = tag.values(["displaycolor", "color"]);
                let colour = display.or(own).and_then(|text| from_hex(&text));
                colours.push(colour.unwrap_or(WHITE));
            }
            ("tex2coord", Some((_, Group::Texture { uvs, .. }))) => {
                let [u, v] = tag.numbers(["u", "v"]).map(|at| at.unwrap_or(0.0_f32));
                uvs.push(Vec2::new(u, 1.0 - v));
            }
            _ => {}
        }
    }
}

impl Object {
    fn new(tag: &Tag) -> Self {
        let [group, item] = tag.numbers(["pid", "pindex"]);
        Self {
            role: Role::of_type(tag.value("type").as_deref()),
            properties: group.map(|group| Properties {
                group,
                items: [item.unwrap_or(0); 3],
            }),
            ..Self::default()
        }
    }

    /// One that is not three numbers is a fault only if a triangle uses it.
    fn add_vertex(&mut self, tag: &Tag) {
        let number = |value: Option<std::borrow::Cow<str>>| text::number(value?.trim());
        let numbers = tag.values(["x", "y", "z"]).map(number);
        let numbers = numbers.map(|number| number.map_or(f64::NAN, f64::from));
        self.vertices.push(numbers.into());
    }

    fn add_triangle(&mut self, tag: &Tag) -> Option<()> {
        let [a, b, c, group, first, second, third] =
            tag.numbers(["v1", "v2", "v3", "pid", "p1", "p2", "p3"]);
        let group = group.or(self.properties.map(|properties| properties.group));
        let own = group.zip(first).map(|(group, first)| Properties {
            group,
            items: [first, second.unwrap_or(first), third.unwrap_or(first)],
        });
        self.triangles.push(Face {
            corners: [a?, b?, c?],
            properties: own.or(self.properties),
        });
        Some(())
    }
}

impl Reference {
    fn read(tag: &Tag) -> Result<Self, String> {
        let object = tag.id("objectid")?;
        let [part, transform] = tag.values(["path", "transform"]);
        let transform = match transform {
            Some(text) if !text.trim().is_empty() => matrix(&text)
                .ok_or_else(|| format!("the transform of object {object} needs twelve numbers"))?,
            _ => DAffine3::IDENTITY,
        };
        Ok(Self {
            object,
            part: part.map(String::from),
            transform,
        })
    }
}

/// The numbers are where the three axes go, and then the origin.
fn matrix(text: &str) -> Option<DAffine3> {
    let words = text.split_whitespace().take(13);
    let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
    Some(DAffine3::from_cols_array(&numbers?.try_into().ok()?))
}

fn millimetres_in(unit: Option<&str>) -> Result<f64, String> {
    match unit {
        Some("micron") => Ok(0.001),
        None | Some("millimeter") => Ok(1.0),
        Some("centimeter") => Ok(10.0),
        Some("inch") => Ok(25.4),
        Some("foot") => Ok(304.8),
        Some("meter") => Ok(1000.0),
        Some(other) => Err(format!("`{other}` is not a unit of 3MF")),
    }
}
