//! The bytes of a glTF file's buffers and their views. Each is fetched or unpacked when it is first
//! needed, so one that holds only animations may be missing.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::document::{Document, Whole};
use super::meshopt_views;
use crate::import::mesh::{MOST_MEGABYTES, UNPACKS_TOO_LARGE};
use crate::import::neighbours;

pub const TOO_SHORT: &str = "it claims more triangles than it holds, so it is damaged or cut off";

type Lazy = OnceCell<Result<Vec<u8>, String>>;

pub struct Buffers<'a> {
    pub document: &'a Document,
    pub path: &'a Path,
    /// The binary part of a GLB file.
    binary: Option<&'a [u8]>,
    fetched: Vec<Lazy>,
    unpacked_views: Vec<Lazy>,
    /// The bytes that have been fetched and unpacked so far.
    taken: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, path: &'a Path, binary: Option<&'a [u8]>) -> Self {
        Self {
            document,
            path,
            binary,
            fetched: vec![OnceCell::new(); document.buffers.len()],
            unpacked_views: vec![OnceCell::new(); document.buffer_views.len()],
            taken: Cell::new(0),
        }
    }

    pub fn view(&self, index: Whole) -> Result<&[u8], String> {
        let view = index.of(&self.document.buffer_views, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt() else {
            return self.slice(view.buffer, view.byte_offset, view.byte_length);
        };
        let unpack = || {
            self.take(packed.count.get() as u64 * packed.byte_stride.get() as u64)?;
            let bytes = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
            meshopt_views::unpack(packed, bytes)
        };
        let unpacked = self.unpacked_views[index.get()].get_or_init(unpack);
        unpacked.as_deref().map_err(String::clone)
    }

    /// Why the buffer behind a view cannot be had, if it cannot.
    pub fn lack(&self, view: Whole) -> Option<String> {
        let view = self.document.buffer_views.get(view.get())?;
        let packed = view.extensions.meshopt();
        let index = packed.map_or(view.buffer, |packed| packed.buffer);
        self.document.buffers.get(index.get())?;
        self.buffer(index).err()
    }

    /// Counts some bytes against the limit on what one file may unpack to.
    pub fn take(&self, bytes: u64) -> Result<(), String> {
        self.taken.set(self.taken.get().saturating_add(bytes));
        if self.taken.get() > MOST_MEGABYTES << 20 {
            return Err(UNPACKS_TOO_LARGE.into());
        }
        Ok(())
    }

    fn slice(&self, buffer: Whole, offset: Whole, length: Whole) -> Result<&[u8], String> {
        let rest = self.buffer(buffer)?.get(offset.get()..).ok_or(TOO_SHORT)?;
        Ok(rest.get(..length.get()).ok_or(TOO_SHORT)?)
    }

    fn buffer(&self, index: Whole) -> Result<&[u8], String> {
        let Some(uri) = &index.of(&self.document.buffers, "buffer")?.uri else {
            return self
                .binary
                .ok_or_else(|| "its binary part is missing".into());
        };
        let fetched = self.fetched[index.get()].get_or_init(|| {
            self.take(0)?;
            let bytes = fetch(uri, self.path, MOST_MEGABYTES)?;
            self.take(bytes.len() as u64)?;
            Ok(bytes)
        });
        fetched.as_deref().map_err(String::clone)
    }
}

/// The bytes that a URI holds, or those of the file that it names.
pub fn fetch(uri: &str, path: &Path, most_megabytes: u64) -> Result<Vec<u8>, String> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    if let Some((_, data)) = uri
        .strip_prefix("data:")
        .and_then(|data| data.split_once(";base64,"))
    {
        return BASE64
            .decode(data)
            .map_err(|error| format!("its data is damaged: {error}"));
    }
    neighbours::read(path, &file_name(uri), most_megabytes)
}

pub fn file_name(uri: &str) -> String {
    let name = percent_encoding::percent_decode_str(uri);
    name.decode_utf8_lossy().into()
}
