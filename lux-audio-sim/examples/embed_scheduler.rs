//! Embeds the audio crate alone: a move's cues, held up by six frames of hitstop.
//!
//! Run it with `cargo run -p lux-audio-sim --example embed_scheduler`.

use lux_audio_sim::{CueRequest, CueScheduler, Player, SheetTable, Timeline, TimelineEntry};
use lux_core::{CueId, DilatedTime, SheetRef, Side, Timing};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let swing = TimelineEntry::at(0, CueRequest::sound(Side::P1, SheetRef::Weapon, CueId(0x49)));
    let shout = TimelineEntry::at(4, CueRequest::voice(Side::P1, CueId(3)));
    let slash = Timeline::new(DilatedTime(20.0), vec![swing, shout], vec![])?;

    // These two are battle state: copy them to take a snapshot.
    let (mut timing, mut scheduler) = (Timing::default(), CueScheduler::default());
    let mut player = Player::new(SheetTable::default(), 0);

    for frame in 0..45 {
        if frame == 1 {
            timing.fighters.p1.give_hitstop(6);
        }
        for TimelineEntry { payload: request, .. } in scheduler.step(&slash, timing.dilation(Side::P1)) {
            let handle = player.play(*request)?.handle;
            println!("frame {frame}: cue {} of {} starts as voice {handle}", request.cue, request.sheet);
        }
        timing.end_step();
        player.end_tick(|voice| println!("frame {frame}: voice {} finishes", voice.handle));
    }
    Ok(())
}
