//! Buffer views that are packed by EXT_meshopt_compression or KHR_meshopt_compression.

use super::document::MeshoptView;

const DAMAGED: &str = "it is damaged: its meshopt data cannot be unpacked";

/// meshoptimizer trusts its caller with the sizes, so each mode checks those that it allows.
pub fn unpack(view: &MeshoptView, packed: &[u8]) -> Result<Vec<u8>, String> {
    let count = view.count.get();
    let stride = view.byte_stride.get();
    // No codec packs more than about a thousand bytes into one.
    if count * stride / 2048 > packed.len() {
        return Err(DAMAGED.into());
    }
    let indices = match view.mode.as_str() {
        "ATTRIBUTES" => return filtered(attributes(packed, count, stride)?, view),
        "TRIANGLES" if count.is_multiple_of(3) => meshopt::decode_index_buffer(packed, count),
        "INDICES" => meshopt::decode_index_sequence(packed, count),
        _ => return Err(DAMAGED.into()),
    };
    let indices: Vec<u32> = indices.map_err(|_| DAMAGED)?;
    if !matches!(stride, 2 | 4) {
        return Err(DAMAGED.into());
    }
    let bytes = |index: u32| index.to_le_bytes().into_iter().take(stride);
    Ok(indices.into_iter().flat_map(bytes).collect())
}

/// The crate takes the size of an element from its type, so there is a type for each stride.
fn attributes(packed: &[u8], count: usize, stride: usize) -> Result<Vec<u8>, String> {
    fn of_words<const N: usize>(packed: &[u8], count: usize) -> Result<Vec<u8>, String>
    where
        [[u8; 4]; N]: Default,
    {
        let elements = meshopt::decode_vertex_buffer::<[[u8; 4]; N]>(packed, count);
        let words = elements.map_err(|_| DAMAGED)?.into_flattened();
        Ok(words.into_flattened())
    }
    macro_rules! by_words {
        ($($words:literal)*) => {
            match stride / 4 {
                $($words if stride.is_multiple_of(4) => of_words::<$words>(packed, count),)*
                _ => Err(format!(
                    "its meshopt data has elements of {stride} bytes, and Sandtable reads \
                     multiples of 4 up to 128"
                )),
            }
        };
    }
    by_words!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32)
}

/// The octahedral filter is not here, because it is only for normals and tangents.
fn filtered(mut bytes: Vec<u8>, view: &MeshoptView) -> Result<Vec<u8>, String> {
    match (view.filter.as_deref(), view.byte_stride.get()) {
        (None | Some("NONE"), _) => {}
        (Some("EXPONENTIAL"), _) => {
            let filter = meshopt::decode_filter_exp::<1>;
            as_numbers(&mut bytes, u32::from_le_bytes, u32::to_le_bytes, filter);
        }
        (Some("QUATERNION"), 8) => {
            let filter = meshopt::decode_filter_quat;
            as_numbers(&mut bytes, i16::from_le_bytes, i16::to_le_bytes, filter);
        }
        (Some("COLOR"), 4) => meshopt::decode_filter_color::<u8>(bytes.as_chunks_mut().0),
        (Some("COLOR"), 8) => {
            let filter = meshopt::decode_filter_color::<u16>;
            as_numbers(&mut bytes, u16::from_le_bytes, u16::to_le_bytes, filter);
        }
        _ => return Err(DAMAGED.into()),
    }
    Ok(bytes)
}

/// Runs a filter on some bytes, as elements of `N` numbers.
fn as_numbers<T, const BYTES: usize, const N: usize>(
    bytes: &mut [u8],
    read: fn([u8; BYTES]) -> T,
    write: fn(T) -> [u8; BYTES],
    filter: fn(&mut [[T; N]]),
) {
    let (slots, _) = bytes.as_chunks_mut::<BYTES>();
    let mut numbers: Vec<T> = slots.iter().copied().map(read).collect();
    filter(numbers.as_chunks_mut().0);
    for (slot, number) in slots.iter_mut().zip(numbers) {
        *slot = write(number);
    }
}
