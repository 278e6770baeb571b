//! The `meshes` of a file: a table after its other fields, which holds each distinct mesh once.
//!
//! Any kind of file may have one. It is added after the rest is written and taken out before the
//! rest is read, so no type needs a field for it. A file that is written after every change, such
//! as the autosave, instead names files in a folder beside it, which are written only once.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::locate::tokens;
use super::source::{MOST_MEGABYTES, options};
use super::{Kind, Problem, Source, beside, write_whole};
use crate::geometry::mesh::{MeshTable, Packed, SharedMesh};

pub const MOST_TRIANGLES: usize = 4_000_000;

#[derive(Deserialize)]
enum Entry {
    Packed(Box<Packed>),
    /// The name of a file that holds the packed mesh, from the folder of the file that names it.
    File(String),
}

/// A value as the text of a file, and the meshes that the text names.
pub struct Written {
    text: String,
    meshes: MeshTable,
}

impl Written {
    /// Lists deeper than `depth` stay on one line.
    pub fn new(kind: Kind, value: &impl Serialize, depth: usize) -> Result<Self, Problem> {
        let pretty = ron::ser::PrettyConfig::new()
            .depth_limit(depth)
            .new_line("\n");
        let mut meshes = MeshTable::default();
        let body = meshes.serve(|| options().to_string_pretty(value, pretty));
        let text = format!("{}{}\n", kind.word(), body.map_err(Problem::new)?);
        let counts = meshes.0.values().map(triangles_in);
        within_limit(counts.sum()).map_err(Problem::new)?;
        Ok(Self { text, meshes })
    }

    /// The text of a file that needs no other.
    pub fn whole(self) -> Result<String, Problem> {
        self.with_table(|mesh| format!("Packed({})", mesh.text()))
    }

    /// The text for a file at `path` that keeps its meshes in a folder beside it. Those that the
    /// folder lacks are written now.
    pub fn linked(self, path: &Path) -> Result<String, Problem> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = format!("{stem}.meshes");
        let name_of = |mesh: &SharedMesh| format!("{folder}/{}.mesh", mesh.id());
        let mut has_grown = false;
        for mesh in self.meshes.0.values() {
            let file = path.with_file_name(name_of(mesh));
            let is_whole = |file: fs::Metadata| file.len() == mesh.text().len() as u64;
            if !file.metadata().is_ok_and(is_whole) {
                write_whole(&file, mesh.text())?;
                has_grown = true;
            }
        }
        let text = self.with_table(|mesh| format!("File({:?})", name_of(mesh)))?;
        if has_grown {
            // A mesh that cannot be removed now only takes up room until the next time.
            remove_unnamed(&path.with_file_name(folder), &text).ok();
        }
        Ok(text)
    }

    fn with_table(self, entry: impl Fn(&SharedMesh) -> String) -> Result<String, Problem> {
        let mut text = self.text;
        if !self.meshes.0.is_empty() {
            let mut table = String::from("    meshes: {\n");
            for (name, mesh) in &self.meshes.0 {
                table += &format!("        {name:?}: {},\n", entry(mesh));
            }
            table += "    },\n";
            text.insert_str(text.len() - ")\n".len(), &table);
        }
        if text.len() as u64 >= MOST_MEGABYTES << 20 {
            return Err(Problem::new(format!(
                "it would be over the limit of {MOST_MEGABYTES} MB for a file"
            )));
        }
        Ok(text)
    }
}

/// Removes the meshes of a folder that neither `newest` nor any file beside the folder names. Those
/// files include earlier versions, and ones that were set aside as damaged.
fn remove_unnamed(folder: &Path, newest: &str) -> std::io::Result<()> {
    let mut unnamed = Vec::new();
    for file in fs::read_dir(folder)? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".mesh") && !newest.contains(&name) {
            unnamed.push(name);
        }
    }
    for neighbour in fs::read_dir(folder.parent().unwrap_or(folder))? {
        let path = neighbour?.path();
        if !unnamed.is_empty() && path.is_file() {
            let bytes = fs::read(path)?;
            let text = String::from_utf8_lossy(&bytes);
            unnamed.retain(|name| !text.contains(name));
        }
    }
    for name in unnamed {
        fs::remove_file(folder.join(name))?;
    }
    Ok(())
}

/// Takes a file's meshes out of it, and returns the rest of its text, with every line where it was.
/// `None` if it has no meshes.
pub(super) fn detach(source: &Source) -> Result<Option<(String, MeshTable)>, Problem> {
    let Some(Field { whole, value }) = find_field(&source.text) else {
        return Ok(None);
    };
    let entries: BTreeMap<String, Entry> = source.parse_part(value.clone())?;
    let mut meshes = MeshTable::default();
    let mut triangles = 0;
    for (name, entry) in entries {
        let blame = |cause: String| {
            let offset = source.text[value.clone()].find(&name).unwrap_or(0);
            let cause = format!("the mesh “{name}” cannot be used: {cause}");
            Problem::at(&source.file, &source.text, value.start + offset, cause)
        };
        let packed = match entry {
            Entry::Packed(packed) => *packed,
            Entry::File(file) => {
                read_beside(source, &file).map_err(|problem| blame(problem.to_string()))?
            }
        };
        let mesh = SharedMesh::unpack(packed).map_err(blame)?;
        triangles += triangles_in(&mesh);
        within_limit(triangles).map_err(blame)?;
        meshes.0.insert(name, mesh);
    }
    let lines = "\n".repeat(source.text[whole.clone()].matches('\n').count());
    let rest = [
        &source.text[..whole.start],
        &lines,
        &source.text[whole.end..],
    ]
    .concat();
    Ok(Some((rest, meshes)))
}

fn read_beside(source: &Source, name: &str) -> Result<Packed, Problem> {
    let elsewhere = || Problem::new(format!("it is in another file, {name}"));
    let owner = source.path.as_ref().ok_or_else(elsewhere)?;
    let file = Source::read(&beside(owner, name)?)?;
    file.parse_part(0..file.text.len())
}

fn triangles_in(mesh: &SharedMesh) -> usize {
    mesh.painted().triangle_count()
}

fn within_limit(triangles: usize) -> Result<(), String> {
    if triangles <= MOST_TRIANGLES {
        Ok(())
    } else {
        Err("a file's meshes are over the limit of 4 million triangles in all".into())
    }
}

/// Where the field `meshes` is in a file's text.
struct Field {
    /// From its name to its comma.
    whole: Range<usize>,
    value: Range<usize>,
}

fn find_field(text: &str) -> Option<Field> {
    if !text.contains("meshes") {
        return None;
    }
    let mut depth = 0;
    let mut tokens = tokens(text).map(|(offset, token)| {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        (offset, token, depth)
    });
    let (start, ..) = tokens.find(|&(_, token, depth)| token == "meshes" && depth == 1)?;
    let (colon, ..) = tokens.next().filter(|&(_, token, _)| token == ":")?;
    let is_end = |&(_, token, depth): &(usize, &str, i64)| depth < 1 || depth == 1 && token == ",";
    // In a file that is cut off, reading the table says so.
    let (end, closing, _) = tokens.find(is_end).unwrap_or((text.len(), "", 0));
    Some(Field {
        whole: start..end + usize::from(closing == ","),
        value: colon + 1..end,
    })
}
