//! The paths that the lint knows.

use lux_core::Side;

use super::Problem;
use super::spelling::Spelling;
use crate::node::{Kind, Node};
use crate::path::{DataTablePath, Step};
use crate::rules::SpecialRule;
use crate::setting::{Setting, SettingValue};
use crate::training::RecipeLayout;

/// A leaf that the game reads or writes. Row 0 in its path stands for every row.
pub struct Known {
    path: DataTablePath,
    spellings: Vec<Option<Spelling>>,
    pub check: fn(&Node) -> Option<Problem>,
}

impl Known {
    fn new(path: &DataTablePath, check: fn(&Node) -> Option<Problem>) -> Self {
        let spell = |step: &Step| if let Step::Key(key) = step { Spelling::of(key.as_str()) } else { None };
        Self { path: path.clone(), spellings: path.steps().iter().map(spell).collect(), check }
    }

    fn typed<T: SettingValue>(setting: Setting<T>) -> Self {
        Self::new(setting.path(), check::<T>)
    }

    pub fn steps(&self) -> &[Step] {
        self.path.steps()
    }

    /// The spelling of the step at `depth`, if that is a key.
    pub fn spelling(&self, depth: usize) -> Option<&Spelling> {
        self.spellings[depth].as_ref()
    }
}

fn check<T: SettingValue>(node: &Node) -> Option<Problem> {
    if node.kind() != T::KIND {
        return Some(Problem::WrongType { found: node.kind(), expected: T::EXPECTED });
    }
    T::from_node(node).is_none().then_some(Problem::OutOfRange { expected: T::EXPECTED })
}

pub fn all() -> Vec<Known> {
    let flag_or_metadata = |node: &Node| check::<bool>(node).filter(|_| node.kind() != Kind::Object);
    let mut known = vec![
        Known::typed(Setting::battle_time()),
        Known::typed(Setting::rounds()),
        Known::typed(Setting::battle_record()),
        Known::typed(Setting::stage_code()),
        Known::new(Setting::battle_replay().path(), flag_or_metadata),
        // Nothing is published about what it holds.
        Known::new(&DataTablePath::new().append_string("SoundSetting"), |_| None),
    ];
    known.extend(SpecialRule::ALL.map(Setting::special_rule).map(Known::typed));
    for side in Side::ALL {
        known.extend([Setting::life_init(side, 0), Setting::life_max(side, 0)].map(Known::typed));
        known.extend(Setting::use_assistor(side).map(Known::typed));
        known.extend(Setting::dramatic_voice_id(side).map(Known::typed));
        known.push(Known::typed(Setting::cpu_type(side, 0)));
    }
    for layout in RecipeLayout::ALL {
        known.extend(layout.enum_leaves().map(|(setting, _)| Known::typed(setting)));
    }
    known
}
