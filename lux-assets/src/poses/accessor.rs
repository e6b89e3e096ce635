//! Arrays of numbers out of a file's buffers, with every bound checked.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, sparse::Sparse};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, buffer::View};
use rustc_hash::FxHashMap;

use super::error::{GltfProblem, entry, malformed, within};
use super::source::{Array, Buffer, Source};
use crate::files::MIB;

/// The most key times and values that are read for one clip.
pub const MAX_CLIP_NUMBERS: usize = 1 << 24;

/// The most bytes of buffers that one clip's arrays span, with the gaps of interleaved ones.
pub const MAX_CLIP_BYTES: u64 = 256 * MIB;

/// Reads each accessor once.
pub(super) struct Accessors<'a> {
    source: &'a Source<'a>,
    buffers: FxHashMap<usize, Buffer>,
    bytes_read: usize,
    arrays: FxHashMap<(usize, usize), Rc<Vec<f32>>>,
    numbers_read: usize,
}

/// Where an array lies in a view.
struct Layout {
    view: Index<View>,
    offset: u64,
    count: usize,
    element_bytes: usize,
}

impl<'a> Accessors<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        let (buffers, arrays) = Default::default();
        Self { source, buffers, bytes_read: 0, arrays, numbers_read: 0 }
    }

    /// All the numbers of an accessor whose elements have `width` each. They are finite.
    pub fn read(&mut self, index: Index<Accessor>, width: usize) -> Result<Rc<Vec<f32>>, GltfProblem> {
        let index = index.value();
        if let Some(numbers) = self.arrays.get(&(index, width)) {
            return Ok(numbers.clone());
        }
        let bad = |how: &str| malformed(format!("accessor {index} {how}"));
        let accessor = entry(&self.source.document.accessors, "accessor", index)?;
        let component = match (accessor.component_type, accessor.type_) {
            (Checked::Valid(GenericComponentType(component)), Checked::Valid(shape))
                if shape.multiplicity() == width =>
            {
                component
            }
            _ => return Err(bad("has the wrong type for its use")),
        };
        let count = usize::try_from(accessor.count.0).unwrap_or(usize::MAX);
        self.numbers_read = self.numbers_read.saturating_add(count.saturating_mul(width));
        within(self.numbers_read, MAX_CLIP_NUMBERS, "numbers in the clip")?;

        let mut numbers = vec![0.0; count * width];
        let element_bytes = component.size() * width;
        let mut store = |place: usize, element: &[u8]| {
            for (number, bytes) in numbers[place * width..].iter_mut().zip(element.chunks(component.size())) {
                *number = decode(bytes, component, accessor.normalized);
            }
        };
        if let Some(view) = accessor.buffer_view {
            let layout = Layout {
                view,
                offset: accessor.byte_offset.map_or(0, |offset| offset.0),
                count,
                element_bytes,
            };
            self.each_element(layout, &mut store)?;
        }
        if let Some(sparse) = &accessor.sparse {
            let places = self.sparse_places(sparse, count)?.ok_or_else(|| bad("has bad sparse indices"))?;
            let (view, offset) = (sparse.values.buffer_view, sparse.values.byte_offset.0);
            let layout = Layout { view, offset, count: places.len(), element_bytes };
            self.each_element(layout, |index, element| store(places[index] as usize, element))?;
        }
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(bad("holds a number that is NaN or infinite"));
        }
        Ok(self.arrays.entry((index, width)).or_insert(Rc::new(numbers)).clone())
    }

    /// The elements that a sparse accessor replaces, if all are below `total`.
    fn sparse_places(&mut self, sparse: &Sparse, total: usize) -> Result<Option<Vec<u32>>, GltfProblem> {
        let count = usize::try_from(sparse.count.0).ok().filter(|&count| count <= total);
        let (Checked::Valid(IndexComponentType(component)), Some(count)) =
            (sparse.indices.component_type, count)
        else {
            return Ok(None);
        };
        let (view, offset) = (sparse.indices.buffer_view, sparse.indices.byte_offset.0);
        let (layout, mut places) =
            (Layout { view, offset, count, element_bytes: component.size() }, Vec::new());
        self.each_element(layout, |_, bytes| places.push(little_endian(bytes)))?;
        Ok(places.iter().all(|&place| (place as usize) < total).then_some(places))
    }

    /// Hands `take` each element of an array, with its index.
    fn each_element(&mut self, layout: Layout, take: impl FnMut(usize, &[u8])) -> Result<(), GltfProblem> {
        let Layout { view: index, offset, count, element_bytes } = layout;
        let view = self.source.document.view(index.value())?;
        let buffer = match self.buffers.entry(view.buffer) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.source.buffer(view.buffer)?),
        };
        let stride = view.byte_stride.max(element_bytes);
        let place = || {
            let length = count.checked_sub(1)?.checked_mul(stride)?.checked_add(element_bytes)?;
            let fits = view.byte_offset.checked_add(view.byte_length)? <= buffer.len()
                && offset.checked_add(length as u64)? <= view.byte_length;
            let gap = (stride - element_bytes).try_into().ok()?;
            fits.then(|| (Array { start: view.byte_offset + offset, count, element_bytes, gap }, length))
        };
        let (array, length) = place()
            .ok_or_else(|| malformed(format!("an array in buffer view {index} is empty or cut short")))?;
        self.bytes_read = self.bytes_read.saturating_add(length);
        within(self.bytes_read, MAX_CLIP_BYTES as usize, "bytes in the clip")?;
        buffer.read(array, take)
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| (number << 8) | u32::from(byte))
}

fn decode(bytes: &[u8], component: ComponentType, normalized: bool) -> f32 {
    let bits = little_endian(bytes);
    let (value, full) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), i8::MAX.into()),
        ComponentType::U8 => (bits as f32, u8::MAX.into()),
        ComponentType::I16 => (f32::from(bits as i16), i16::MAX.into()),
        ComponentType::U16 => (bits as f32, u16::MAX.into()),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / full).max(-1.0) } else { value }
}
