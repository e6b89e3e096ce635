use lux_core::{CueId, SheetType};

lux_core::named_enum! {
    /// The part of the audio path to look at when a cue is not heard as it should be.
    pub enum Layer: "layer" {
        /// Nothing was submitted: the event data or its timing.
        Trigger => "trigger",
        /// A routing table, or the loader that fills a sheet slot.
        Routing => "routing",
        /// The bank itself.
        Content => "content",
        /// One side's sheet slot, or its language and bank map.
        SideSlot => "side_slot",
        /// The mute bits or the fighter's audio component.
        Mute => "mute",
        /// Bus ducking.
        Ducking => "ducking",
        /// The tool's own gate on side effects: the cue ledger.
        Gate => "gate",
    }
}

/// Why the player starts no voice. Each message begins with the name of its [`Layer`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Silence {
    /// Bit 2 of the mute bits is set.
    #[error("mute: the fighter is force-muted")]
    ForceMuted,
    /// No mute bit makes the fighter audible.
    #[error("mute: none of should-play, force-active and always-active is set")]
    NotActive,
    /// The fighter's `UAtomComponent` is switched off.
    #[error("mute: the fighter's audio component is inactive")]
    ComponentInactive,
    /// The slot is empty.
    #[error("routing: no sheet is loaded in {sheet}")]
    SheetNotLoaded {
        /// The slot asked for.
        sheet: SheetType,
    },
    /// The sheet lacks the cue.
    #[error("content: cue {cue} is missing from the sheet {sheet}")]
    MissingCue {
        /// The slot asked for.
        sheet: SheetType,
        /// The cue asked for.
        cue: CueId,
    },
    /// The sheet lacks a cue that the opponent's sheet of the same kind has.
    #[error("side_slot: cue {cue} is missing from the sheet {sheet}, though {other} has it")]
    OnlyOtherSideHasCue {
        /// The slot asked for.
        sheet: SheetType,
        /// The cue asked for.
        cue: CueId,
        /// The opponent's slot.
        other: SheetType,
    },
}

impl Silence {
    /// Where the fault lies.
    pub const fn layer(self) -> Layer {
        match self {
            Self::ForceMuted | Self::NotActive | Self::ComponentInactive => Layer::Mute,
            Self::SheetNotLoaded { .. } => Layer::Routing,
            Self::MissingCue { .. } => Layer::Content,
            Self::OnlyOtherSideHasCue { .. } => Layer::SideSlot,
        }
    }

    /// Whether the cue was muted. Otherwise it failed.
    #[inline]
    pub const fn is_muted(self) -> bool {
        matches!(self.layer(), Layer::Mute)
    }
}

impl serde::Serialize for Silence {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
