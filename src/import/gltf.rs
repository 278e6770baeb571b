//! glTF and GLB: the triangles of the scene, each where its node puts it.

use std::path::Path;

use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};
use parry3d::glamx::{Mat4, Vec3};

use super::Progress;
use super::mesh::{Triangle, within_limit};
use crate::content::{beside, read_bytes};

/// Extensions that begin like this change only how a surface looks.
const ABOUT_LOOKS: [&str; 4] = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];

pub fn read(bytes: &[u8], path: &Path, progress: &Progress) -> Result<Vec<Triangle>, String> {
    let (document, mut blob) = open(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes))?;
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().ok_or_else(|| "its binary part is missing".to_owned()),
        gltf::buffer::Source::Uri(uri) => fetch(uri, path),
    });
    let buffers: Vec<Vec<u8>> = buffers.collect::<Result<_, _>>()?;

    let scene = document.default_scene().or(document.scenes().next()).ok_or("it holds no scene")?;
    let mut open: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut triangles, mut visited) = (Vec::new(), vec![false; document.nodes().len()]);
    while let Some((node, parent)) = open.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            return Err(format!("it is damaged: node {} has two parents, or is its own", node.index()));
        }
        let place = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        open.extend(node.children().map(|child| (child, place)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            progress.go_on()?;
            add(&primitive, place, &buffers, &mut triangles)?;
        }
    }
    Ok(triangles)
}

fn open(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), String> {
    let damaged = |error: gltf::Error| format!("it is damaged or cut off: {error}");
    let declared =
        bytes.strip_prefix(b"glTF").and_then(|rest| rest.get(4..)?.first_chunk()).map(|it| u32::from_le_bytes(*it));
    if let Some(declared) = declared.filter(|&declared| !(12..=bytes.len()).contains(&(declared as usize))) {
        return Err(format!("it claims {declared} bytes but holds {}, so it is damaged or cut off", bytes.len()));
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(damaged)?;
    let mut json = document.into_json();
    let needed = std::mem::take(&mut json.extensions_required);
    if let Some(lacking) = needed.iter().find(|name| !ABOUT_LOOKS.iter().any(|start| name.starts_with(start))) {
        return Err(format!("it needs the glTF extension {lacking}, which Sandtable lacks; export it without that"));
    }
    // Looks are not read, so they cannot be wrong. The crate's own check panics on a missing accessor.
    (json.materials, json.textures, json.images, json.animations) = Default::default();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        if primitive.attributes.values().any(|accessor| accessor.value() >= json.accessors.len()) {
            return Err("it is damaged: a mesh names data that the file does not hold".into());
        }
    }
    Ok((Document::from_json(json).map_err(damaged)?, blob))
}

fn fetch(uri: &str, path: &Path) -> Result<Vec<u8>, String> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, data)) => base64::engine::general_purpose::STANDARD
            .decode(data)
            .map_err(|error| format!("its data is damaged: {error}")),
        None => {
            let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            beside(path, &name).and_then(|file| read_bytes(&file, 512)).map_err(|problem| problem.to_string())
        }
    }
}

fn add(primitive: &Primitive, place: Mat4, buffers: &[Vec<u8>], triangles: &mut Vec<Triangle>) -> Result<(), String> {
    let corners_of: fn(usize) -> [usize; 3] = match primitive.mode() {
        Mode::Triangles => |face| [3 * face, 3 * face + 1, 3 * face + 2],
        Mode::TriangleStrip => |face| [face, face + 1, face + 2],
        Mode::TriangleFan => |face| [0, face + 1, face + 2],
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return Ok(()),
    };
    let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(()) };
    let count = primitive.indices().unwrap_or(positions.clone()).count();
    let faces = if primitive.mode() == Mode::Triangles { count / 3 } else { count.saturating_sub(2) };
    within_limit(triangles.len().saturating_add(faces))?;

    let short = || "it claims more triangles than it holds, so it is damaged or cut off".to_owned();
    let whole_numbers = [DataType::U8, DataType::U16, DataType::U32];
    let indices_fit = primitive.indices().is_none_or(|indices| fits(&indices, Dimensions::Scalar, &whole_numbers));
    if !(indices_fit && fits(&positions, Dimensions::Vec3, &[DataType::F32])) {
        return Err(short());
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<Vec3> =
        reader.read_positions().ok_or_else(short)?.map(|at| place.transform_point3(at.into())).collect();
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or_else(short)?.into_u32().collect(),
        None => (0..count as u32).collect(),
    };
    for face in 0..faces {
        let corner = |corner: usize| positions.get(*indices.get(corner)? as usize).copied();
        let [Some(a), Some(b), Some(c)] = corners_of(face).map(corner) else { return Err(short()) };
        triangles.push([a, b, c]);
    }
    Ok(())
}

/// What the crate's reader takes for granted, and panics without.
fn fits(accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> bool {
    let sane = |number: usize| number <= u32::MAX as usize / 256;
    let sound = |view: &gltf::buffer::View| {
        view.offset().checked_add(view.length()).is_some()
            && view.stride().is_none_or(|stride| stride >= accessor.size())
    };
    let patched = |sparse: gltf::accessor::sparse::Sparse| {
        sparse.count() > 0 && sane(sparse.count()) && sound(&sparse.values().view())
    };
    (accessor.dimensions() == dimensions && types.contains(&accessor.data_type()))
        && (accessor.count() > 0 && sane(accessor.count()) && accessor.offset() <= u32::MAX as usize)
        && accessor.view().is_none_or(|view| sound(&view))
        && accessor.sparse().is_none_or(patched)
}
