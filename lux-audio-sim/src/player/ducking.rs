use lux_core::SheetType;
use serde::{Deserialize, Serialize};

lux_core::named_enum! {
    /// A bus of the mixer. Every bus feeds `master`.
    pub enum Bus: "bus" {
        Master => "master",
        Bgm => "bgm",
        Reverb => "reverb",
        SeReal => "se_real",
        SeSymbol => "se_symbol",
        SeStory => "se_story",
        SeParrying => "se_parrying",
        SeFinish => "se_finish",
        Vo1P => "vo_1p",
        Vo2P => "vo_2p",
        SeHit => "se_hit",
        /// The spelling is the game's.
        SeHitParryng => "se_hit_parryng",
    }
}

impl Bus {
    /// The bus of a cue that names none. The game keeps this in each bank, so the mapping is Lux's.
    #[inline]
    pub const fn usual_for(sheet: SheetType) -> Self {
        match sheet {
            SheetType::PlayerOne | SheetType::PlayerOneOption => Self::Vo1P,
            SheetType::PlayerTwo | SheetType::PlayerTwoOption => Self::Vo2P,
            SheetType::VoCmn | SheetType::DramaticVoice => Self::SeStory,
            _ => Self::SeReal,
        }
    }
}

/// A row of `SoundBusDackingData`: each voice that starts on `source` lowers `target` for a while.
#[doc(alias = "SoundBusDackingData")]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DuckingRow {
    /// The bus whose voices set it off.
    pub source: Bus,
    /// The bus that is lowered.
    pub target: Bus,
    /// The level that the target falls to, from 0 to 1.
    pub send: f32,
    /// Ticks that the fall takes.
    #[serde(default)]
    pub fade_in: u32,
    /// Ticks that the target stays down.
    #[serde(default)]
    pub hold: u32,
    /// Ticks that the return to 1 takes.
    #[serde(default)]
    pub fade_out: u32,
}

/// Ducking rows that Lux refuses.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum DuckingError {
    /// A send value outside 0 to 1.
    #[error("the ducking row from {} to {} has a send of {}; use 0 to 1", .0.source, .0.target, .0.send)]
    Send(DuckingRow),
    /// Two rows for one pair of buses.
    #[error("there are two ducking rows from {} to {}; keep one", .0.source, .0.target)]
    Duplicate(DuckingRow),
}

/// One row, and where its envelope last began.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Envelope {
    row: DuckingRow,
    from: f32,
    began: u64,
    ends: u64,
}

impl Envelope {
    fn begun(row: DuckingRow, from: f32, began: u64) -> Self {
        let ends = began + u64::from(row.fade_in) + u64::from(row.hold) + u64::from(row.fade_out);
        Self { row, from, began, ends }
    }

    fn level(&self, now: u64) -> f32 {
        let DuckingRow { send, fade_in, fade_out, .. } = self.row;
        let (elapsed, left) = (now - self.began, self.ends.saturating_sub(now));
        if left == 0 {
            1.0
        } else if elapsed < fade_in.into() {
            self.from + (send - self.from) * (elapsed as f32 / fade_in as f32)
        } else if left < fade_out.into() {
            1.0 + (send - 1.0) * (left as f32 / fade_out as f32)
        } else {
            send
        }
    }
}

/// The level of every bus. A level is worked out when it is read, so a tick costs one addition.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ducking {
    envelopes: Vec<Envelope>,
    now: u64,
    quiet_from: u64,
}

impl Ducking {
    /// Ducking by these rows, with every bus at full level.
    pub fn new(rows: &[DuckingRow]) -> Result<Self, DuckingError> {
        for (index, &row) in rows.iter().enumerate() {
            if !(0.0..=1.0).contains(&row.send) {
                return Err(DuckingError::Send(row));
            }
            if rows[..index].iter().any(|other| (other.source, other.target) == (row.source, row.target)) {
                return Err(DuckingError::Duplicate(row));
            }
        }
        let envelopes = rows.iter().map(|&row| Envelope { row, from: 1.0, began: 0, ends: 0 }).collect();
        Ok(Self { envelopes, ..Self::default() })
    }

    /// Begins every row of this source again, from the level that it has reached. Returns whether
    /// there is such a row.
    #[inline]
    pub fn trigger(&mut self, source: Bus) -> bool {
        let mut found = false;
        for envelope in self.envelopes.iter_mut().filter(|envelope| envelope.row.source == source) {
            *envelope = Envelope::begun(envelope.row, envelope.level(self.now), self.now);
            self.quiet_from = self.quiet_from.max(envelope.ends);
            found = true;
        }
        found
    }

    /// Whether any row is in its fades or its hold.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.now < self.quiet_from
    }

    /// A bus's own level, from 0 to 1. Of several rows on one bus, the lowest counts.
    #[inline]
    pub fn level(&self, bus: Bus) -> f32 {
        if !self.is_active() {
            return 1.0;
        }
        let rows = self.envelopes.iter().filter(|envelope| envelope.row.target == bus);
        rows.map(|envelope| envelope.level(self.now)).fold(1.0, f32::min)
    }

    /// How loud a voice on this bus is, with the master bus's level taken in.
    #[inline]
    pub fn gain(&self, bus: Bus) -> f32 {
        self.level(Bus::Master) * if bus == Bus::Master { 1.0 } else { self.level(bus) }
    }

    /// For each row, the level from which it last began and how many ticks ago, while it is at work.
    pub(crate) fn progress(&self) -> impl Iterator<Item = Option<(f32, u32)>> {
        let progress = |envelope: &Envelope| (envelope.from, (self.now - envelope.began) as u32);
        self.envelopes.iter().map(move |envelope| (self.now < envelope.ends).then(|| progress(envelope)))
    }

    /// Goes on from what [`Self::progress`] gave.
    pub(crate) fn resume(&mut self, progress: impl IntoIterator<Item = Option<(f32, u32)>>) {
        (self.now, self.quiet_from) = (u32::MAX.into(), 0);
        for (envelope, progress) in self.envelopes.iter_mut().zip(progress) {
            let Some((from, elapsed)) = progress else { continue };
            *envelope = Envelope::begun(envelope.row, from.clamp(0.0, 1.0), self.now - u64::from(elapsed));
            self.quiet_from = self.quiet_from.max(envelope.ends);
        }
    }

    /// Lets one tick pass.
    #[inline]
    pub fn end_tick(&mut self) {
        self.now += 1;
    }
}
