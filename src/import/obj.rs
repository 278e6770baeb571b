//! Wavefront OBJ. Only vertices and faces are read, so nothing else in a file can be wrong: not its
//! normals, texture coordinates, colours or materials, nor its lines and points, which hide
//! nothing.

use std::borrow::Cow;

use parry3d::glamx::Vec3;

use super::fit::{Conventions, MILLIMETRE, Up, UpAxis, unit_named};
use super::mesh::{Contents, Triangle};
use super::soup::within_limit;
use super::{Progress, text};
use crate::content::decode;

/// How the opening comment begins in the files of programs that always write millimetres with z up.
const PRINTING_PROGRAMS: [&str; 3] = [
    "Object Export From Tinkercad",
    "OpenSCAD obj exporter",
    "Created by FreeCAD",
];

pub fn read(bytes: &[u8], progress: &Progress) -> Result<Contents, String> {
    let text = decode(bytes);
    let polygons = Polygons::parse(&text, progress)?;
    let triangles = polygons.triangles(progress)?;
    Ok(Contents {
        count: polygons.triangle_count,
        ..Contents::bare(triangles, conventions(&text), progress)?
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
}

impl Vertex {
    fn position(&self) -> Result<Vec3, String> {
        self.at
            .ok_or_else(|| format!("line {}: a vertex needs three numbers", self.line))
    }
}

struct Face {
    line: usize,
    /// The face's part of [`Polygons::corners`].
    corners: std::ops::Range<usize>,
}

#[derive(Default)]
struct Polygons {
    vertices: Vec<Vertex>,
    faces: Vec<Face>,
    /// Indices into `vertices`. A face may name a vertex that comes later in the file.
    corners: Vec<usize>,
    triangle_count: usize,
}

impl Polygons {
    fn parse(text: &str, progress: &Progress) -> Result<Self, String> {
        let mut polygons = Self::default();
        let mut lines = text::numbered_lines(text).peekable();
        while let Some((line, start)) = lines.next() {
            progress.go_on()?;
            match start.split_whitespace().next() {
                Some("v") => {
                    let statement = continued(start, &mut lines);
                    polygons.vertices.push(Vertex {
                        line,
                        at: text::point(statement.split_whitespace().skip(1)),
                    });
                }
                Some("f") => {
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
                Some("surf") => {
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
    fn add_face<'a>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<usize, String> {
        let first = self.corners.len();
        for word in words {
            let Some(index) = self.vertex_index(word) else {
                let word: String = word.chars().take(20).collect();
                return Err(format!(
                    "line {line}: `{word}` is not the number of a vertex"
                ));
            };
            self.corners.push(index);
            if self.corners.len() - first >= 3 {
                self.triangle_count += 1;
                within_limit(self.triangle_count)?;
            }
        }
        let corners = first..self.corners.len();
        let count = corners.len();
        if count >= 3 {
            self.faces.push(Face { line, corners });
        } else {
            self.corners.truncate(first);
        }
        Ok(count)
    }

    /// A corner is written `vertex/texture/normal`. Vertices count from 1, or back from the latest
    /// if negative.
    fn vertex_index(&self, corner: &str) -> Option<usize> {
        let number: isize = corner.split('/').next()?.parse().ok()?;
        if number < 0 {
            self.vertices.len().checked_add_signed(number)
        } else {
            number.unsigned_abs().checked_sub(1)
        }
    }

    fn triangles(&self, progress: &Progress) -> Result<Vec<Triangle>, String> {
        let mut triangles = Vec::with_capacity(self.triangle_count);
        let mut outline = Vec::new();
        for face in &self.faces {
            progress.go_on()?;
            outline.clear();
            for &index in &self.corners[face.corners.clone()] {
                let Some(vertex) = self.vertices.get(index) else {
                    let line = face.line;
                    let number = index + 1;
                    let held = self.vertices.len();
                    return Err(format!(
                        "line {line}: a face uses vertex {number}, but the file has only {held}"
                    ));
                };
                outline.push(vertex.position()?);
            }
            fill(&outline, &mut triangles);
        }
        // Faces come last, so a file without any was most likely cut off in its last vertex.
        if let Some(last) = self.vertices.last().filter(|_| self.faces.is_empty()) {
            last.position()?;
        }
        Ok(triangles)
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
fn fill(face: &[Vec3], triangles: &mut Vec<Triangle>) {
    if let Ok(triangle) = face.try_into() {
        triangles.push(triangle);
        return;
    }
    let normal: Vec3 = face
        .windows(2)
        .map(|pair| (pair[0] - face[0]).cross(pair[1] - face[0]))
        .sum();
    let Some((across, along)) = normal
        .try_normalize()
        .map(|normal| normal.any_orthonormal_pair())
    else {
        return;
    };

    let in_plane = face
        .iter()
        .map(|at| [across, along].map(|axis| f64::from(axis.dot(*at))));
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(in_plane, &[], &mut indices);
    let (ears, _) = indices.as_chunks::<3>();
    triangles.extend(ears.iter().map(|ear| ear.map(|corner| face[corner])));
}
