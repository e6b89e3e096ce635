//! How far a run gets in its ticks, which its tools and its connection decide.

use lux_audio_sim::ledger::MAX_DRIFT;
use lux_core::{Frame, PerSide};

use crate::emulator::Emulator;
use crate::limits::MAX_TICKS;
use crate::network::{Connection, Network};
use crate::scenario::Scenario;
use crate::scenario::reach::{Culprit, LimitError};

/// The last frame before which a correction can come, so that a run of `frames` has time to cancel
/// what it proves wrong. A run that ended sooner would show faults that are nobody's.
pub(super) fn last_correction(frames: Frame) -> Frame {
    frames - MAX_DRIFT
}

/// The scenario without its expectations and without the mispredictions that it has no time to
/// correct, and the frame that it ends before.
pub(super) fn resolved(scenario: &Scenario) -> Result<(Scenario, Frame), LimitError> {
    let mut resolved = Scenario {
        inputs: Vec::new(),
        expectations: Vec::new(),
        bots: PerSide::default(),
        ..scenario.clone()
    };
    let frames = match scenario.network {
        _ if !scenario.tools.is_empty() => Emulator::new(&resolved)?.run(&mut ()).frames,
        Some(network) => {
            let mut connection = Connection::new(&network, scenario.options.seed);
            (0..scenario.ticks).for_each(|_| connection.tick());
            connection.next_frame(network.peer)
        }
        None => Frame(scenario.ticks),
    };
    for mut timed in scenario.inputs.iter().copied() {
        let is_in_time = timed.frame + timed.correction_depth() <= last_correction(frames);
        timed.late = timed.late.filter(|_| is_in_time);
        resolved.inputs.extend((is_in_time || timed.retracted.is_none()).then_some(timed));
    }
    Ok((Scenario { bots: scenario.bots, ..resolved }, frames))
}

/// How many ticks a peer takes for these frames, with all its waits.
pub(super) fn ticks_for(frames: Frame, network: &Network, seed: u64) -> Result<u32, LimitError> {
    let mut connection = Connection::new(network, seed);
    for ticks in 0..=MAX_TICKS {
        if connection.next_frame(network.peer) == frames {
            return Ok(ticks);
        }
        connection.tick();
    }
    Err(LimitError::TooLong(Culprit::Ticks))
}
