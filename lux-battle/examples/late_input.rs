//! Drives a battle with no scenario. P2's slash reaches this peer four frames late, and the host rolls
//! back to it.

use std::error::Error;
use std::sync::Arc;

use lux_battle::lux_audio_sim::ledger::Policy;
use lux_battle::lux_audio_sim::{Timeline, TimelineEntry};
use lux_battle::lux_core::{CueId, DilatedTime, Effect, SheetRef, StateHash};
use lux_battle::{Content, Event, Frame, Host, Input, MoveKey, Options, Side};

const PRESSED_ON: Frame = Frame(10);

fn main() -> Result<(), Box<dyn Error>> {
    let whoosh = TimelineEntry::at(2, Effect::Sound { cue: CueId(12), sheet: SheetRef::default() });
    let slash = Timeline::new(DilatedTime(40.0), vec![whoosh], Vec::new())?;
    let content = Arc::new(Content::builder().add_move("slash", slash).build()?);

    let hashes = [play(&content, 0)?, play(&content, 4)?];
    assert_eq!(hashes[0], hashes[1], "a rollback leaves no trace in the battle");
    println!("both peers end on {}", hashes[0]);
    Ok(())
}

/// Runs a peer that hears of each of P2's frames this many frames later.
fn play(content: &Arc<Content>, delay: u32) -> Result<StateHash, Box<dyn Error>> {
    println!("{delay} frames late:");
    let mut options = Options::default();
    options.policy = Policy::Reconcile;
    let mut host = Host::new(Arc::clone(content), options)?;

    for tick in 0..30_u32 {
        if let Some(arrived) = tick.checked_sub(delay).map(Frame) {
            let slash = Input::Play { side: Side::P2, key: MoveKey::parse("slash") };
            let pressed = (arrived == PRESSED_ON).then_some(slash);
            host.inputs().correct(arrived, Side::P2, pressed.as_slice())?;
            host.inputs().confirm(arrived);
        }
        host.tick(&mut |event: &Event| {
            event.line(content).fields(|name, value| print!("  {name}={value}"));
            println!();
        });
    }
    Ok(host.battle().hash())
}

#[test]
fn both_peers_end_on_one_hash() {
    main().unwrap();
}
