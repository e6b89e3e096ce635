//! The config tree.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use lux_datatable::{DataTable, DataTablePath, Kind, Node};

use crate::memory::{self, Buffer};
use crate::same_values;
use crate::status::{Failure, LuxError, LuxStatus, construct, explain, give, guard, need, refused};

/// A node's type tag, with the game's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxNodeKind {
    /// Never set. No node in a table has it.
    None,
    /// Null.
    Null,
    /// Text, which enum values are too.
    String,
    /// A double.
    Number,
    /// True or false.
    Boolean,
    /// Rows.
    Array,
    /// Entries by key.
    Object,
}

same_values!(LuxNodeKind, Kind: None, Null, String, Number, Boolean, Array, Object);

/// A node of a table. The fields of the other kinds are 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxValue {
    /// A `LuxNodeKind`.
    pub kind: u32,
    /// A boolean's value.
    pub boolean: bool,
    /// A number's value.
    pub number: f64,
    /// A string's bytes, with no NUL. They last until the table is next written or freed.
    pub text: *const c_char,
    /// A string's bytes, an array's rows or an object's entries.
    pub length: usize,
}

/// A config tree. Keys ignore ASCII case, and keep their order.
#[derive(Debug)]
pub struct LuxTable(pub(crate) DataTable);

/// The way from a table's root to a node, parsed once for use on any table.
#[derive(Debug)]
pub struct LuxPath(DataTablePath);

/// Makes a table from a JSON object, such as `{}`. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_table_new(
    json: *const c_char,
    table: Option<&mut MaybeUninit<*mut LuxTable>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(table, error, || {
        // SAFETY: the header's rule for pointers.
        serde_json::from_str(unsafe { memory::text(json) }?).map(LuxTable).map_err(refused)
    })
}

/// Frees a table. Its snapshots live on.
#[unsafe(no_mangle)]
pub extern "C" fn lux_table_free(table: Option<Box<LuxTable>>) {
    drop(table);
}

/// Makes one table equal to another, to take or restore a snapshot. They share their nodes until one is
/// written, so nothing is copied. Nodes that only `to` held are freed.
#[unsafe(no_mangle)]
pub extern "C" fn lux_table_copy(to: Option<&mut LuxTable>, from: Option<&LuxTable>) -> LuxStatus {
    guard(|| {
        need(to)?.0.clone_from(&need(from)?.0);
        Ok(())
    })
}

/// Parses a path such as `PlayerRight[0].PlayerParam.Gauge.LifeInit`. Empty text is the root. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_path_new(
    text: *const c_char,
    path: Option<&mut MaybeUninit<*mut LuxPath>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    construct(path, error, || unsafe { memory::text(text) }?.parse().map(LuxPath).map_err(refused))
}

/// Frees a path.
#[unsafe(no_mangle)]
pub extern "C" fn lux_path_free(path: Option<Box<LuxPath>>) {
    drop(path);
}

#[inline]
fn find<'t>(table: Option<&'t LuxTable>, path: Option<&LuxPath>) -> Result<&'t Node, LuxStatus> {
    need(table)?.0.get(&need(path)?.0).ok_or(LuxStatus::NotFound)
}

/// The node at a path, or `LUX_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_table_get(
    table: Option<&LuxTable>,
    path: Option<&LuxPath>,
    value: Option<&mut MaybeUninit<LuxValue>>,
) -> LuxStatus {
    give(value, || {
        let node = find(table, path)?;
        Ok(LuxValue {
            kind: node.kind() as u32,
            boolean: node.as_bool().unwrap_or_default(),
            number: node.as_f64().unwrap_or_default(),
            text: node.as_str().map_or(std::ptr::null(), |text| text.as_ptr().cast()),
            length: node.as_str().map(str::len).or(node.row_count()).unwrap_or_else(|| node.entries().len()),
        })
    })
}

/// The number at a path, rounded half away from zero as the game does. Anything else, and a number
/// outside `int32_t`, is `LUX_STATUS_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_table_get_int32(
    table: Option<&LuxTable>,
    path: Option<&LuxPath>,
    value: Option<&mut MaybeUninit<i32>>,
) -> LuxStatus {
    give(value, || find(table, path)?.as_i32().ok_or(LuxStatus::OutOfRange))
}

/// The node at a path as JSON text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_table_get_json(
    table: Option<&LuxTable>,
    path: Option<&LuxPath>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (buffer, node) = (unsafe { Buffer::new(buffer, capacity, length) }?, find(table, path)?);
        buffer.print(|buffer| Ok(serde_json::to_writer(buffer, node)?))
    })
}

fn set(table: Option<&mut LuxTable>, path: Option<&LuxPath>, node: Node) -> Result<(), Failure> {
    need(table)?.0.set(&need(path)?.0, node).map_err(refused)
}

/// Writes a finite number, and creates missing parents. A row equal to the length appends. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_table_set_number(
    table: Option<&mut LuxTable>,
    path: Option<&LuxPath>,
    number: f64,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || set(table, path, number.try_into().map_err(refused)?))
}

/// Writes any value given as JSON, such as `true`, `"STG002"` or a whole object. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_table_set_json(
    table: Option<&mut LuxTable>,
    path: Option<&LuxPath>,
    json: *const c_char,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        set(table, path, serde_json::from_str(unsafe { memory::text(json) }?).map_err(refused)?)
    })
}
