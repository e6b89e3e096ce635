//! Text in a C struct.

use std::ffi::c_char;

/// As much of the text as fits before a NUL, cut between characters.
#[inline]
pub(crate) fn fixed_text<const BYTES: usize>(text: &str) -> [c_char; BYTES] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(BYTES - 1)];
    std::array::from_fn(|at| kept.get(at).map_or(0, |&byte| byte as c_char))
}
