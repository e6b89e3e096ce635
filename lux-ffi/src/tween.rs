//! The audio palette tween, on a record that may be the game's own.

use lux_audio_sim::{PaletteTween, TweenRecord};
use lux_core::{Dilation, OutOfRange};

use crate::status::{LuxStatus, guard, in_range, need};

#[inline(always)]
fn update(
    record: Option<&mut TweenRecord>,
    fraction: Option<&mut f32>,
    change: impl FnOnce(&mut PaletteTween) -> Result<(), OutOfRange>,
) -> LuxStatus {
    guard(|| {
        let (record, fraction) = (need(record)?, need(fraction)?);
        let mut tween = PaletteTween { record: *record, fraction: *fraction };
        in_range(change(&mut tween))?;
        (*record, *fraction) = (tween.record, tween.fraction);
        Ok(())
    })
}

/// Heads for `target`, of magnitude 1e6 at most; with 0 frames or fewer it snaps. The game's record has
/// no room for the fraction of a dilated frame, so the caller keeps that beside it, and in snapshots.
#[unsafe(no_mangle)]
pub extern "C" fn lux_tween_trigger(
    record: Option<&mut TweenRecord>,
    fraction: Option<&mut f32>,
    target: f32,
    frames: i32,
    palette_id: u32,
) -> LuxStatus {
    update(record, fraction, |tween| tween.trigger(target, frames, palette_id))
}

/// Lets one step pass, with a dilation from 0 to 1e6.
#[unsafe(no_mangle)]
pub extern "C" fn lux_tween_advance(
    record: Option<&mut TweenRecord>,
    fraction: Option<&mut f32>,
    dilation: f32,
) -> LuxStatus {
    update(record, fraction, |tween| Dilation::new(dilation).map(|dilation| tween.advance(dilation)))
}
