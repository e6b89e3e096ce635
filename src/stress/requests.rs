//! A scenario's run as the requests that a gate is given.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use lux_audio_sim::driver::Message;
use lux_audio_sim::journal::{Trial, Writer};
use lux_audio_sim::ledger::Settings;
use lux_audio_sim::sound_path::EFFECT_CHANNEL;
use lux_battle::Observer;

use crate::emulator::Emulator;
use crate::scenario::Scenario;
use crate::scenario::reach::{Culprit, LimitError};

/// The requests of a scenario's run. It runs a tick whenever the last one's have been taken.
#[derive(Debug)]
pub struct Requests {
    emulator: Emulator,
    due: Due,
}

#[derive(Debug)]
struct Due(VecDeque<Message>);

impl Observer for Due {
    fn message(&mut self, message: Message) {
        self.0.push_back(message);
    }
}

impl Requests {
    /// The requests from tick 0.
    pub fn new(scenario: &Scenario) -> Result<Self, LimitError> {
        Ok(Self { emulator: Emulator::new(scenario)?, due: Due(VecDeque::new()) })
    }

    /// The window and the channels that a gate must be ready for.
    pub fn settings(&self) -> Settings {
        *self.emulator.sound_settings()
    }

    /// Puts a gate of your own on trial on these requests.
    pub fn trial(self) -> Result<Trial<Self>, LimitError> {
        Trial::new(&self.settings(), self).map_err(|_| LimitError::TooDeep(Culprit::Window))
    }
}

impl Iterator for Requests {
    type Item = Message;

    fn next(&mut self) -> Option<Message> {
        while self.due.0.is_empty() && !self.emulator.is_finished() {
            self.emulator.tick(&mut self.due);
        }
        self.due.0.pop_front()
    }
}

/// Writes the requests of a scenario's run as a journal, which declares each sheet's channel and the effects'.
pub fn write_journal(
    to: impl Write,
    settings: &Settings,
    requests: impl IntoIterator<Item = Message>,
) -> io::Result<()> {
    let (mut to, mut writer) = (BufWriter::new(to), Writer::default());
    to.write_all(Writer::header(settings, 0..=EFFECT_CHANNEL).as_bytes())?;
    requests
        .into_iter()
        .filter_map(|request| writer.line(request))
        .try_for_each(|line| writeln!(to, "{line}"))?;
    to.flush()
}
