//! STL, binary and text. Only the corners are read: files in the wild have any header, several
//! solids, any letter case and normals that are not numbers, on which stricter readers give up.

use parry3d::glamx::Vec3;

use super::fit::Conventions;
use super::mesh::{Contents, Triangle};
use super::soup::{Soup, within_limit};
use super::warnings::Warnings;
use super::{Progress, text};
use crate::content::decode;
use crate::geometry::mesh::{Material, Vertex};

const HEADER: usize = 84;
const RECORD: usize = 50;

pub fn read(bytes: &[u8], progress: &Progress) -> Result<Contents, String> {
    let triangles = if is_text(bytes) {
        read_text(&decode(bytes), progress)?
    } else {
        read_binary(bytes)?
    };
    let count = triangles.len();
    let mut soup = Soup::default();
    let batch = soup.batch(&Material::default());
    for triangle in triangles {
        progress.reach(soup.count() as f64 / count as f64)?;
        soup.add(batch, triangle.map(Vertex::bare))?;
    }
    Ok(Contents {
        soup,
        count,
        conventions: Conventions::STL,
        warnings: Warnings::default(),
    })
}

/// The number of triangles that a binary file's header gives.
fn claimed_triangles(bytes: &[u8]) -> Option<usize> {
    let count = bytes.get(..HEADER)?.last_chunk()?;
    Some(u32::from_le_bytes(*count) as usize)
}

/// Whether a file is text. A binary file may begin with "solid" too, and the name after that word
/// may be in any encoding.
fn is_text(bytes: &[u8]) -> bool {
    const SAMPLE: usize = 1024;
    if claimed_triangles(bytes)
        .is_some_and(|claimed| claimed.saturating_mul(RECORD) == bytes.len() - HEADER)
    {
        return false;
    }
    let start = decode(&bytes[..bytes.len().min(SAMPLE)]).to_lowercase();
    // A binary file has a zero byte at the latest in its count of triangles.
    let begins_as_text = start.trim_start().starts_with("solid") && !start.contains('\0');
    begins_as_text || start.contains("endloop")
}

fn read_binary(bytes: &[u8]) -> Result<Vec<Triangle>, String> {
    let claimed =
        claimed_triangles(bytes).ok_or("the file is cut off: it is too short to be an STL file")?;
    let (records, rest) = bytes[HEADER..].as_chunks::<RECORD>();
    let held = records.len();
    if claimed > held {
        return Err(format!(
            "it claims {claimed} triangles but holds {held}, so it is cut off or is not an STL file"
        ));
    }
    // A program that writes as it goes may never come back to fill in the count. So where the file
    // is whole records, all of them count, apart from any padding of zeros.
    let unpadded = records
        .iter()
        .rposition(|record| *record != [0; RECORD])
        .map_or(0, |last| last + 1);
    let count = if rest.is_empty() {
        unpadded.max(claimed)
    } else {
        claimed
    };
    within_limit(count)?;
    Ok(records[..count].iter().map(triangle).collect())
}

/// A record is a normal and three corners, of three floats each.
fn triangle(record: &[u8; RECORD]) -> Triangle {
    let (floats, _) = record.as_chunks::<4>();
    [3, 6, 9]
        .map(|first| Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(floats[first + axis]))))
}

/// Reads a text file word by word, since any white space may separate two words.
fn read_text(text: &str, progress: &Progress) -> Result<Vec<Triangle>, String> {
    let mut words = text::numbered_lines(text)
        .flat_map(|(line, words)| words.split_whitespace().map(move |word| (line, word)));
    let mut triangles = Vec::new();
    let mut corners = Vec::new();
    // The line whose remaining words are a solid's name, which may be any words at all.
    let mut name_line = None;
    // The line of the latest vertex, until its solid ends.
    let mut unfinished = None;
    while let Some((line, word)) = words.next() {
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if name_line == Some(line) {
            // In a file that is all one line, the first facet ends the name.
            name_line.take_if(|_| is("normal"));
        } else if is("vertex") {
            let Some(corner) = text::point(words.by_ref().map(|(_, word)| word)) else {
                let cut_off = if words.next().is_none() {
                    "; the file is cut off"
                } else {
                    ""
                };
                return Err(format!(
                    "line {line}: a vertex needs three numbers{cut_off}"
                ));
            };
            corners.push(corner);
            unfinished = Some(line);
        } else if (is("endloop") || is("loop")) && !corners.is_empty() {
            let wrong = |_| format!("line {line}: a facet has {} vertices, not 3", corners.len());
            triangles.push(Triangle::try_from(&corners[..]).map_err(wrong)?);
            corners.clear();
            within_limit(triangles.len())?;
            progress.go_on()?;
        } else if is("solid") || is("endsolid") {
            name_line = Some(line);
            unfinished.take_if(|_| corners.is_empty());
        }
    }
    match unfinished {
        Some(line) => Err(format!(
            "line {line}: the file is cut off after this vertex; it ends without `endsolid`"
        )),
        None => Ok(triangles),
    }
}
