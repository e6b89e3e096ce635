//! The game's helper calls, for code that follows a hook line by line.

use crate::node::{Node, NotFinite};
use crate::path::DataTablePath;
use crate::table::DataTable;
use crate::write::WriteError;

/// A value that is bound to a path and not yet committed.
///
/// This is the pattern of every writer in the game:
///
/// ```
/// use lux_datatable::{DataTable, DataTablePath};
///
/// let mut config_table = DataTable::new();
///
/// let p = DataTablePath::new(); //                             LuxDataTablePath_Ctor
/// let out = p.append_string("PlayerRight"); //                 LuxDataTablePath_AppendString
/// let out = out.append_int(0); //                              LuxDataTablePath_AppendInt
/// let out = out.append_string("PlayerParam");
/// let out = out.append_string("Gauge");
/// let resolved = out.add_float_row("LifeInit", 240.0)?; //     LuxDataTable_AddFloatRow
/// assert_eq!(config_table, DataTable::new()); //               nothing shows yet
///
/// config_table.commit(&resolved)?; //                          LuxDataTable_Commit
/// let life = config_table.lookup("PlayerRight[0].PlayerParam.Gauge.LifeInit")?;
/// assert_eq!(life.and_then(|node| node.as_f32()), Some(240.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use = "nothing is written until it is committed"]
pub struct Assignment {
    /// Where the value goes.
    pub path: DataTablePath,
    /// The value.
    pub value: Node,
}

impl Node {
    /// A whole number (`LuxDataTableValue_MakeInt`, `0x142ED0CC0`).
    #[doc(alias = "LuxDataTableValue_MakeInt")]
    pub fn make_int(value: i32) -> Self {
        value.into()
    }

    /// A boolean (`LuxDataTableValue_MakeBool`, `0x142ED1630`).
    #[doc(alias = "LuxDataTableValue_MakeBool")]
    pub fn make_bool(value: bool) -> Self {
        value.into()
    }

    /// An enum value, which is its literal text (`LuxDataTableValue_MakeEnumStringW`, `0x142ED1100`).
    #[doc(alias = "LuxDataTableValue_MakeEnumStringW")]
    pub fn make_enum_string(literal: &str) -> Self {
        literal.into()
    }

    /// A float, widened to a double (`LuxDataTablePath_AppendFloat`, `0x142ED0E30`, which despite its
    /// name appends nothing).
    #[doc(alias = "LuxDataTablePath_AppendFloat")]
    pub fn make_float(value: f32) -> Result<Self, NotFinite> {
        value.try_into()
    }
}

impl DataTablePath {
    /// Binds a value to this path (`LuxDataTablePath_AssignValue`, `0x142ED9550`).
    #[doc(alias = "LuxDataTablePath_AssignValue")]
    pub fn assign_value(&self, value: Node) -> Assignment {
        Assignment { path: self.clone(), value }
    }

    /// Binds a float to `key` below this path (`LuxDataTable_AddFloatRow`, `0x142F4E370`).
    #[doc(alias = "LuxDataTable_AddFloatRow")]
    pub fn add_float_row(&self, key: &str, value: f32) -> Result<Assignment, NotFinite> {
        Ok(Assignment { path: self.clone().append_string(key), value: Node::make_float(value)? })
    }
}

impl DataTable {
    /// A handle on the node at `path`, or the null node (`LuxDataTable_Resolve`, `0x142F2EE30`).
    #[doc(alias = "LuxDataTable_Resolve")]
    pub fn resolve(&self, path: &DataTablePath) -> Node {
        self.get(path).cloned().unwrap_or_default()
    }

    /// The length of the array at `path`, and -1 for anything else (`LuxDataTable_GetRowCount`,
    /// `0x1404DC9B0`).
    #[doc(alias = "LuxDataTable_GetRowCount")]
    pub fn row_count(&self, path: &DataTablePath) -> i32 {
        self.get(path).and_then(Node::row_count).map_or(-1, |count| count.try_into().unwrap_or(i32::MAX))
    }

    /// Publishes an assignment (`LuxDataTable_Commit`, `0x142ED9000`). The table adopts an array or an
    /// object, which gains a strong handle; a scalar gets a fresh node.
    #[doc(alias = "LuxDataTable_Commit")]
    pub fn commit(&mut self, assignment: &Assignment) -> Result<(), WriteError> {
        self.set(&assignment.path, assignment.value.clone())
    }
}
