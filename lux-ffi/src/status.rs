//! Status codes, messages, and the guard that every call runs in.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::text::fixed_text;

/// The size of the text in a `LuxError`, with its NUL.
pub const LUX_ERROR_BYTES: usize = 1024;

/// How a call went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer that the call needs is null.
    NullPointer = 1,
    /// The buffer cannot hold the result.
    ShortBuffer = 2,
    /// A number is no value of its enum.
    BadEnum = 3,
    /// A number or a length is out of range, or a pointer is not aligned.
    OutOfRange = 4,
    /// Text, a file or a saved state was refused.
    BadInput = 5,
    /// There is no such tag or node, or nothing is left to poll.
    NotFound = 6,
    /// Lux has a bug. Free the handle that the call had.
    Panic = 7,
    /// The ledger does not hold this frame.
    TooFarBack = 8,
    /// The ledger has no room for a call of a hidden step.
    LedgerFull = 9,
    /// A step begins inside another, or ends without having begun.
    Unbracketed = 10,
}

/// What each status means, by its value.
const MESSAGES: [&CStr; LuxStatus::Unbracketed as usize + 1] = [
    c"ok",
    c"a pointer that the call needs is null",
    c"the buffer is too short; call again with the size that was reported",
    c"a number is no value of its enum; use the constants of lux.h",
    c"a number or a length is out of range, or a pointer is not aligned; lux.h gives each limit",
    c"the text, file or saved state was refused; pass a LuxError to learn why",
    c"there is no such tag or node, or nothing is left to poll",
    c"Lux has a bug; free the handle, and report the calls that led here",
    c"the ledger does not hold this frame; give it a larger window or rewind",
    c"the ledger has no room for this call; give it more calls for each frame",
    c"the steps are not bracketed; end each step once, before the next begins",
];

/// Why a call that reads input failed. Such calls take one last, and it may be null.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct LuxError {
    /// The place, the cause and the remedy, cut to fit. It is empty after a success.
    pub message: [c_char; LUX_ERROR_BYTES],
}

/// What a `LuxStatus` means, as static text. Any number gives some text.
#[unsafe(no_mangle)]
pub extern "C" fn lux_status_message(status: u32) -> *const c_char {
    MESSAGES.get(status as usize).unwrap_or(&c"not a status of Lux").as_ptr()
}

pub(crate) type Outcome<T = ()> = Result<T, LuxStatus>;

/// Runs the body of a call, so that no panic reaches C.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> LuxStatus {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(LuxStatus::Panic)).err().unwrap_or(LuxStatus::Ok)
}

/// [`guard`] for a call with one result. The body does not run unless there is a place for that.
#[inline(always)]
pub(crate) fn give<T>(result: Option<&mut MaybeUninit<T>>, body: impl FnOnce() -> Outcome<T>) -> LuxStatus {
    guard(|| {
        need(result)?.write(body()?);
        Ok(())
    })
}

/// A pointer that must not be null.
#[inline(always)]
pub(crate) fn need<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or(LuxStatus::NullPointer)
}

/// The value of an enum, as its `from_index` found it.
#[inline(always)]
pub(crate) fn known<T>(value: Option<T>) -> Outcome<T> {
    value.ok_or(LuxStatus::BadEnum)
}

/// The result of a check on a number.
#[inline(always)]
pub(crate) fn in_range<T, E>(checked: Result<T, E>) -> Outcome<T> {
    checked.map_err(|_| LuxStatus::OutOfRange)
}

/// A status, with more to say than its own message if input was refused.
pub(crate) struct Failure(LuxStatus, Option<String>);

impl From<LuxStatus> for Failure {
    fn from(status: LuxStatus) -> Self {
        Self(status, None)
    }
}

/// Input that was refused, and why.
pub(crate) fn refused(reason: impl Display) -> Failure {
    Failure(LuxStatus::BadInput, Some(reason.to_string()))
}

/// [`guard`] for a call that takes a [`LuxError`].
pub(crate) fn explain(
    error: Option<&mut MaybeUninit<LuxError>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> LuxStatus {
    let mut reason = None;
    let status = guard(|| {
        body().map_err(|Failure(status, detail)| {
            reason = detail;
            status
        })
    });
    if let Some(error) = error {
        let general = MESSAGES[status as usize].to_str().ok().filter(|_| status != LuxStatus::Ok);
        error.write(LuxError { message: fixed_text(reason.as_deref().or(general).unwrap_or_default()) });
    }
    status
}

/// Runs a constructor. The handle is null unless it succeeds.
pub(crate) fn construct<T>(
    handle: Option<&mut MaybeUninit<*mut T>>,
    error: Option<&mut MaybeUninit<LuxError>>,
    make: impl FnOnce() -> Result<T, Failure>,
) -> LuxStatus {
    explain(error, || {
        let handle = need(handle)?.write(std::ptr::null_mut());
        *handle = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::{LuxStatus, guard};

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("a bug")), LuxStatus::Panic);
    }
}
