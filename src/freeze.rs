//! What a way of freezing the game leaves running.

use lux_core::{Frame, Gate, Gates, PauseHandler, PauseType, Side, Tick};
use serde::Serialize;

use crate::{
    Content, ContentError, Emulator, Event, EventKind, Input, LimitError, Mode, Options, Scenario,
    TimedInput, TimedTool, Tool,
};

/// A way to freeze the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// These gates, on a policy slot of 0.
    Gates(Gates),
    /// The engine's own pause.
    Pause {
        /// Whether the master clock runs on through it, which sources dispute.
        runs_clock: bool,
    },
    /// The engine's freeze byte.
    VmByte,
}

lux_core::named_enum! {
    /// Something that a freeze should hold still.
    pub enum Clock: "clock" {
        /// The battle's frame.
        Frame => "frame",
        /// The master clock's lead, which comes back as a burst.
        Backlog => "backlog",
        RoundTimer => "round_timer",
        ReplayCursor => "replay_cursor",
        /// Steps that ran with dilation forced to 0.
        ZeroDelta => "zero_delta",
        /// One fighter's animation.
        Animation => "animation",
    }
}

impl Clock {
    /// The gate that is there to stop this clock.
    pub const fn stopped_by(self) -> Gate {
        match self {
            Self::Frame | Self::ZeroDelta => Gate::World,
            Self::Backlog => Gate::ReplayClock,
            Self::RoundTimer | Self::ReplayCursor => Gate::Actor,
            Self::Animation => Gate::Dilation,
        }
    }

    /// The sites of that gate which drive this clock, as virtual addresses.
    pub const fn sites(self) -> &'static [u64] {
        match self {
            // The actor gate's sites 11 and 20.
            Self::ReplayCursor => &[0x1_403F_8410, 0x1_403F_BDF0],
            // Sites 21 and 21b: sources dispute which of them counts the round's time.
            Self::RoundTimer => &[0x1_403F_BF30, 0x1_4043_7590],
            _ => self.stopped_by().sites(),
        }
    }
}

/// How far one clock moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Movement {
    /// The clock.
    pub clock: Clock,
    /// Whose animation it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// In frames. Anything but 0 is a leak.
    pub moved: u32,
    /// The gate that would stop it. Where that gate holds already and steps drive the clock, it is
    /// the world gate.
    pub stopped_by: Gate,
}

impl Movement {
    /// Where the gate that would stop it has to be installed for that, as virtual addresses.
    pub fn sites(&self) -> &'static [u64] {
        if self.stopped_by == self.clock.stopped_by() { self.clock.sites() } else { self.stopped_by.sites() }
    }
}

/// The actor gate's sites that drive none of the clocks, which are the fighters' own ticks.
pub fn unmeasured_sites() -> impl Iterator<Item = u64> {
    let is_measured = |site: &u64| Clock::ALL.iter().any(|clock| clock.sites().contains(site));
    Gate::Actor.sites().iter().copied().filter(move |site| !is_measured(site))
}

/// What ran during a freeze.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// Each clock.
    pub movements: [Movement; 7],
    /// The handlers that the engine kept ticking.
    pub handlers: &'static [PauseHandler],
}

/// A probe that could not run.
#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    /// Too many ticks.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The empty battle could not be built.
    #[error(transparent)]
    Content(#[from] ContentError),
}

/// Freezes an idle battle for `ticks` ticks and measures each clock.
pub fn probe(method: Method, mode: Mode, ticks: u32) -> Result<Report, ProbeError> {
    // Infinite time keeps a round's end from resetting the timer that is being measured.
    let setting = serde_json::from_value(serde_json::json!({ "CommonParam": { "BattleTime": -1 } }));
    let content = Content::builder().mode(mode).setting(setting.unwrap_or_default()).build()?;
    let mut scenario = Scenario { ticks, ..Scenario::new(content, Options::default()) };
    let at_once = |tool| vec![TimedTool { tick: Tick(0), tool }];
    match method {
        Method::Gates(gates) => scenario.tools = at_once(Tool::Freeze { gates }),
        Method::Pause { runs_clock } => {
            scenario.options.pause_runs_clock = runs_clock;
            scenario.tools = at_once(Tool::Pause { on: true, kind: PauseType::User });
        }
        Method::VmByte => scenario.inputs = vec![TimedInput::on(Frame(0), Input::VmFreeze { on: true })],
    }

    let mut emulator = Emulator::new(&scenario)?;
    let (mut zero_deltas, mut handlers) = (0, &[][..]);
    while !emulator.is_finished() {
        let plan =
            emulator.tick(&mut |event: &Event| zero_deltas += u32::from(event.kind == EventKind::ZeroDelta));
        handlers = plan.pause_handlers();
    }

    let (battle, governor) = (emulator.battle(), emulator.governor());
    let movement = |clock: Clock, side, moved| {
        let is_in_vain = moved > 0 && governor.installed().contains(clock.stopped_by().into());
        Movement { clock, side, moved, stopped_by: if is_in_vain { Gate::World } else { clock.stopped_by() } }
    };
    let animation = |side| movement(Clock::Animation, Some(side), battle.fighter(side).animation().0 as u32);
    let movements = [
        movement(Clock::Frame, None, battle.frame().0),
        movement(Clock::Backlog, None, governor.clock.backlog()),
        movement(Clock::RoundTimer, None, battle.clocks().round_timer),
        movement(Clock::ReplayCursor, None, battle.clocks().replay_cursor),
        movement(Clock::ZeroDelta, None, zero_deltas),
        animation(Side::P1),
        animation(Side::P2),
    ];
    Ok(Report { movements, handlers })
}
