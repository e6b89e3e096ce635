//! What a gate made of a run's requests: each copy of a sound or an effect, and the listener's findings.
//! Events would not do, since none says when an effect ends. `page/run.js` reads these columns.

use lux_audio_sim::CueName;
use lux_audio_sim::driver::{EndReason, Key, Outcome, Report, Source};
use lux_audio_sim::listener::{Counts, Fault, Finding};
use lux_core::Frame;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::series::{Numbering, Series};

/// A copy of a cue, from the tick that started it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Played {
    pub key: Key,
    pub source: Source,
    pub frame: Frame,
    tick: u32,
    handle: u32,
    /// The last tick on which it played, and why.
    pub end: Option<(u32, EndReason)>,
}

#[derive(Debug, Default)]
pub(super) struct Notes {
    pub copies: Vec<Played>,
    /// The place of each copy that still plays, by its key and handle.
    playing: FxHashMap<(Key, u32), usize>,
    pub findings: Vec<Finding>,
}

/// [`Notes`] as a page holds them.
#[derive(Debug, Default, Serialize)]
pub(super) struct Heard {
    sounds: Vec<CueName>,
    /// A place in `sounds`, the tick less the frame, how many ticks it plays or 0 if it never ends, and
    /// an [`EndReason`].
    copies: Series<i64, 4>,
    /// A place in `sounds`, the tick less the frame, a [`Fault`], whether it fails the gate, and a row of
    /// `copies` or -1.
    faults: Series<i64, 5>,
    counts: Counts,
}

impl Notes {
    /// Returns the place of the copy that this ends, if it ends one.
    pub fn add(&mut self, tick: u32, report: Report) -> Option<usize> {
        match report {
            Report::Start(asked, Outcome::Delivered(Ok(started))) => {
                let (key, source, frame, handle) = (asked.key, asked.payload, asked.frame, started.handle.0);
                self.playing.insert((key, handle), self.copies.len());
                self.copies.push(Played { key, source, frame, tick, handle, end: None });
            }
            Report::End(key, handle, reason) => {
                let place = self.playing.remove(&(key, handle.0))?;
                self.copies[place].end = Some((tick, reason));
                return Some(place);
            }
            Report::Finding(finding) => self.find(finding),
            _ => {}
        }
        None
    }

    pub fn find(&mut self, finding: Finding) {
        // A cancelled voice is a wrong guess put right.
        self.findings.extend((finding.fault != Fault::Cancelled).then_some(finding));
    }

    /// Ends the copies that began on this frame or after it, with this tick as their last.
    pub fn cancel_from(&mut self, frame: Frame, tick: u32) {
        self.playing.retain(|_, &mut place| {
            let copy = &mut self.copies[place];
            copy.end = (copy.frame >= frame).then_some((tick, EndReason::Cancelled));
            copy.end.is_none()
        });
    }

    pub fn packed(mut self, counts: Counts) -> Heard {
        let mut heard = Heard { counts, ..Heard::default() };
        let (mut sounds, mut rows) = (Numbering::default(), FxHashMap::default());
        let lag = |tick: u32, frame: Frame| i64::from(tick) - i64::from(frame.0);
        for (row, Played { key, frame, tick, handle, end, .. }) in (0..).zip(self.copies) {
            let [ticks, reason] =
                end.map_or([0; 2], |(last, reason)| [(last + 1 - tick).into(), reason as i64]);
            heard.copies.push(tick, [sounds.of(key).into(), lag(tick, frame), ticks, reason]);
            rows.insert((key, tick, handle), row);
        }
        self.findings.sort_by_key(|finding| (finding.tick, finding.frame, finding.key, finding.fault));
        for Finding { fault, fails, key, frame, tick, handle, .. } in self.findings {
            let row = handle.and_then(|handle| rows.get(&(key, tick.0, handle.0))).map_or(-1, |&row| row);
            let values = [sounds.of(key).into(), lag(tick.0, frame), fault as i64, fails.into(), row];
            heard.faults.push(tick.0, values);
        }
        heard.sounds = sounds.items().iter().map(|&key| CueName::of(key)).collect();
        heard
    }
}
