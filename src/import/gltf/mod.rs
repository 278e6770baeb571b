//! glTF and GLB. The `gltf` crate is not used, because it checks the whole file and refuses valid
//! ones over parts that have no bearing on their shape.

mod buffers;
mod data;
mod document;
mod draco;
mod materials;
mod meshopt_views;
mod scene;

use std::path::Path;

use serde::Deserialize;

use super::Progress;
use super::fit::Conventions;
use super::mesh::Contents;
use crate::content::decode;
use buffers::Buffers;
use document::Document;
use materials::Painter;

/// The extensions that change the shape and are read.
const READ: [&str; 5] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_draco_mesh_compression",
];
/// An extension with one of these words in its name leaves the shape alone.
const NOT_ABOUT_SHAPE: [&str; 10] = [
    "materials",
    "texture",
    "technique",
    "techniques",
    "lights",
    "animation",
    "audio",
    "interactivity",
    "physics",
    "xmp",
];

const OLD_VERSION: &str = "it is glTF 1, which Sandtable does not read; export it as glTF 2";

pub fn read(bytes: &[u8], path: &Path, progress: &Progress) -> Result<Contents, String> {
    let parts = if bytes.starts_with(b"glTF") {
        split_glb(bytes)?
    } else {
        Parts {
            json: bytes,
            binary: None,
        }
    };
    let document = parse(parts.json)?;
    if let Some(lacking) = document
        .extensions_required
        .iter()
        .find(|name| !is_understood(name))
    {
        return Err(format!(
            "it needs the glTF extension {lacking}, which Sandtable lacks; export it without that"
        ));
    }
    let buffers = Buffers::new(&document, path, parts.binary);
    let mut painter = Painter::new(&buffers);
    let soup = scene::triangles(&buffers, &mut painter, progress)?;
    Ok(Contents {
        count: soup.count(),
        soup,
        conventions: Conventions::GLTF,
        warnings: painter.warnings,
    })
}

fn is_understood(extension: &str) -> bool {
    READ.contains(&extension)
        || extension
            .split('_')
            .any(|word| NOT_ABOUT_SHAPE.contains(&word))
}

fn parse(json: &[u8]) -> Result<Document, String> {
    /// Version 1 keeps its buffers by name, where version 2 has a list.
    #[derive(Deserialize)]
    struct Version1 {
        #[serde(rename = "buffers")]
        _buffers: serde_json::Map<String, serde_json::Value>,
    }
    let text = decode(json);
    // Some programs pad a GLB file's text with zeros in place of spaces.
    let text = text.trim_end_matches('\0');
    serde_json::from_str(text).map_err(|error| match serde_json::from_str::<Version1>(text) {
        Ok(_) => OLD_VERSION.into(),
        Err(_) => format!("it is damaged or cut off: {error}"),
    })
}

struct Parts<'a> {
    json: &'a [u8],
    binary: Option<&'a [u8]>,
}

/// A GLB file is a header of three words, and then chunks, each of a length, a type and its data.
fn split_glb(bytes: &[u8]) -> Result<Parts<'_>, String> {
    const CUT_OFF: &str = "it is damaged or cut off: it ends in the middle of a part";
    let word = |offset: usize| {
        let word = bytes
            .get(offset..)
            .and_then(<[u8]>::first_chunk)
            .ok_or(CUT_OFF)?;
        Ok::<_, &str>(u32::from_le_bytes(*word) as usize)
    };
    if word(4)? == 1 {
        return Err(OLD_VERSION.into());
    }
    let declared = word(8)?;
    if declared > bytes.len() {
        return Err(format!(
            "it claims {declared} bytes but holds {}, so it is damaged or cut off",
            bytes.len()
        ));
    }
    let mut json = None;
    let mut binary = None;
    let mut offset = 12;
    while offset + 8 <= declared && binary.is_none() {
        let data = bytes[offset + 8..].get(..word(offset)?).ok_or(CUT_OFF)?;
        match &bytes[offset + 4..offset + 8] {
            b"JSON" => json = Some(data),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
        offset += 8 + data.len();
    }
    Ok(Parts {
        json: json.ok_or("it is damaged: its JSON part is missing")?,
        binary,
    })
}
