//! The tree that boots the game straight into training.

use lux_core::Side;

use crate::path::DataTablePath;
use crate::rules::{SpecialRule, TimeLimit};
use crate::setting::Setting;
use crate::table::DataTable;
use crate::write::WriteError;

lux_core::named_enum! {
    /// Where the training recipe puts four of its leaves. The sources disagree.
    #[derive(Default)]
    pub enum RecipeLayout: "recipe layout" {
        /// As the SC6 Modding Docs list them.
        #[default]
        Documented => "documented",
        /// As later modding work found them: the intros and the outro under `CommonParam.Demo`, and the
        /// CPU type at `PlayerRight[0].PlayerParam.CPU.CPUType`.
        Reported => "reported",
    }
}

impl RecipeLayout {
    /// The recipe's enum leaves with their values.
    pub(crate) fn enum_leaves(self) -> [(Setting<String>, &'static str); 5] {
        let (demo, cpu_type): (&[_], _) = match self {
            Self::Documented => {
                let row = DataTablePath::new().append_keys(&["PlayerParam", "PlayerRight"]).append_int(0);
                (&["CommonParam"], Setting::new(row.append_string("CPUType")))
            }
            Self::Reported => (&["CommonParam", "Demo"], Setting::cpu_type(Side::P2, 0)),
        };
        let demo = |key| Setting::at(&[demo, &[key]].concat());
        [
            (Setting::at(&["CommonParam", "BattleType", "BattleType"]), "BATTLE_RULE_BATTLETYPE_TRAINING"),
            (demo("IntroType"), "BATTLE_RULE_INTROTYPE_BATTLECALL"),
            (demo("CharacterIntroType"), "BATTLE_RULE_CHARACTER_INTROTYPE_NOTHING"),
            (demo("OutroType"), "BATTLE_RULE_OUTROTYPE_NOTHING"),
            (cpu_type, "CPU_TYPE_STAND"),
        ]
    }
}

impl DataTable {
    /// The training recipe (`LuxBattleRule_BuildTrainingModeDataTablePath`, `0x1405D6F40`). Only the time
    /// is a parameter; [`overlay`](Self::overlay) anything else afterwards.
    #[doc(alias = "LuxBattleRule_BuildTrainingModeDataTablePath")]
    pub fn training(time: TimeLimit, layout: RecipeLayout) -> Self {
        let build = || {
            let mut table = Self::new();
            let [common @ .., (cpu_type, stand)] = layout.enum_leaves();
            table.write(&Setting::battle_time(), time)?;
            common.iter().try_for_each(|(setting, value)| table.set(setting.path(), *value))?;
            table.write(&Setting::special_rule(SpecialRule::Endless), true)?;
            table.write(&Setting::rounds(), 0)?;
            table.set(cpu_type.path(), stand)?;
            Ok::<_, WriteError>(table)
        };
        build().expect("the recipe's paths do not cross each other")
    }
}
