//! MTL files: each material's diffuse colour and texture.

use std::collections::HashMap;
use std::path::Path;

use parry3d::glamx::{Vec2, Vec3};

use crate::content::decode;
use crate::geometry::mesh::{Material, Srgba};
use crate::import::colour::{WHITE, from_linear, from_srgb};
use crate::import::texture::{PICTURE_MEGABYTES, Picture, Textures};
use crate::import::warnings::Warnings;
use crate::import::{Progress, neighbours, text};

const MOST_LIBRARIES: usize = 32;
const LIBRARY_MEGABYTES: u64 = 16;

/// What a material does to the faces that use it.
#[derive(Clone)]
pub struct Paint {
    pub material: Material,
    pub colour: Srgba,
    scale: Vec2,
    offset: Vec2,
}

impl Default for Paint {
    fn default() -> Self {
        Self {
            material: Material::default(),
            colour: WHITE,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
        }
    }
}

impl Paint {
    /// The place in the texture of a `vt`, which counts up from the bottom.
    pub fn uv(&self, vt: Vec2) -> Vec2 {
        let at = vt * self.scale + self.offset;
        Vec2::new(at.x, 1.0 - at.y)
    }
}

#[derive(Default)]
struct Entry {
    colour: Option<Srgba>,
    map: Option<Map>,
    has_opacity_map: bool,
}

/// A texture's file, and the options that come before its name.
struct Map {
    /// From the OBJ file's folder.
    file: String,
    scale: Vec2,
    offset: Vec2,
}

/// The paint of each of some materials, from the MTL files that an OBJ file names.
pub fn paints(
    path: &Path,
    libraries: &[&str],
    names: &[&str],
    warnings: &mut Warnings,
    progress: &Progress,
) -> Result<Vec<Paint>, String> {
    let mut entries = HashMap::new();
    let mut is_complete = !libraries.is_empty();
    if libraries.len() > MOST_LIBRARIES {
        warnings.add(format!(
            "only its first {MOST_LIBRARIES} MTL files are read"
        ));
    }
    for statement in libraries.iter().take(MOST_LIBRARIES) {
        progress.go_on()?;
        if let Err(cause) = read_libraries(path, statement, &mut entries) {
            warnings.add(format!("its materials are left out: {cause}"));
            is_complete = false;
        }
    }

    let mut textures = Textures::default();
    let mut pictures: HashMap<&str, Option<Picture>> = HashMap::new();
    let mut paints = Vec::new();
    for name in names {
        progress.go_on()?;
        let Some(entry) = entries.get(&name.to_lowercase()) else {
            // Blender writes these two for a face that has no material.
            if is_complete && !matches!(*name, "" | "None" | "(null)") {
                warnings.add(format!("no MTL file has its material `{name}`"));
            }
            paints.push(Paint::default());
            continue;
        };
        let picture = entry.map.as_ref().and_then(|map| {
            let known = pictures.entry(&map.file).or_insert_with(|| {
                neighbours::read(path, &map.file, PICTURE_MEGABYTES)
                    .and_then(|bytes| textures.take(&bytes))
                    .inspect_err(|cause| warnings.texture_left_out(&map.file, cause))
                    .ok()
            });
            known.clone()
        });
        let paint = entry.paint(picture);
        if paint.material.cut_out {
            warnings.cut_outs_block_sight();
        }
        paints.push(paint);
    }
    Ok(paints)
}

impl Entry {
    /// A texture takes the place of the colour. Exporters write any grey beside one, or black.
    fn paint(&self, picture: Option<Picture>) -> Paint {
        const BLACK: Srgba = [0, 0, 0, 255];
        if let Some((map, picture)) = self.map.as_ref().zip(picture) {
            return Paint {
                material: picture.material(self.has_opacity_map),
                colour: WHITE,
                scale: map.scale,
                offset: map.offset,
            };
        }
        let is_meant = |colour: &Srgba| self.map.is_none() || *colour != BLACK;
        Paint {
            colour: self.colour.filter(is_meant).unwrap_or(WHITE),
            ..Paint::default()
        }
    }
}

/// `mtllib` is followed by one name that may have spaces, or by several that have none.
fn read_libraries(
    path: &Path,
    statement: &str,
    entries: &mut HashMap<String, Entry>,
) -> Result<(), String> {
    let mut read = |name: &str| {
        let bytes = neighbours::read(path, name, LIBRARY_MEGABYTES)?;
        let folder = name.rfind(['/', '\\']).map_or("", |slash| &name[..=slash]);
        entries.extend(parse(&decode(&bytes), folder));
        Ok::<_, String>(())
    };
    let whole = read(statement.trim_matches('"'));
    let words = statement.split_whitespace();
    let is_list = words.clone().all(|word| word.contains('.'));
    if whole.is_ok() || !is_list {
        return whole;
    }
    let results: Vec<_> = words.take(MOST_LIBRARIES).map(read).collect();
    results.into_iter().collect()
}

/// The materials of an MTL file, by their names in lower case.
fn parse(text: &str, folder: &str) -> Vec<(String, Entry)> {
    // The format does not say. Blender writes linear light, and most others what the screen shows.
    let is_linear = text.starts_with("# Blender");
    let mut entries: Vec<(String, Entry)> = Vec::new();
    for (_, line) in text::numbered_lines(text) {
        let (keyword, rest) = text::first_word(line);
        let keyword = keyword.to_lowercase();
        if keyword == "newmtl" {
            entries.push((rest.to_lowercase(), Entry::default()));
        }
        let Some((_, entry)) = entries.last_mut() else {
            continue;
        };
        match keyword.as_str() {
            "kd" => {
                let grey = || text::number(rest).map(Vec3::splat);
                let colour = text::point(rest.split_whitespace()).or_else(grey);
                entry.colour = colour.map(|colour| {
                    if is_linear {
                        from_linear(colour)
                    } else {
                        from_srgb(colour)
                    }
                });
            }
            "map_kd" => entry.map = Map::parse(rest, folder),
            "map_d" => entry.has_opacity_map = true,
            _ => {}
        }
    }
    entries
}

impl Map {
    fn parse(mut rest: &str, folder: &str) -> Option<Self> {
        let mut scale = Vec2::ONE;
        let mut offset = Vec2::ZERO;
        loop {
            let (option, after) = text::first_word(rest);
            rest = match option {
                "-s" => numbers(after, scale.as_mut()),
                "-o" => numbers(after, offset.as_mut()),
                "-t" | "-mm" | "-bm" | "-boost" | "-texres" => numbers(after, &mut []),
                "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan" | "-type" | "-colorspace" => {
                    text::first_word(after).1
                }
                _ => break,
            };
        }
        let name = rest.trim_matches('"');
        (!name.is_empty()).then(|| Self {
            file: format!("{folder}{name}"),
            scale,
            offset,
        })
    }
}

/// Reads up to three numbers into as many slots as there are, and returns what follows them. The
/// last word is never one of them, since that is the file's name.
fn numbers<'a>(mut rest: &'a str, slots: &mut [f32]) -> &'a str {
    for index in 0..3 {
        let (word, after) = text::first_word(rest);
        let Some(number) = text::number(word).filter(|_| !after.is_empty()) else {
            break;
        };
        if let Some(slot) = slots.get_mut(index) {
            *slot = number;
        }
        rest = after;
    }
    rest
}
