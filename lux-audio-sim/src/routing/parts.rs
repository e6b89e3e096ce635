use lux_core::{CueId, SheetType, Side};

use super::table::record;
use super::{Requests, Routing, Unrouted};
use crate::{CueRequest, Family};

lux_core::named_enum! {
    /// A motion that makes a costume part or the ground sound. The values are the game's reflected ones.
    #[doc(alias = "ELuxPartsSEType")]
    pub enum PartsEvent: "motion" {
        SwingWeapon => "swing_weapon",
        SwingKick => "swing_kick",
        Walk => "walk",
        Run => "run",
        Jump => "jump",
        TouchDown => "touch_down",
        ReversalEdge => "reversal_edge",
        Other => "other",
    }
}

lux_core::named_enum! {
    /// Where a costume part is worn. The values are the game's reflected ones.
    #[doc(alias = "ELuxPartsSECategory")]
    pub enum PartsCategory: "part category" {
        None => "none",
        Mantle => "mantle",
        Arm => "arm",
        Waist => "waist",
        Leg => "leg",
        Accessory => "accessory",
        Footwear => "footwear",
    }
}

lux_core::named_enum! {
    /// How heavy a costume part sounds.
    #[doc(alias = "ELuxPartsSEAcsType")]
    #[derive(Default)]
    pub enum PartsSize: "part size" {
        /// Small, such as light cloth.
        #[default]
        S => "s",
        /// Large and heavy.
        L => "l",
    }
}

lux_core::named_enum! {
    /// Which layer of a costume breaks. The values are the game's reflected ones.
    #[doc(alias = "ELuxPartsBreak")]
    pub enum PartsBreak: "break" {
        High => "high",
        Mid => "mid",
        Low => "low",
        Null => "null",
    }
}

record! {
    /// A costume part that a fighter wears.
    pub struct Part {
        /// Where it is worn.
        pub category: PartsCategory,
        /// How heavy it sounds.
        #[serde(default)]
        pub size: PartsSize,
    }
}

record! {
    /// What a kind of part plays on a motion.
    #[doc(alias = "PartsSE")]
    pub struct PartSound {
        /// Where the part is worn.
        pub category: PartsCategory,
        /// How heavy it sounds.
        #[serde(default)]
        pub size: PartsSize,
        /// The motion.
        pub on: PartsEvent,
        /// Its cue in the sheet `foley`.
        pub cue: CueId,
    }
    PartSound keyed by (category: PartsCategory, size: PartsSize, on: PartsEvent)
}

record! {
    /// What a kind of part plays when the costume breaks.
    pub struct PartBreakSound {
        /// Where the part is worn.
        pub category: PartsCategory,
        /// How heavy it sounds.
        #[serde(default)]
        pub size: PartsSize,
        /// The layer that breaks.
        pub on: PartsBreak,
        /// Its cue in the sheet `foley`.
        pub cue: CueId,
    }
    PartBreakSound keyed by (category: PartsCategory, size: PartsSize, on: PartsBreak)
}

impl Routing {
    /// The sounds of a fighter's costume on a motion, in the order of its parts.
    pub fn part_sounds(&self, side: Side, on: PartsEvent) -> Result<Requests, Unrouted> {
        let cue_of = |part: &Part| Some(self.part_sounds.get((part.category, part.size, on))?.cue);
        self.costume(side, cue_of).ok_or(Unrouted::PartSound(side, on))
    }

    /// The sounds of a fighter's costume when a layer breaks, in the order of its parts.
    pub fn part_breaks(&self, side: Side, on: PartsBreak) -> Result<Requests, Unrouted> {
        let cue_of = |part: &Part| Some(self.part_breaks.get((part.category, part.size, on))?.cue);
        self.costume(side, cue_of).ok_or(Unrouted::PartBreak(side, on))
    }

    fn costume(&self, side: Side, cue_of: impl Fn(&Part) -> Option<CueId>) -> Option<Requests> {
        let request =
            |cue| CueRequest { side: Some(side), family: Family::Parts, sheet: SheetType::Foley, cue };
        super::requests(self.fighter(side).parts.iter().filter_map(cue_of).map(request))
    }
}
