//! A scenario as a caller of the host.

mod script;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use lux_battle::{Host, LoadError, Observer, SetupError, Summary};
use lux_core::{Tick, TickPlan};

use self::script::Script;
use crate::scenario::reach::{self, Culprit, LimitError};
use crate::scenario::{Scenario, TimedTool};

/// A [`Host`] that is given a scenario's inputs and tools as their time comes.
///
/// It has all of the host's methods, so a caller can add inputs and tools of its own. The scenario's
/// inputs are the sources from 2³¹ up.
///
/// ```
/// use lux_emu::{Emulator, Event, EventKind, Scenario};
///
/// let text = r#"
///     ticks = 20
///     moves.slash = { length = 10, events = [{ frame = 3, do = "sound", cue = 12 }] }
///     input = [{ frame = 5, side = "p1", do = "play", move = "slash" }]
/// "#;
/// let scenario = Scenario::parse(text, "slash.toml".as_ref())?;
///
/// let mut heard_on = Vec::new();
/// Emulator::new(&scenario)?.run(&mut |event: &Event| {
///     if let EventKind::Cue(cue) = event.kind {
///         heard_on.push(cue.frame.0);
///     }
/// });
/// assert_eq!(heard_on, [8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Emulator {
    host: Host,
    end_tick: Tick,
    script: Script,
    /// By tick, and then in the order given.
    tools: Vec<TimedTool>,
    tools_taken: usize,
}

impl Emulator {
    /// An emulator before tick 0. It takes all the memory that its ticks will need.
    pub fn new(scenario: &Scenario) -> Result<Self, LimitError> {
        let Scenario { ticks, options, content, inputs, tools, .. } = scenario;
        let script = Script::new(inputs);
        let mut capacity = reach::capacity(*ticks, *options, inputs, tools)?;
        capacity.inputs += script.most_within(capacity.frames() + 1);
        capacity.inputs_per_frame += script.most_within(0);
        let host =
            Host::with_capacity(Arc::clone(content), *options, capacity).map_err(|error| match error {
                SetupError::TooManyInputs => LimitError::TooDense(Culprit::Input(0)),
                _ => LimitError::TooDeep(Culprit::Window),
            })?;
        let mut tools = tools.clone();
        tools.sort_by_key(|timed| timed.tick);
        Ok(Self { host, end_tick: Tick(*ticks), script, tools, tools_taken: 0 })
    }

    /// Runs one tick, with the scenario's tools and inputs for it.
    #[inline]
    pub fn tick(&mut self, observer: &mut impl Observer) -> TickPlan {
        let tick = self.host.next_tick();
        while let Some(timed) = self.tools.get(self.tools_taken).filter(|timed| timed.tick <= tick) {
            self.tools_taken += 1;
            self.host.apply_tool(timed.tool, observer);
        }
        self.host.tick_with(|inputs| self.script.give_due(inputs), observer)
    }

    /// Runs the rest of the scenario's ticks, and then [`Host::finish`].
    pub fn run(&mut self, observer: &mut impl Observer) -> Summary {
        while !self.is_finished() {
            self.tick(observer);
        }
        self.host.finish(observer)
    }

    /// Whether the scenario's ticks have all run. More can run all the same.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.host.next_tick() >= self.end_tick
    }

    /// Goes on from a saved state of the same content, with this scenario's inputs and tools from there.
    ///
    /// Sound starts afresh: no voice is in flight, and the audit counts from here. The mute switches
    /// are as the scenario's earlier tools leave them. A state holds no inputs, so a caller gives its own
    /// again for every frame that may still be rolled back.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let mut is_first = true;
        self.host.load_with(bytes, |inputs| {
            if std::mem::take(&mut is_first) {
                self.script.seek(inputs.next_frame());
            }
            self.script.give_due(inputs);
        })?;
        self.tools_taken = self.tools.partition_point(|timed| timed.tick < self.host.next_tick());
        for timed in self.tools[..self.tools_taken].iter().filter(|timed| timed.tool.is_sound_switch()) {
            self.host.apply_tool(timed.tool, &mut ());
        }
        Ok(())
    }
}

impl Deref for Emulator {
    type Target = Host;

    #[inline]
    fn deref(&self) -> &Host {
        &self.host
    }
}

impl DerefMut for Emulator {
    #[inline]
    fn deref_mut(&mut self) -> &mut Host {
        &mut self.host
    }
}
