//! Soulcalibur VI's config tree, battle setting and launcher.
//!
//! A [`DataTable`] is a tree of JSON-like [`Node`]s that are shared by reference count and copied on
//! write, so `clone` is a snapshot that costs the same at any size. Keys ignore ASCII case and keep
//! their order.
//!
//! ```
//! use lux_datatable::{BattleRules, DataTable, DataTablePath, Launcher, Node, StartParam};
//!
//! let mut table: DataTable = serde_json::from_str(r#"{ "CommonParam": { "BattleTime": 60 } }"#)?;
//! let before = table.clone();
//!
//! // Parse a path once. Reading through it allocates nothing.
//! let time: DataTablePath = "CommonParam.BattleTime".parse()?;
//! table.set(&time, 15)?;
//! assert_eq!(table.get(&time).and_then(Node::as_i32), Some(15));
//! assert_eq!(before.diff(&table)[0].path, time);
//!
//! let started = Launcher::new(table).start(StartParam::default());
//! assert_eq!(BattleRules::read(&started).time.frames(), Some(900));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Assignment`] shows the game's own helper calls, and [`lint()`] finds what the game would ignore.

#![forbid(unsafe_code)]

mod assignment;
mod battle_rules;
mod branch;
mod change_battle;
mod compare;
mod de;
mod key;
mod launcher;
mod lint;
mod node;
mod parse;
mod path;
mod rules;
mod ser;
mod setting;
mod table;
mod training;
mod typed;
mod write;

pub use assignment::Assignment;
pub use battle_rules::{BattleRules, Life};
pub use compare::Change;
pub use de::{Loss, MAX_DOCUMENT_BRANCHES, MAX_DOCUMENT_VALUES};
pub use key::Key;
pub use launcher::{DEFAULT_STAGE_CODE, Launcher, SUB_TABLES, StartParam};
pub use lint::{Finding, Problem, lint};
pub use lux_core;
pub use node::{Kind, Node, NotFinite, RefCounts, WeakNode};
pub use parse::{PathError, PathProblem};
pub use path::{DataTablePath, MAX_DEPTH, Step};
pub use rules::{RuleType, SpecialRule, SpecialRules, TimeLimit};
pub use setting::{Setting, SettingValue};
pub use table::DataTable;
pub use training::RecipeLayout;
pub use write::WriteError;
