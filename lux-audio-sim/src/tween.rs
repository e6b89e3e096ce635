//! The audio palette tween: a mix value that moves in dilated time and plays no sound.

use lux_core::{Dilation, OutOfRange};
use serde::{Deserialize, Serialize};

/// The palette bank that the effect dispatcher writes before each trigger.
pub const DISPATCHER_PALETTE: u32 = 1;

/// Up to this many frames in one step, the delta is added frame by frame, with the rounding that
/// this brings. More frames take one multiplication, so that no dilation makes a step slow.
pub const MAX_SUMMED_FRAMES: i32 = 1024;

/// The five fields at `chara+0x971A8`, laid out as the game has them.
#[doc(alias = "FLuxAudioPaletteTween")]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct TweenRecord {
    /// `dwPaletteId`: the palette bank.
    pub palette_id: u32,
    /// `nFramesLeft`: dilated frames until the target.
    pub frames_left: i32,
    /// `flCurrentValue`: what the mix reads.
    pub value: f32,
    /// `flTargetValue`.
    pub target: f32,
    /// `flDeltaPerFrame`: (target − value) / frames, as of the trigger. It is 0 at rest.
    pub delta: f32,
}

const _: () = assert!(size_of::<TweenRecord>() == 0x14);

/// The game's record, and the part of a dilated frame that it has not yet been moved by.
///
/// ```
/// use lux_audio_sim::{DISPATCHER_PALETTE, PaletteTween};
/// use lux_core::Dilation;
///
/// let mut tween = PaletteTween::default();
/// tween.trigger(0.7, 10, DISPATCHER_PALETTE)?;
/// let half_speed = Dilation::new(0.5)?;
/// for _ in 0..20 {
///     tween.advance(half_speed);
/// }
/// assert_eq!(tween.value(), 0.7);
/// # Ok::<(), lux_core::OutOfRange>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct PaletteTween {
    /// The fields that the game has.
    pub record: TweenRecord,
    /// Dilated time short of a whole frame. It is 0 at rest.
    pub fraction: f32,
}

impl PaletteTween {
    /// What the mix reads.
    #[inline]
    pub fn value(&self) -> f32 {
        self.record.value
    }

    /// Heads for `target` from the present value, as `LuxMoveVM_TriggerAudioPaletteCallback` at
    /// `0x1403693D0` does. With 0 frames or fewer it snaps. A refused target changes nothing.
    #[doc(alias = "LuxMoveVM_TriggerAudioPaletteCallback")]
    #[inline]
    pub fn trigger(&mut self, target: f32, frames: i32, palette_id: u32) -> Result<(), OutOfRange> {
        let (target, value) = (OutOfRange::check(target)?, self.value());
        let delta = (target - value) / frames.max(1) as f32;
        let record = TweenRecord { palette_id, frames_left: frames, value, target, delta };
        *self = Self { record, fraction: 0.0 };
        if frames <= 0 {
            self.land();
        }
        Ok(())
    }

    /// Lets one step pass: the value moves once for each whole dilated frame.
    #[inline]
    pub fn advance(&mut self, dilation: Dilation) {
        let record = &mut self.record;
        if record.frames_left <= 0 {
            return;
        }
        self.fraction += dilation.get();
        let frames = (self.fraction as i32).max(0);
        if frames >= record.frames_left {
            return self.land();
        }
        self.fraction -= frames as f32;
        record.frames_left -= frames;
        record.value = match frames {
            0..=MAX_SUMMED_FRAMES => (0..frames).fold(record.value, |value, _| value + record.delta),
            _ => record.value + record.delta * frames as f32,
        };
    }

    /// Leaves no trace of the way here, so that equal tweens at rest hash alike.
    #[inline]
    fn land(&mut self) {
        self.record = TweenRecord { frames_left: 0, value: self.record.target, delta: 0.0, ..self.record };
        self.fraction = 0.0;
    }
}
