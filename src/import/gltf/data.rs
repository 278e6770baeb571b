//! The numbers that a glTF file's accessors hold.

use std::collections::BTreeMap;

use super::buffers::{Buffers, TOO_SHORT};
use super::document::{Document, Primitive, Whole};
use super::draco;

pub struct Data<'a> {
    document: &'a Document,
    buffers: &'a Buffers<'a>,
    /// What takes the place of some accessors, by their indices.
    unpacked: BTreeMap<usize, Unpacked>,
}

/// An accessor's elements with no gaps between them, and already normalised.
pub struct Unpacked {
    pub bytes: Vec<u8>,
    pub component: Component,
    pub count: usize,
}

impl<'a> Data<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self {
            document: buffers.document,
            buffers,
            unpacked: BTreeMap::new(),
        }
    }

    /// The accessors as a primitive sees them, which may pack its own.
    pub fn of_primitive(buffers: &'a Buffers<'a>, primitive: &Primitive) -> Result<Self, String> {
        let mut data = Self::new(buffers);
        if let Some(packed) = &primitive.extensions.draco {
            data.unpacked = draco::unpack(primitive, packed, buffers)?;
        }
        Ok(data)
    }

    /// How many elements an accessor claims to have.
    pub fn count(&self, index: Whole) -> Result<usize, String> {
        let claimed = index.of(&self.document.accessors, "accessor")?.count.get();
        let unpacked = self.unpacked.get(&index.get());
        Ok(unpacked.map_or(claimed, |unpacked| unpacked.count))
    }

    /// An accessor whose elements must have `N` numbers each.
    pub fn elements<const N: usize>(&self, index: Whole) -> Result<Elements<'_, N>, String> {
        let accessor = index.of(&self.document.accessors, "accessor")?;
        let wrong_type = || {
            let number = index.get();
            format!("it is damaged: the elements of accessor {number} should have {N} numbers")
        };
        if accessor.width() != N {
            return Err(wrong_type());
        }
        if let Some(unpacked) = self.unpacked.get(&index.get()) {
            return unpacked.elements().ok_or_else(wrong_type);
        }
        let component = Component::with_code(accessor.component_type)?;
        let mut elements = Elements {
            count: accessor.count.get(),
            normalized: accessor.normalized,
            dense: None,
            sparse: None,
        };
        if let Some(view) = accessor.buffer_view {
            elements.dense =
                Some(self.array(view, accessor.byte_offset, component, accessor.count)?);
        }
        if let Some(sparse) = &accessor.sparse {
            let index_component = Component::with_code(sparse.indices.component_type)?;
            elements.sparse = Some(Replacements {
                indices: self.array(
                    sparse.indices.buffer_view,
                    sparse.indices.byte_offset,
                    index_component,
                    sparse.count,
                )?,
                values: self.array(
                    sparse.values.buffer_view,
                    sparse.values.byte_offset,
                    component,
                    sparse.count,
                )?,
            });
        }
        Ok(elements)
    }

    /// Like [`Self::elements`], for an accessor that may be left out.
    pub fn optional<const N: usize>(
        &self,
        index: Option<Whole>,
    ) -> Result<Option<Elements<'_, N>>, String> {
        index.map(|index| self.elements(index)).transpose()
    }

    fn array<const N: usize>(
        &self,
        view: Whole,
        offset: Whole,
        component: Component,
        count: Whole,
    ) -> Result<Array<'_, N>, String> {
        let bytes = self.buffers.view(view)?;
        let bytes = bytes.get(offset.get()..).ok_or(TOO_SHORT)?;
        let view = view.of(&self.document.buffer_views, "buffer view")?;
        let size = N * component.size();
        let stride = view.byte_stride.get().max(size);
        let held = bytes
            .len()
            .checked_sub(size)
            .map_or(0, |rest| rest / stride + 1);
        if count.get() > held {
            return Err(TOO_SHORT.into());
        }
        Ok(Array {
            bytes,
            stride,
            component,
            count: count.get(),
        })
    }
}

impl Unpacked {
    fn elements<const N: usize>(&self) -> Option<Elements<'_, N>> {
        let dense = Array {
            bytes: &self.bytes,
            stride: N * self.component.size(),
            component: self.component,
            count: self.count,
        };
        (dense.stride * self.count == self.bytes.len()).then_some(Elements {
            count: self.count,
            normalized: false,
            dense: Some(dense),
            sparse: None,
        })
    }
}

/// An accessor's elements, read one at a time: many small primitives may share one large accessor.
pub struct Elements<'a, const N: usize> {
    pub count: usize,
    normalized: bool,
    /// The elements before any replacements. They are all zeros if this is `None`.
    dense: Option<Array<'a, N>>,
    sparse: Option<Replacements<'a, N>>,
}

impl<const N: usize> Elements<'_, N> {
    pub fn get(&self, index: usize) -> Result<[f32; N], String> {
        Ok(self.exact(index)?.map(|number| number as f32))
    }

    /// Like [`Self::get`], for elements that are themselves indices.
    pub fn indices(&self, index: usize) -> Result<[usize; N], String> {
        Ok(self.exact(index)?.map(|number| number as usize))
    }

    fn exact(&self, index: usize) -> Result<[f64; N], String> {
        if index >= self.count {
            return Err(format!(
                "it is damaged: it uses item {index} of a list that holds only {}",
                self.count
            ));
        }
        let replaced = self
            .sparse
            .as_ref()
            .and_then(|sparse| Some((&sparse.values, sparse.position_of(index)?)));
        let original = self.dense.as_ref().map(|dense| (dense, index));
        let Some((array, position)) = replaced.or(original) else {
            return Ok([0.0; N]);
        };
        let numbers = array.get(position);
        Ok(if self.normalized {
            numbers.map(|number| array.component.normalize(number))
        } else {
            numbers
        })
    }
}

struct Replacements<'a, const N: usize> {
    /// Which elements are replaced, in rising order.
    indices: Array<'a, 1>,
    values: Array<'a, N>,
}

impl<const N: usize> Replacements<'_, N> {
    fn position_of(&self, index: usize) -> Option<usize> {
        let mut range = 0..self.indices.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let [found] = self.indices.get(middle);
            match (found as usize).cmp(&index) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Greater => range.end = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

/// Bytes that are known to hold `count` elements.
struct Array<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
    count: usize,
}

impl<const N: usize> Array<'_, N> {
    fn get(&self, index: usize) -> [f64; N] {
        std::array::from_fn(|part| {
            self.component
                .read(&self.bytes[index * self.stride + part * self.component.size()..])
        })
    }
}

#[derive(Clone, Copy)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn with_code(code: Whole) -> Result<Self, String> {
        match code.get() {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            other => Err(format!(
                "it is damaged: {other} is not a component type of glTF"
            )),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of some bytes.
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }

    /// A whole number as a share of the largest that this component can hold.
    pub fn normalize(self, number: f64) -> f64 {
        let largest: f64 = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 | Self::F32 => return number,
        };
        (number / largest).max(-1.0)
    }
}
