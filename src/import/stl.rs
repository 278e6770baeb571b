//! STL, binary and text. Only the corners are read: files in the wild have any header, several
//! solids, any letter case and normals that are not numbers, on which stricter readers give up.

use parry3d::glamx::Vec3;

use super::Progress;
use super::mesh::{Triangle, within_limit};
use crate::content::decode;

const HEADER: usize = 84;
const RECORD: usize = 50;

pub fn read(bytes: &[u8], progress: &Progress) -> Result<Vec<Triangle>, String> {
    let claimed =
        bytes.get(..HEADER).and_then(|header| header.last_chunk()).map(|count| u32::from_le_bytes(*count) as usize);
    let held = bytes.len().saturating_sub(HEADER) / RECORD;
    // A binary file may begin with "solid" too, but text has no control characters.
    let start = decode(&bytes[..bytes.len().min(512)]).to_lowercase();
    let is_text =
        start.trim_start().starts_with("solid") && !start.contains(|c: char| c.is_control() && !c.is_whitespace());
    match claimed {
        _ if is_text => text(&decode(bytes), progress),
        None => Err("the file is cut off: it is too short to be an STL file".into()),
        Some(claimed) if claimed > held => {
            Err(format!("it claims {claimed} triangles but holds {held}, so it is cut off or is not an STL file"))
        }
        Some(claimed) => {
            within_limit(claimed)?;
            Ok(bytes[HEADER..].chunks_exact(RECORD).take(claimed).map(binary).collect())
        }
    }
}

/// A normal and three corners, of three floats each.
fn binary(record: &[u8]) -> Triangle {
    let (floats, _) = record.as_chunks::<4>();
    [3, 6, 9].map(|first| Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(floats[first + axis]))))
}

fn text(text: &str, progress: &Progress) -> Result<Vec<Triangle>, String> {
    let (mut triangles, mut corners, mut open) = (Vec::new(), Vec::new(), false);
    for (number, line) in (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' })) {
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default();
        if first.eq_ignore_ascii_case("vertex") {
            let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| words.next()?.replace(',', ".").parse().ok()) else {
                return Err(format!("line {number}: a vertex needs three numbers; the file may be cut off"));
            };
            corners.push(Vec3::new(x, y, z));
        } else if first.eq_ignore_ascii_case("endloop") {
            let wrong = |_| format!("line {number}: a facet has {} vertices, not 3", corners.len());
            triangles.push(Triangle::try_from(&corners[..]).map_err(wrong)?);
            corners.clear();
            within_limit(triangles.len())?;
            progress.go_on()?;
        } else if first.eq_ignore_ascii_case("facet") {
            open = true;
        } else if first.eq_ignore_ascii_case("endsolid") || first.eq_ignore_ascii_case("end") {
            open = false;
        }
    }
    if open { Err("the file is cut off: it ends without `endsolid`".into()) } else { Ok(triangles) }
}

pub fn write(triangles: impl ExactSizeIterator<Item = Triangle>) -> Vec<u8> {
    let mut bytes = [&[0; HEADER - 4][..], &(triangles.len() as u32).to_le_bytes()].concat();
    for corners in triangles {
        bytes.extend(
            [Vec3::ZERO].iter().chain(&corners).flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).chain([0, 0]),
        );
    }
    bytes
}
