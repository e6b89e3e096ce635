//! A scenario as a caller of the host.

mod bots;
mod players;
mod script;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use lux_battle::{Host, Input, InputError, Inputs, LoadError, Observer, SetupError, Source, Summary};
use lux_core::{Frame, Tick, TickPlan};
use lux_moves::FightError;

use self::players::Players;
use self::script::FIRST_OWN;
use crate::network::Peer;
use crate::scenario::reach::{self, Culprit, LimitError};
use crate::scenario::{Scenario, TimedTool};

/// The source of [`Emulator::press`], which comes after all of the scenario's.
const PRESSED: Source = Source(u32::MAX);

/// A [`Host`] that is given a scenario's inputs and tools as their time comes. With a network it is one
/// [`Peer`] of an online match, which settles on its last tick.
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
    /// The scenario's own end, and the run's. A peer settles on the tick before each.
    settles_by: [Tick; 2],
    players: Players,
    peer: Option<Box<Peer>>,
    /// By tick, and then in the order given.
    tools: Vec<TimedTool>,
    tools_taken: usize,
}

impl Emulator {
    /// An emulator before tick 0. It takes all the memory that its ticks will need.
    pub fn new(scenario: &Scenario) -> Result<Self, LimitError> {
        Self::until(scenario, scenario.ticks)
    }

    /// The same for this many ticks, in place of the scenario's own.
    pub fn until(scenario: &Scenario, ticks: u32) -> Result<Self, LimitError> {
        let Scenario { options, content, inputs, tools, network, .. } = scenario;
        inputs.iter().for_each(|timed| content.prepare(&timed.input));
        let players = Players::new(scenario);
        let mut capacity = reach::capacity(ticks, *options, inputs, tools, network.as_ref())?;
        capacity.inputs += players.script.most_within(capacity.frames() + 1);
        capacity.inputs_per_frame += players.script.most_within(0);
        let host =
            Host::with_capacity(Arc::clone(content), *options, capacity).map_err(|error| match error {
                SetupError::TooManyInputs => LimitError::TooDense(Culprit::Input(0)),
                _ => LimitError::TooDeep(Culprit::Window),
            })?;
        let mut peer = network.map(|network| Box::new(Peer::new(&network, options.seed)));
        peer.iter_mut().for_each(|peer| peer.keep_open(scenario.own_lateness()));
        let mut tools = tools.clone();
        tools.sort_by_key(|timed| timed.tick);
        let (end_tick, settles_by) = (Tick(ticks), [scenario.ticks, ticks].map(Tick));
        Ok(Self { host, end_tick, settles_by, players, peer, tools, tools_taken: 0 })
    }

    /// Has a peer settle only at the scenario's own end, so that a state saved at another can go on as if
    /// the run had never stopped.
    pub fn keep_predictions(&mut self) {
        self.settles_by[1] = self.settles_by[0];
    }

    /// Runs one tick, with the scenario's tools and inputs for it.
    #[inline]
    pub fn tick(&mut self, observer: &mut impl Observer) -> TickPlan {
        let Self { host, players, .. } = self;
        let tick = host.next_tick();
        while let Some(timed) = self.tools.get(self.tools_taken).filter(|timed| timed.tick <= tick) {
            self.tools_taken += 1;
            host.apply_tool(timed.tool, observer);
        }
        if let Some(peer) = &mut self.peer {
            if self.settles_by.contains(&(tick + 1)) {
                peer.settle();
            }
            return peer.tick_with(host, |inputs, peer| players.give_due(inputs, Some(peer)), observer);
        }
        if let Some(played) = players.react(host.battle()) {
            players::give(played, host.inputs(), None);
        }
        host.tick_with(|inputs| players.give_due(inputs, None), observer)
    }

    /// Gives an input as its player would now, and says on which frame it acts. That is the next one or,
    /// with a network, a later one by the input delay; it then travels like the scenario's own.
    pub fn press(&mut self, input: Input) -> Result<Frame, InputError> {
        let mut frame = self.host.inputs().next_frame();
        if let Some(peer) = &mut self.peer {
            frame = frame.max(peer.connection().unsent(input.side().unwrap_or(peer.side())));
            peer.send(frame, PRESSED, input);
        } else {
            self.host.inputs().add(frame, PRESSED, input)?;
        }
        self.players.show(frame, input);
        Ok(frame)
    }

    /// The machine that it is, if the scenario has a network.
    pub fn peer(&self) -> Option<&Peer> {
        self.peer.as_deref()
    }

    /// Runs the rest of the scenario's ticks, and then [`Host::finish`].
    pub fn run(&mut self, observer: &mut impl Observer) -> Summary {
        while !self.is_finished() {
            self.tick(observer);
        }
        self.host.finish(observer)
    }

    /// Whether the scenario's ticks have all run, or a script has failed ([`Host::fault`]). More can run all the same.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.host.next_tick() >= self.end_tick || self.host.fault().is_some()
    }

    /// Goes on from a saved state of the same content, with this scenario's inputs and tools from there.
    ///
    /// The listener counts from here, and the mute switches are as the scenario's earlier tools leave them.
    /// The caller's own inputs come from the state, unless there is a network or it has version 1. Bots and
    /// the connection are played up to the state from the start.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let Self { host, players, peer, .. } = self;
        if let Some(peer) = peer {
            host.load_with(bytes, |_| {})?;
            peer.resume(host.next_tick(), host.inputs().next_frame(), self.settles_by[0]);
        }
        let mut is_first = true;
        let is_online = peer.is_some();
        let feed = |inputs: &mut Inputs| {
            let frame = inputs.next_frame();
            if std::mem::take(&mut is_first) {
                players.seek(frame);
            }
            players.script.give_due(inputs, peer.as_deref_mut());
            players.give_straight_play(inputs, peer.as_deref_mut());
            peer.iter_mut().for_each(|peer| peer.give(inputs, frame + 1));
        };
        if is_online {
            host.load_with(bytes, feed)?;
        } else {
            host.load_keeping(bytes, |source| source < FIRST_OWN || source == PRESSED, feed)?;
        }
        if is_first {
            let frontier = host.inputs().next_frame();
            players.seek(frontier);
            players.play_until(frontier);
        }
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

impl Scenario {
    /// Runs it once, if a side has a move file, and gives the first script that fails.
    pub fn check_scripts(&self) -> Result<(), FightError> {
        let Some(Ok(mut emulator)) = self.content.has_scripts().then(|| Emulator::new(self)) else {
            return Ok(());
        };
        emulator.run(&mut ());
        emulator.fault().map_or(Ok(()), |fault| Err(*fault))
    }
}
