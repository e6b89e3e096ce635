//! What the log tells of one frame's runs.

use super::line::{Entry, What};
use crate::journal::line::Delivery;

/// The log has a frame's last run and the calls that reached the game. The runs between are taken to
/// have asked for the same as the one before them.
#[derive(Debug, Default)]
pub(super) struct LoggedFrame {
    /// Each with the step of its run, counted from the frame.
    truth: Vec<(u32, Delivery)>,
    forwarded: Vec<(u32, Delivery)>,
    sent: Vec<(u32, Delivery)>,
    confirmed_after: u32,
    pub is_incomplete: bool,
}

impl LoggedFrame {
    pub fn add(&mut self, Entry { confirmed_after, what, .. }: Entry) {
        self.confirmed_after = self.confirmed_after.max(confirmed_after);
        let (list, step, call) = match what {
            What::True(step, call) => (&mut self.truth, step, call),
            What::Forwarded(step, call) => (&mut self.forwarded, step, call),
            What::Sent(step, call) => (&mut self.sent, step, call),
            What::Incomplete => return self.is_incomplete = true,
        };
        // The log sorts a frame's calls by slot. A move's exit comes before the next one's entry, and
        // the mod stops an old copy before it starts a late one, so stops are put first.
        let is_stop = |call| matches!(call, Delivery::Stop(_));
        let place =
            if is_stop(call) { list.partition_point(|&(_, other)| is_stop(other)) } else { list.len() };
        list.insert(place, (step, call));
    }

    /// The step on which the truth was first asked for.
    fn corrected_after(&self) -> u32 {
        let last_forwarded = self.forwarded.iter().map(|&(step, _)| step).max();
        let stated = self.truth.first().map(|&(step, _)| step);
        let guessed = of_step(&self.forwarded, last_forwarded.unwrap_or(0));
        match stated {
            Some(step) if step > last_forwarded.unwrap_or(0) => step,
            _ if guessed.eq(self.truth.iter().map(|&(_, call)| call)) => last_forwarded.unwrap_or(0),
            // A run without calls leaves no line, so all that is known is that it came in time.
            _ => self.confirmed_after.max(last_forwarded.unwrap_or(0) + 1),
        }
    }

    /// The steps on which it is known to have run again, or on which something was sent for it.
    pub fn later_steps(&self) -> impl Iterator<Item = u32> {
        self.forwarded.iter().chain(&self.sent).map(|&(step, _)| step).chain([self.corrected_after()])
    }

    /// How many steps the mod took at most to put it right.
    pub fn depth(&self) -> u32 {
        self.later_steps().fold(self.confirmed_after, u32::max)
    }

    /// What its run on this step asked for.
    pub fn requests(&self, step: u32) -> Vec<Delivery> {
        if self.is_incomplete {
            let heard = self.forwarded.iter().chain(&self.sent);
            return heard.filter(|&&(heard, _)| heard <= step).map(|&(_, call)| call).collect();
        }
        if step >= self.corrected_after() {
            return self.truth().collect();
        }
        let latest = self.forwarded.iter().map(|&(run, _)| run).filter(|&run| run <= step).max();
        of_step(&self.forwarded, latest.unwrap_or(step)).collect()
    }

    /// What reached the game for it on this step.
    pub fn deliveries(&self, step: u32) -> impl Iterator<Item = Delivery> {
        of_step(&self.sent, step).chain(of_step(&self.forwarded, step))
    }

    /// The calls of its last run.
    pub fn truth(&self) -> impl Iterator<Item = Delivery> {
        self.truth.iter().map(|&(_, call)| call)
    }
}

fn of_step(calls: &[(u32, Delivery)], wanted: u32) -> impl Iterator<Item = Delivery> {
    calls.iter().filter(move |&&(step, _)| step == wanted).map(|&(_, call)| call)
}
