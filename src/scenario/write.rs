//! A scenario's values, whole, and their way back to TOML.

use std::path::Path;

use lux_battle::{Content, Input};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml_spanner::{Arena, Array, ArrayStyle, Formatting, Item, Key, Table, TableStyle};

use super::ScenarioError;
use super::document::{self, Place};
use super::file::{ScenarioFile, SettingFile};

impl ScenarioFile {
    /// Reads all of a scenario but its expectations, as values to change and write again.
    pub(crate) fn read_whole(text: &str, path: &Path) -> Result<Self, ScenarioError> {
        document::read(text, path, |top| {
            let mut file: Self = top.read()?;
            file.setting.0 = under::<SettingFile>(top, "setting")?.0;
            (file.sheets.0, file.moves.0) = (under(top, "sheets")?, under(top, "moves")?);
            for (fighter, place) in [(&mut file.p1, top.get("p1")), (&mut file.p2, top.get("p2"))] {
                let Some(place) = place else { continue };
                (fighter.answers.0, fighter.bones.0) = (under(place, "answers")?, under(place, "bones")?);
                for (index, pose) in fighter.pose.iter_mut().enumerate() {
                    pose.bones.0 = under(place.key("pose").item(index), "bones")?;
                }
            }
            file.expect.clear();
            Ok(file)
        })
    }

    /// The text of a file with these values. `content` gives the names of the moves that inputs play.
    pub(crate) fn to_toml(&self, content: &Content) -> serde_json::Result<String> {
        let mut file = to_value(self)?;
        for (index, timed) in self.input.iter().enumerate() {
            if let Input::Play { key, .. } = timed.input
                && let Some(name) = content.move_name(key)
            {
                file["input"][index]["do"]["play"]["move"] = name.into();
            }
        }
        // `ticks` has no default.
        drop_defaults(&mut file, &to_value(&Self { ticks: u32::MAX, ..Self::default() })?);
        let arena = Arena::new();
        let top = item(&file, 0, &arena).into_table().unwrap_or_default();
        Ok(String::from_utf8_lossy(&Formatting::default().format_table_to_bytes(top, &arena)).into_owned())
    }
}

fn under<T: DeserializeOwned + Default>(table: Place<'_>, key: &str) -> Result<T, ScenarioError> {
    Ok(table.get(key).map(Place::read).transpose()?.unwrap_or_default())
}

/// By way of text, so that an `f32` keeps its shortest digits.
fn to_value(value: &impl Serialize) -> serde_json::Result<Value> {
    serde_json::from_slice(&serde_json::to_vec(value)?)
}

fn drop_defaults(value: &mut Value, defaults: &Value) {
    let Value::Object(table) = value else { return };
    table.retain(|key, value| defaults.get(key) != Some(value));
    for (key, value) in table {
        defaults.get(key).into_iter().for_each(|defaults| drop_defaults(value, defaults));
    }
}

fn item<'a>(value: &'a Value, depth: u32, arena: &'a Arena) -> Item<'a> {
    match value {
        Value::Null => Table::new().into_item(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i128().map_or(number.as_f64().unwrap_or_default().into(), Item::from)
        }
        Value::String(text) => text.as_str().into(),
        Value::Array(values) => {
            let mut list = Array::new();
            values.iter().for_each(|value| list.push(item(value, depth + 1, arena), arena));
            list.set_style(if depth == 1 { ArrayStyle::Header } else { ArrayStyle::Inline });
            list.into_item()
        }
        Value::Object(entries) => {
            let mut table = Table::new();
            for (key, value) in entries.iter().filter(|(_, value)| !value.is_null()) {
                let action =
                    value.as_object().filter(|_| key == "do").and_then(|action| action.iter().next());
                let Some((name, Value::Object(fields))) = action else {
                    table.insert_unique(Key::new(key), item(value, depth + 1, arena), arena);
                    continue;
                };
                // An action shares the table of its frame or tick.
                table.insert_unique(Key::new(key), name.as_str().into(), arena);
                for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
                    table.insert_unique(Key::new(key), item(value, depth + 1, arena), arena);
                }
            }
            if depth == 1 {
                table.set_style(TableStyle::Implicit);
            }
            table.into_item()
        }
    }
}
