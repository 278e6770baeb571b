//! Primitives that are packed by KHR_draco_mesh_compression.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, MeshDecoder};

use super::buffers::Buffers;
use super::data::{Component, Unpacked};
use super::document::{Draco, Primitive};
use crate::import::mesh::{MOST_MEGABYTES, UNPACKS_TOO_LARGE};
use crate::import::soup::MOST_TRIANGLES;

/// What takes the place of each of a primitive's accessors, by the accessor's index.
pub fn unpack(
    primitive: &Primitive,
    draco: &Draco,
    buffers: &Buffers,
) -> Result<BTreeMap<usize, Unpacked>, String> {
    let mesh = decode(buffers.view(draco.buffer_view)?)?;
    let points = mesh.num_points();
    let mut unpacked = BTreeMap::new();

    let indices = primitive
        .indices
        .ok_or("it is damaged: a Draco primitive has no indices")?;
    buffers.take(12 * mesh.num_faces() as u64)?;
    let corners = mesh.faces().iter().flatten();
    let faces = Unpacked {
        bytes: corners.flat_map(|point| point.0.to_le_bytes()).collect(),
        component: Component::U32,
        count: 3 * mesh.num_faces(),
    };
    unpacked.insert(indices.get(), faces);

    for (name, id) in &draco.attributes.0 {
        let is_unused = matches!(name.as_str(), "NORMAL" | "TANGENT") || name.starts_with('_');
        let Some(index) = primitive.attributes.get(name).filter(|_| !is_unused) else {
            continue;
        };
        let accessor = index.of(&buffers.document.accessors, "accessor")?;
        let attribute = mesh
            .attribute_by_unique_id(id.get() as u32)
            .ok_or_else(|| format!("it is damaged: its Draco data has no {name}"))?;
        buffers.take(4 * accessor.width() as u64 * points as u64)?;
        let mut numbers = attribute.read_f32s(points, accessor.width());
        if accessor.normalized && attribute.data_type().is_integral() {
            let component = Component::with_code(accessor.component_type)?;
            for number in &mut numbers {
                *number = component.normalize(f64::from(*number)) as f32;
            }
        }
        let values = Unpacked {
            bytes: numbers.into_iter().flat_map(f32::to_le_bytes).collect(),
            component: Component::F32,
            count: points,
        };
        unpacked.insert(index.get(), values);
    }
    Ok(unpacked)
}

fn decode(bytes: &[u8]) -> Result<draco_core::Mesh, String> {
    let limits = DecodeLimits::default()
        .with_max_faces(MOST_TRIANGLES as u64)
        .with_max_points(3 * MOST_TRIANGLES as u64)
        .with_max_decoded_bytes(MOST_MEGABYTES << 20);
    let mut buffer = DecoderBuffer::new(bytes).with_limits(limits);
    let mut mesh = draco_core::Mesh::new();
    match MeshDecoder::new().decode(&mut buffer, &mut mesh) {
        Ok(()) => Ok(mesh),
        Err(error) if error.kind() == ErrorKind::LimitExceeded => {
            Err(format!("{UNPACKS_TOO_LARGE} or 5 million triangles"))
        }
        Err(error) => Err(format!(
            "it is damaged: its Draco data cannot be unpacked ({error})"
        )),
    }
}
