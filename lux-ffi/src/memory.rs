//! The caller's text, arrays and buffers.

use std::ffi::{CStr, c_char};
use std::io::{self, Write};
use std::mem::MaybeUninit;

use crate::status::{Failure, LuxStatus, Outcome, need, refused};

/// # Safety
/// `text` is null, or ends in a NUL and stays unchanged for `'a`.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Result<&'a str, Failure> {
    need((!text.is_null()).then_some(()))?;
    // SAFETY: it is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| refused(format_args!("{error}; pass the text as UTF-8")))
}

/// Passes an array that Rust may look at. An empty one may be null.
#[inline]
fn check<T>(items: *const T, count: usize) -> Outcome<*const T> {
    if count == 0 {
        Ok(std::ptr::dangling())
    } else if items.is_null() {
        Err(LuxStatus::NullPointer)
    } else if !items.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(LuxStatus::OutOfRange)
    } else {
        Ok(items)
    }
}

/// # Safety
/// `items` is null, or points at `count` values that stay unchanged for `'a`.
#[inline]
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize) -> Outcome<&'a [T]> {
    // SAFETY: `check` has passed the pointer and the size, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(check(items, count)?, count) })
}

/// A caller's buffer. It keeps what fits and counts all, so that the caller learns the size needed.
pub(crate) struct Buffer<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `items` is null, or has room for `capacity` values that nothing else uses for `'a`.
    #[inline]
    pub unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Outcome<Self> {
        let items = check(items, capacity)?.cast_mut().cast();
        // SAFETY: `check` has passed the pointer and the size, and the caller promises the rest.
        let room = unsafe { std::slice::from_raw_parts_mut(items, capacity) };
        Ok(Self { room, count: need(count)?.write(0) })
    }

    #[inline]
    fn push(&mut self, item: T) {
        if let Some(place) = self.room.get_mut(*self.count) {
            place.write(item);
        }
        *self.count += 1;
    }

    /// Writes these items.
    #[inline]
    pub fn fill(mut self, items: impl IntoIterator<Item = T>) -> Outcome {
        items.into_iter().for_each(|item| self.push(item));
        if *self.count <= self.room.len() { Ok(()) } else { Err(LuxStatus::ShortBuffer) }
    }
}

impl Buffer<'_, c_char> {
    /// Writes text and its NUL. If they do not fit, the buffer holds empty text and not a part of it.
    pub fn print(mut self, print: impl FnOnce(&mut Self) -> io::Result<()>) -> Outcome {
        print(&mut self).map_err(|_| LuxStatus::BadInput)?;
        let fits = *self.count < self.room.len();
        if let Some(end) = self.room.get_mut(if fits { *self.count } else { 0 }) {
            end.write(0);
        }
        if fits { Ok(()) } else { Err(LuxStatus::ShortBuffer) }
    }
}

impl Write for Buffer<'_, c_char> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.iter().for_each(|&byte| self.push(byte as c_char));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
