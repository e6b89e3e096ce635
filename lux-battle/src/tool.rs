//! What a mod does to the host. A new tool is a row here, and an arm of `Host::apply_tool`.

use lux_audio_sim::Bus;
use lux_core::{Gate, Gates, Governor, PauseType, PolicySlot, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::content::Content;
use crate::field::{Declared, Domain, Field, FieldValue};

/// Declares the enum, and with it each tool's name and the fields of its event.
macro_rules! tools {
    ($(
        $(#[$meta:meta])*
        $variant:ident = $name:literal $({$($(#[$field_meta:meta])* $field:ident $(as $key:literal)?: $type:ty,)+})?,
    )+) => {
        /// What a mod does to the host.
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "do"))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub enum Tool {$(
            $(#[$meta])*
            #[serde(rename = $name)]
            $variant $({$($(#[$field_meta])* $(#[serde(rename = $key)])? $field: $type,)+})?,
        )+}

        impl Tool {
            /// The fields of every tool's event, with repeats.
            pub(crate) const FIELDS: &[Declared] = &[
                ("do", || Domain::OneOf(vec![$($name),+])),
                $($($(([$($key,)? stringify!($field)][0], <$type>::domain),)+)?)+
            ];

            pub(crate) fn fields(&self, content: &Content, mut visit: impl FnMut(&'static str, Field<'_>)) {
                match self {$(
                    Self::$variant $({$($field),+})? => {
                        visit("do", Field::Name($name));
                        $($($field.visit([$($key,)? stringify!($field)][0], content, &mut visit);)+)?
                    }
                )+}
            }
        }
    };
}

tools! {
    /// Installs exactly these gates and clears step credits.
    Freeze = "freeze" {
        /// By default all four.
        #[serde(default = "Gates::all", deserialize_with = "read_gates", serialize_with = "write_gates")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<Gate>>", !default))]
        gates: Gates,
    },
    /// Adds step credits. A tick with a credit ignores gates and pause.
    Step = "step" {
        /// By default 1.
        #[serde(default = "one")]
        count: u32,
    },
    /// Removes all gates and clears step credits.
    Resume = "resume",
    /// Sets or clears one type of the engine's pause.
    Pause = "pause" {
        /// Whether to set it.
        on: bool,
        /// By default `user`.
        #[serde(default)]
        kind as "type": PauseType,
    },
    /// Runs skipped steps before the next live one.
    FastForward = "fast_forward" {
        /// How many.
        frames: u32,
    },
    /// Reruns the latest frames before the next live one.
    Rollback = "rollback" {
        /// How many.
        frames: u32,
    },
    /// Goes back, and revisits the frames from there one by one.
    Rewind = "rewind" {
        /// How far.
        frames: u32,
    },
    /// Sets or clears a fighter's force-mute bit.
    Mute = "mute" {
        /// The fighter.
        side: Side,
        /// Whether to mute.
        on: bool,
    },
    /// Writes all of a fighter's audio bits.
    AudioBits = "audio_bits" {
        /// The fighter.
        side: Side,
        /// The sum of 1 for should-play, 2 for force-active, 4 for force-mute and 8 for always-active.
        bits: u32,
    },
    /// Switches a fighter's audio component, which starts on.
    AudioComponent = "audio_component" {
        /// The fighter.
        side: Side,
        /// Whether it is active.
        on: bool,
    },
    /// Sets off the ducking rows of a source bus, as a cue on that bus would.
    Duck = "duck" {
        /// The source bus.
        bus: Bus,
    },
}

impl Tool {
    /// Does its part, if it has one, in deciding how many steps a tick runs. With this a caller can
    /// work out a run's pace without a battle.
    pub fn pace(self, governor: &mut Governor, slot: PolicySlot<'_>) {
        match self {
            Self::Freeze { gates } => governor.freeze(gates, slot),
            Self::Step { count } => slot.add_credits(count),
            Self::Resume => governor.resume(slot),
            Self::Pause { on, kind } => governor.set_pause(kind, on),
            Self::FastForward { frames } => governor.fast_forward(frames),
            _ => {}
        }
    }

    /// Whether it sets one of a fighter's sound switches, which a saved state does not hold.
    pub fn is_sound_switch(self) -> bool {
        matches!(self, Self::Mute { .. } | Self::AudioBits { .. } | Self::AudioComponent { .. })
    }
}

fn one() -> u32 {
    1
}

fn write_gates<S: Serializer>(gates: &Gates, serializer: S) -> Result<S::Ok, S::Error> {
    gates.gates().collect::<Vec<_>>().serialize(serializer)
}

fn read_gates<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Gates, D::Error> {
    deserializer.deserialize_seq(GateList)
}

/// Reads a list with no allocation, since C gives tools between ticks.
struct GateList;

impl<'de> de::Visitor<'de> for GateList {
    type Value = Gates;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of gates")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Gates, A::Error> {
        std::iter::from_fn(|| list.next_element::<Gate>().transpose()).collect()
    }
}
