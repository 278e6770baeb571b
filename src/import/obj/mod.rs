//! Wavefront OBJ. Only its vertices and faces can be at fault. A colour, a texture or a material
//! that is wrong is left out, and normals, lines and points are not read.

mod materials;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use parry3d::glamx::{Vec2, Vec3};

use super::colour::from_srgb;
use super::fit::{Conventions, MILLIMETRE, Up, UpAxis, unit_named};
use super::mesh::Contents;
use super::soup::{Soup, within_limit};
use super::warnings::Warnings;
use super::{Progress, text};
use crate::content::decode;
use crate::geometry::mesh::{self, Srgba};
use materials::Paint;

/// How the opening comment begins in the files of programs that always write millimetres with z up.
const PRINTING_PROGRAMS: [&str; 3] = [
    "Object Export From Tinkercad",
    "OpenSCAD obj exporter",
    "Created by FreeCAD",
];

pub fn read(bytes: &[u8], path: &Path, progress: &Progress) -> Result<Contents, String> {
    let text = decode(bytes);
    let polygons = progress.stage(0.0..0.7, || Polygons::parse(&text, progress))?;
    let mut warnings = Warnings::default();
    let Polygons {
        libraries,
        materials,
        ..
    } = &polygons;
    let paints = materials::paints(path, libraries, materials, &mut warnings, progress)?;
    Ok(Contents {
        soup: progress.stage(0.7..1.0, || polygons.triangles(&paints, progress))?,
        count: polygons.triangle_count,
        conventions: conventions(&text),
        warnings,
    })
}

/// The format fixes neither a unit nor an up axis, but some programs say in the opening comments.
fn conventions(text: &str) -> Conventions {
    let mut conventions = Conventions::OBJ;
    let lines = text::numbered_lines(text)
        .map(|(_, line)| line.trim())
        .filter(|line| !line.is_empty());
    for comment in lines
        .map_while(|line| line.strip_prefix('#'))
        .map(str::trim)
    {
        if PRINTING_PROGRAMS
            .iter()
            .any(|program| comment.starts_with(program))
        {
            conventions.unit = Some(MILLIMETRE);
            conventions.up = UpAxis::Fixed(Up::Z);
        } else if let Some(unit) = comment.strip_prefix("File units =") {
            // SketchUp writes this one.
            conventions.unit = unit_named(unit);
        }
    }
    conventions
}

struct Vertex {
    line: usize,
    /// `None` if it is not three numbers, which is a fault only if a face uses it.
    at: Option<Vec3>,
    colour: Option<Srgba>,
}

impl Vertex {
    /// Scanning and sculpting programs write a colour after the position, from 0 to 1 or to 255.
    fn parse(line: usize, statement: &str) -> Self {
        let mut words = statement.split_whitespace().skip(1);
        let at = text::point(&mut words);
        let colour = text::point(&mut words).map(|colour| {
            let is_in_bytes = colour.max_element() >= 2.0;
            from_srgb(if is_in_bytes { colour / 255.0 } else { colour })
        });
        Self { line, at, colour }
    }

    fn position(&self) -> Result<Vec3, String> {
        self.at
            .ok_or_else(|| format!("line {}: a vertex needs three numbers", self.line))
    }
}

struct Face {
    line: usize,
    /// The face's part of [`Polygons::corners`].
    corners: std::ops::Range<usize>,
    /// An index into [`Polygons::materials`].
    material: Option<usize>,
}

/// A face may name a vertex that comes later in the file.
struct Corner {
    vertex: usize,
    uv: Option<usize>,
}

#[derive(Default)]
struct Polygons<'a> {
    vertices: Vec<Vertex>,
    uvs: Vec<Vec2>,
    faces: Vec<Face>,
    corners: Vec<Corner>,
    triangle_count: usize,
    /// What follows each `mtllib`.
    libraries: Vec<&'a str>,
    /// The names of the materials that are used, and which of them is in force.
    materials: Vec<&'a str>,
    material: Option<usize>,
}

impl<'a> Polygons<'a> {
    fn parse(text: &'a str, progress: &Progress) -> Result<Self, String> {
        let mut polygons = Self::default();
        let mut material_indices = HashMap::new();
        let mut lines = text::numbered_lines(text).peekable();
        let mut read = 0;
        while let Some((line, start)) = lines.next() {
            read += start.len();
            progress.reach(read as f64 / text.len() as f64)?;
            let (keyword, rest) = text::first_word(start);
            match keyword {
                "v" => {
                    let statement = continued(start, &mut lines);
                    polygons.vertices.push(Vertex::parse(line, &statement));
                }
                "vt" => {
                    let mut numbers = rest.split_whitespace().map_while(text::number);
                    let uv = [(); 2].map(|()| numbers.next().unwrap_or(0.0));
                    polygons.uvs.push(uv.into());
                }
                "mtllib" if polygons.libraries.last() != Some(&rest) => {
                    polygons.libraries.push(rest);
                }
                "usemtl" => {
                    let index = material_indices.entry(rest).or_insert_with(|| {
                        polygons.materials.push(rest);
                        polygons.materials.len() - 1
                    });
                    polygons.material = Some(*index);
                }
                "f" => {
                    let statement = continued(start, &mut lines);
                    let corners = polygons.add_face(line, statement.split_whitespace().skip(1))?;
                    // Elsewhere such a face is a loose edge, as early versions of Blender wrote
                    // them.
                    if corners < 3 && lines.peek().is_none() && !text.ends_with(['\n', '\r']) {
                        return Err(format!(
                            "line {line}: the file is cut off in the middle of a face"
                        ));
                    }
                }
                "surf" => {
                    return Err(format!(
                        "line {line}: this is a free-form surface; export the model as polygons"
                    ));
                }
                _ => {}
            }
        }
        Ok(polygons)
    }

    /// Returns how many corners the face has.
    fn add_face<'w>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<usize, String> {
        let first = self.corners.len();
        for word in words {
            let Some(corner) = self.corner(word) else {
                let word: String = word.chars().take(20).collect();
                return Err(format!(
                    "line {line}: `{word}` is not the number of a vertex"
                ));
            };
            self.corners.push(corner);
            if self.corners.len() - first >= 3 {
                self.triangle_count += 1;
                within_limit(self.triangle_count)?;
            }
        }
        let corners = first..self.corners.len();
        let count = corners.len();
        if count >= 3 {
            self.faces.push(Face {
                line,
                corners,
                material: self.material,
            });
        } else {
            self.corners.truncate(first);
        }
        Ok(count)
    }

    /// A corner is written `vertex/texture/normal`. Each counts from 1, or back from the latest if
    /// negative.
    fn corner(&self, word: &str) -> Option<Corner> {
        let mut numbers = word.split('/');
        let mut index = |so_far: usize| {
            let number: isize = numbers.next()?.parse().ok()?;
            if number < 0 {
                so_far.checked_add_signed(number)
            } else {
                number.unsigned_abs().checked_sub(1)
            }
        };
        Some(Corner {
            vertex: index(self.vertices.len())?,
            uv: index(self.uvs.len()),
        })
    }

    fn triangles(&self, paints: &[Paint], progress: &Progress) -> Result<Soup, String> {
        let unpainted = Paint::default();
        let mut soup = Soup::default();
        let mut outline = Vec::new();
        for (done, face) in self.faces.iter().enumerate() {
            progress.reach(done as f64 / self.faces.len() as f64)?;
            let paint = face.material.map_or(&unpainted, |index| &paints[index]);
            outline.clear();
            for corner in &self.corners[face.corners.clone()] {
                let Some(vertex) = self.vertices.get(corner.vertex) else {
                    let line = face.line;
                    let number = corner.vertex + 1;
                    let held = self.vertices.len();
                    return Err(format!(
                        "line {line}: a face uses vertex {number}, but the file has only {held}"
                    ));
                };
                let uv = corner.uv.and_then(|index| self.uvs.get(index));
                outline.push(mesh::Vertex {
                    position: vertex.position()?,
                    uv: paint.uv(uv.copied().unwrap_or_default()),
                    colour: vertex.colour.unwrap_or(paint.colour),
                });
            }
            let batch = soup.batch(&paint.material);
            fill(&outline, |triangle| soup.add(batch, triangle))?;
        }
        // Faces come last, so a file without any was most likely cut off in its last vertex.
        if let Some(last) = self.vertices.last().filter(|_| self.faces.is_empty()) {
            last.position()?;
        }
        Ok(soup)
    }
}

/// A statement without its comments, and with the lines that a final backslash joins to it.
fn continued<'a>(
    start: &'a str,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Cow<'a, str> {
    let uncommented = |line: &'a str| line.split('#').next().unwrap_or_default().trim_end();
    let mut statement = Cow::Borrowed(uncommented(start));
    while statement.ends_with('\\') {
        let joined = statement.to_mut();
        joined.pop();
        joined.push(' ');
        joined.extend(lines.next().map(|(_, line)| uncommented(line)));
    }
    statement
}

/// Cuts a face into triangles. A fan would spill out of a concave face, so it is cut into ears in
/// its own plane.
fn fill(
    face: &[mesh::Vertex],
    mut add: impl FnMut([mesh::Vertex; 3]) -> Result<(), String>,
) -> Result<(), String> {
    if let Ok(triangle) = face.try_into() {
        return add(triangle);
    }
    let arm = |corner: &mesh::Vertex| corner.position - face[0].position;
    let normal: Vec3 = face
        .windows(2)
        .map(|pair| arm(&pair[0]).cross(arm(&pair[1])))
        .sum();
    let Some(normal) = normal.try_normalize() else {
        return Ok(());
    };
    let (across, along) = normal.any_orthonormal_pair();

    let in_plane = face
        .iter()
        .map(|corner| [across, along].map(|axis| f64::from(axis.dot(corner.position))));
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(in_plane, &[], &mut indices);
    for ear in indices.as_chunks::<3>().0 {
        add(ear.map(|corner| face[corner]))?;
    }
    Ok(())
}
