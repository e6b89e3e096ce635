//! What the battle asks of the game's sound: starts, stops and values, each on a channel.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// How many channels there are: one for each value of [`Key::channel`].
pub const CHANNELS: usize = 256;

/// The id -1. A stop of it ends all that the owner has on that channel.
pub const EVERY_ID: u32 = u32::MAX;

/// Which sound a cue is. With its frame and its occurrence in that frame, this is its identity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// The way by which it is played and stopped. In the emulator, its sheet.
    pub channel: u8,
    /// Whose sound it is: 0 to 5 in the game.
    pub owner: u8,
    /// The cue, or a value's index.
    pub id: u32,
    /// Whatever else tells two starts apart, or 0. Stops and values know none.
    pub sub_id: u32,
}

lux_core::named_enum! {
    /// What a stop on a channel reaches.
    #[derive(Default)]
    pub enum StopBy: "way to stop" {
        /// As `newest`, and any one copy can also be ended by its handle, as in the emulator.
        Handle => "handle",
        /// The newest copy of a cue, as with the game's sounds.
        #[default]
        Newest => "newest",
        /// All of an owner's lines, as with the game's voices.
        Owner => "owner",
        /// Every copy of a cue, as with the game's visual effects.
        All => "all",
    }
}

impl StopBy {
    /// Whether one stop ends several copies, so that none can be ended alone.
    pub(crate) fn ends_together(self) -> bool {
        matches!(self, Self::Owner | Self::All)
    }

    /// Whether such a channel carries sound. The others are seen, so they take no voice and are never muted.
    pub(crate) fn is_audible(self) -> bool {
        self != Self::All
    }

    /// What a stop of `key` is aimed at on such a channel.
    pub fn target(self, key: Key) -> Target {
        let Key { channel, owner, id, .. } = key;
        if self == Self::Owner || id == EVERY_ID {
            Target::Channel { channel, owner }
        } else {
            Target::Cue { channel, owner, id }
        }
    }
}

/// How each of the [`CHANNELS`] stops.
// With a named length here, `..settings` inside a closure crashes rustc 1.95.
pub type Channels = [StopBy; 256];

/// What a stop is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the fields are a key's")]
pub enum Target {
    /// One cue.
    Cue { channel: u8, owner: u8, id: u32 },
    /// All that an owner has on one channel.
    Channel { channel: u8, owner: u8 },
    /// All that an owner has.
    Owner(u8),
}

impl Target {
    /// Whether it names this cue.
    #[inline]
    pub fn covers(self, key: Key) -> bool {
        match self {
            Self::Cue { channel, owner, id } => (id, channel, owner) == (key.id, key.channel, key.owner),
            Self::Channel { channel, owner } => (channel, owner) == (key.channel, key.owner),
            Self::Owner(owner) => owner == key.owner,
        }
    }

    /// The three targets that name this cue.
    pub(crate) fn covering(key: Key) -> [Self; 3] {
        let Key { channel, owner, id, .. } = key;
        [Self::Cue { channel, owner, id }, Self::Channel { channel, owner }, Self::Owner(owner)]
    }

    /// The key with which to send this stop, or else the owner for a stop of all.
    pub fn key(self) -> Result<Key, u8> {
        match self {
            Self::Cue { channel, owner, id } => Ok(Key { channel, owner, id, sub_id: 0 }),
            Self::Channel { channel, owner } => Ok(Key { channel, owner, id: EVERY_ID, sub_id: 0 }),
            Self::Owner(owner) => Err(owner),
        }
    }
}

/// A volume, a glow or the like. Two values are equal if their bits are.
#[derive(Debug, Clone, Copy)]
pub struct Value(pub f32);

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

/// One call on the game's dispatcher.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Call {
    /// Adds a copy of a cue.
    Start(Key),
    /// Ends what it reaches.
    Stop(Target),
    /// Sets a value, which holds until the next.
    Set(Key, Value),
}

/// Whether a cue ends by itself, as far as a gate is told.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Playback {
    /// It may be playing until it is stopped, and is never restarted on that guess.
    #[default]
    Unknown,
    /// It ends by itself.
    OneShot,
    /// It plays until it is stopped.
    Loop,
}

impl Playback {
    /// The playback of a cue whose loop flag is known.
    pub const fn known(loops: bool) -> Self {
        if loops { Self::Loop } else { Self::OneShot }
    }
}

/// How long a cue plays if nothing stops it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// This many ticks, and at least the one that starts it.
    Ticks(u32),
    /// It loops.
    Endless,
    /// A journal does not say. It is taken to play on, and is the first to make room.
    Unknown,
}

impl Length {
    /// What a list of loops would say of it.
    pub const fn playback(self) -> Playback {
        match self {
            Self::Ticks(_) => Playback::OneShot,
            Self::Endless => Playback::Loop,
            Self::Unknown => Playback::Unknown,
        }
    }
}
