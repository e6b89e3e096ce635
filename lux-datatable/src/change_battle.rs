//! The battle manager's four functions that change the rules.

use lux_core::Side;

use crate::battle_rules::Life;
use crate::node::Node;
use crate::path::DataTablePath;
use crate::rules::TimeLimit;
use crate::setting::Setting;
use crate::table::DataTable;
use crate::write::WriteError;

impl DataTable {
    /// Writes both values of a gauge, or neither (`ChangeBattleLife`, `0x14059B630`).
    #[doc(alias = "ChangeBattleLife")]
    pub fn change_battle_life(&mut self, side: Side, slot: usize, life: Life) -> Result<(), WriteError> {
        let mut changed = self.clone();
        changed.write(&Setting::life_init(side, slot), life.init)?;
        changed.write(&Setting::life_max(side, slot), life.max)?;
        *self = changed;
        Ok(())
    }

    /// Writes the wins needed (`ChangeBattleRounds`, `0x14059CCF0`).
    #[doc(alias = "ChangeBattleRounds")]
    pub fn change_battle_rounds(&mut self, rounds: i32) -> Result<(), WriteError> {
        self.set(Setting::rounds().path(), rounds)
    }

    /// Writes the time limit that [`TimeLimit::from_enum`] gives, and returns it (`ChangeBattleTime`,
    /// `0x14059CEA0`). The game drops an unknown value in silence; here that gives `None`.
    #[doc(alias = "ChangeBattleTime")]
    pub fn change_battle_time(&mut self, time_enum: u8) -> Result<Option<TimeLimit>, WriteError> {
        let Some(limit) = TimeLimit::from_enum(time_enum) else { return Ok(None) };
        self.write(&Setting::battle_time(), limit)?;
        Ok(Some(limit))
    }

    /// Replaces a side's row, or appends one if `slot` is past the end, and returns the slot that it took
    /// (`ChangeBattlePlayerSetting`, `0x14059C6F0`).
    #[doc(alias = "ChangeBattlePlayerSetting")]
    pub fn change_battle_player_setting(
        &mut self,
        side: Side,
        slot: usize,
        row: impl Into<Node>,
    ) -> Result<usize, WriteError> {
        let rows = DataTablePath::player_rows(side);
        let slot = slot.min(self.get(&rows).and_then(Node::row_count).unwrap_or(0));
        self.set(&rows.append_int(slot), row.into())?;
        Ok(slot)
    }
}
