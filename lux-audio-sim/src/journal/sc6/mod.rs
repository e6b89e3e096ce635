//! sc6-rollback's log, put back into the order of a journal.

mod frame;
mod line;

use std::collections::{BTreeMap, BTreeSet};

use lux_core::{Frame, StepKind};
use rustc_hash::FxHashSet;

use self::frame::LoggedFrame;
use self::line::{CHANNELS, LAST_OWNER};
use super::auditor::{Auditor, Report};
use super::line::{Delivery, Line, Stamped};
use super::problem::Problem;
use crate::call::{Key, Playback};
use crate::ledger::{Deferred, MAX_DRIFT, Policy, Settings};
use crate::player::DEFAULT_CUE_FRAMES;

/// The mod's own deepest rollback.
const LEAST_WINDOW: u32 = 7;

/// The frames that have a call.
type Battle = BTreeMap<u32, LoggedFrame>;

/// The `RBLSNTR` lines that sc6-rollback logs with `rb_lsn_trace`: for each confirmed frame, its true
/// calls and those that reached the game.
///
/// The log does not say which cues loop. As for a move file, those that are ever stopped by id do.
#[derive(Debug, Default)]
pub struct Sc6Log {
    /// With the number that the log gives each.
    battles: Vec<(u64, Battle)>,
}

impl Sc6Log {
    /// Takes the next line of the log, which may be about anything.
    pub fn feed(&mut self, line: &str) -> Result<(), Problem> {
        let Some(entry) = line::read(line)? else { return Ok(()) };
        // The numbers start again with the game, so frames that go far back are a new battle too.
        let is_same = |(number, frames): &(u64, Battle)| {
            let newest = frames.last_key_value().map_or(0, |(&frame, _)| frame);
            *number == entry.battle
                && newest.saturating_sub(entry.frame) <= entry.confirmed_after.max(LEAST_WINDOW)
        };
        if !self.battles.last().is_some_and(is_same) {
            self.battles.push((entry.battle, Battle::new()));
        }
        self.battles
            .last_mut()
            .into_iter()
            .for_each(|(_, frames)| frames.entry(entry.frame).or_default().add(entry));
        Ok(())
    }

    /// Judges what was heard, beside these policies. Each battle is a round. Gives `None` if the log has
    /// no call of sound.
    pub fn audit(&self, policies: &[Policy]) -> Result<Option<Report>, Problem> {
        let frames = || self.battles.iter().flat_map(|(_, frames)| frames.values());
        let Some(window) = frames().map(|frame| frame.depth().max(LEAST_WINDOW)).max() else {
            return Ok(None);
        };
        let stopped = |call| if let Delivery::Stop(key) = call { Some(key) } else { None };
        let loops = frames().flat_map(LoggedFrame::truth).filter_map(stopped).collect();
        let mut replay = Replay { auditor: Auditor::new(policies), tick: 0, window, loops };
        replay.auditor.has_deliveries = true;

        let Settings { rewind, calls_per_frame, .. } = Settings::default();
        replay.tell(Line::Settings { window, rewind, calls_per_frame })?;
        CHANNELS.into_iter().try_for_each(|(channel, way)| replay.tell(Line::Channel(channel, way)))?;
        self.battles.iter().try_for_each(|(_, battle)| replay.battle(battle))?;

        let incomplete_frames = frames().filter(|frame| frame.is_incomplete).count() as u64;
        Ok(Some(Report { incomplete_frames, ..replay.auditor.finish() }))
    }
}

struct Replay {
    auditor: Auditor,
    tick: u32,
    window: u32,
    loops: FxHashSet<Key>,
}

impl Replay {
    fn battle(&mut self, battle: &Battle) -> Result<(), Problem> {
        // A silence longer than any sound or verdict takes is cut short.
        let aftermath = DEFAULT_CUE_FRAMES + 2 * (self.window + MAX_DRIFT);
        let reruns = battle.iter().flat_map(|(&frame, logged)| {
            logged
                .later_steps()
                .filter(|&after| after > 0)
                .map(move |after| (frame.saturating_add(after), frame))
        });
        let (reruns, mut next): (BTreeSet<_>, _) = (reruns.collect(), 0);
        for &frame in battle.keys() {
            let end = frame.saturating_add(aftermath);
            for live in frame.max(next)..end {
                let back_to = reruns.range((live, 0)..(live, live)).next().map_or(live, |&(_, frame)| frame);
                self.step(battle, back_to, live)?;
            }
            next = end;
        }

        // The game clears the stage between battles.
        self.tell(Line::BeginStep(Frame(next), StepKind::Live))?;
        for owner in 0..=LAST_OWNER {
            self.tell(Line::StopAll(owner))?;
            self.tell(Line::Deliver(Delivery::StopAll(owner)))?;
        }
        self.tell(Line::EndStep)?;
        self.tick += 1;
        self.tell(Line::Reset(Deferred::Flush))
    }

    /// One step of the game: a rollback from `first` if that is before `live`, and then `live`.
    fn step(&mut self, battle: &Battle, first: u32, live: u32) -> Result<(), Problem> {
        for frame in first..=live {
            let kind = if frame < live { StepKind::Resimulated } else { StepKind::Live };
            self.tell(Line::BeginStep(Frame(frame), kind))?;
            let requests = battle.get(&frame).map(|logged| logged.requests(live - frame));
            requests.into_iter().flatten().try_for_each(|call| self.tell(self.request(call)))?;
            self.tell(Line::EndStep)?;
        }
        for (frame, logged) in battle.range(first..=live) {
            logged.deliveries(live - frame).try_for_each(|call| self.tell(Line::Deliver(call)))?;
        }
        self.tick += 1;
        Ok(())
    }

    fn request(&self, call: Delivery) -> Line {
        match call {
            Delivery::Start(key) => {
                let playback = Playback::known(self.loops.contains(&key) && key.channel != line::VOICES);
                Line::Start { key, playback, frames: None, handle: None }
            }
            Delivery::Stop(key) => Line::Stop(key),
            Delivery::StopAll(owner) => Line::StopAll(owner),
            Delivery::Set(key, value) => Line::Set(key, value),
        }
    }

    fn tell(&mut self, line: Line) -> Result<(), Problem> {
        self.auditor.take(Stamped { tick: Some(self.tick), line })
    }
}
