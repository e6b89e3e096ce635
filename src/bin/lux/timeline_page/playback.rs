//! Plays requests through a policy, and notes what is heard.

use lux_audio_sim::driver::{Driver, Length, Message};
use lux_audio_sim::ledger::{Policy, Settings, SettingsError};
use lux_audio_sim::listener::Counts;
use lux_core::Frame;

use super::heard::{Heard, Notes, Played};

#[derive(Debug)]
pub(super) struct Playback {
    driver: Driver,
    tick: u32,
    frame: Frame,
    notes: Notes,
    /// Each copy that has ended, by its place, after the latest frame that had begun to run.
    ended: Vec<(Frame, usize)>,
}

impl Playback {
    pub fn new(settings: &Settings, policy: Policy) -> Result<Self, SettingsError> {
        let driver = Driver::new(Settings { policy, ..*settings })?;
        Ok(Self { driver, tick: 0, frame: Frame(0), notes: Notes::default(), ended: Vec::new() })
    }

    pub fn tell(&mut self, message: Message) {
        if let Message::BeginStep(frame, _) = message {
            self.frame = frame;
        }
        self.driver.tell(message, &mut |report| {
            self.ended.extend(self.notes.add(self.tick, report).map(|place| (self.frame, place)));
        });
        if let Message::Tick(next) = message {
            self.tick = next as u32;
        }
    }

    /// Ends what began on this frame or after it, and starts the loops that have been stopped since.
    pub fn go_back(&mut self, target: Frame) {
        self.notes.cancel_from(target, self.tick.saturating_sub(1));
        for (_, place) in self.ended.split_off(self.ended.partition_point(|&(frame, _)| frame < target)) {
            let Played { key, source, frame, .. } = self.notes.copies[place];
            if source.length == Length::Endless && frame < target {
                let known = self.notes.copies.len();
                self.tell(Message::Start(key, source));
                self.notes.copies[known..].iter_mut().for_each(|copy| copy.frame = frame);
            }
        }
    }

    /// What was heard, with no findings.
    pub fn unjudged(mut self) -> Heard {
        self.notes.findings.clear();
        self.notes.packed(Counts::default())
    }

    pub fn judged(mut self) -> Heard {
        let counts = self.driver.finish(|finding| self.notes.find(finding));
        self.notes.packed(counts)
    }
}
