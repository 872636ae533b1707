//! Typed reads of glTF data: any component type, interleaved, normalised or sparse.
//!
//! Elements are read one at a time, so nothing is allocated for a count that a file merely claims.

use super::buffers::Buffers;
use super::document::{self, Sparse};
use crate::error::{Result, refuse};

/// An array whose elements have `N` components.
pub struct Accessor<'a, const N: usize> {
    index: usize,
    pub count: usize,
    normalized: bool,
    /// Without it, elements are zero.
    dense: Option<Elements<'a>>,
    /// Rising indices, and the elements that replace those.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

/// Elements that are known to lie within their bytes.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: Component,
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Buffers<'_> {
    pub fn accessor<const N: usize>(&self, index: usize) -> Result<Accessor<'_, N>> {
        let accessor = self.document.accessor(index)?;
        self.open(index, accessor).map_err(|error| error.within(format_args!("accessor {index}")))
    }

    fn open<const N: usize>(
        &self,
        index: usize,
        json: &document::Accessor,
    ) -> Result<Accessor<'_, N>> {
        let shape = match N {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        if json.shape != shape {
            refuse!("its type is {:?} where {shape} is needed", json.shape);
        }
        let component = Component::new(json.component_type)?;
        let dense = |view| self.elements(view, json.byte_offset, json.count, component, N);
        let sparse = |Sparse { count, indices, values }: &Sparse| -> Result<_> {
            let index_type = Component::new(indices.component_type)?;
            Ok((
                self.elements(indices.buffer_view, indices.byte_offset, *count, index_type, 1)?,
                self.elements(values.buffer_view, values.byte_offset, *count, component, N)?,
            ))
        };
        Ok(Accessor {
            index,
            count: json.count,
            normalized: json.normalized,
            dense: json.buffer_view.map(dense).transpose()?,
            sparse: json.sparse.as_deref().map(sparse).transpose()?,
        })
    }

    fn elements(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
        width: usize,
    ) -> Result<Elements<'_>> {
        let (bytes, stride) = self.view(view)?;
        let size = width * component.size();
        let stride = stride.unwrap_or(size);
        if stride < size {
            refuse!("its elements of {size} bytes overlap at a stride of {stride}");
        }
        let needed =
            count.checked_sub(1).map_or(0, |n| n.saturating_mul(stride).saturating_add(size));
        match bytes.get(offset..) {
            Some(bytes) if bytes.len() >= needed => {
                Ok(Elements { bytes, stride, count, component })
            }
            _ => refuse!("its {count} elements run past the end of buffer view {view}"),
        }
    }
}

impl<const N: usize> Accessor<'_, N> {
    /// An element, which is finite.
    pub fn get(&self, element: usize) -> Result<[f64; N]> {
        if element >= self.count {
            refuse!(
                "element {element} of accessor {} is used, but it has {}",
                self.index,
                self.count
            );
        }
        let replaced =
            self.sparse.as_ref().and_then(|(at, values)| Some((values, at.find(element)?)));
        let Some((from, at)) = replaced.or(self.dense.as_ref().map(|dense| (dense, element)))
        else {
            return Ok([0.0; N]);
        };
        let value = from.get::<N>(at);
        if !value.iter().all(|component| component.is_finite()) {
            refuse!("element {element} of accessor {} is not finite: {value:?}", self.index);
        }
        Ok(match from.component.greatest() {
            Some(greatest) if self.normalized => value.map(|v| (v / greatest).max(-1.0)),
            _ => value,
        })
    }
}

impl Elements<'_> {
    fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let bytes = &self.bytes[element * self.stride..];
        std::array::from_fn(|i| self.component.read(&bytes[i * self.component.size()..]))
    }

    /// Where `wanted` is among rising scalars.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get::<1>(middle)[0] as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

impl Component {
    fn new(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => refuse!("component type {code} is unknown"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What stands for 1 in a normalised integer.
    fn greatest(self) -> Option<f64> {
        match self {
            Self::I8 => Some(i8::MAX.into()),
            Self::U8 => Some(u8::MAX.into()),
            Self::I16 => Some(i16::MAX.into()),
            Self::U16 => Some(u16::MAX.into()),
            Self::U32 | Self::F32 => None,
        }
    }

    fn read(self, b: &[u8]) -> f64 {
        match self {
            Self::I8 => b[0].cast_signed().into(),
            Self::U8 => b[0].into(),
            Self::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            Self::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            Self::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }
}
