//! A small host: it runs a script of requests through a sound path, with rollbacks, skips and rewinds.

use lux_audio_sim::driver::EndReason;
use lux_audio_sim::ledger::Policy;
use lux_audio_sim::listener::{Counts, Finding};
use lux_audio_sim::sound_path::{CueGate, CueLine, Knowledge, PathSettings, SoundEvent, SoundPath};
use lux_audio_sim::{Cue, CueRequest, CueSheet, Family, Player, SheetTable};
use lux_core::{CueId, Frame, SheetType, Side, StepKind};

/// One-shots of 30 frames.
pub const A: u32 = 1;
pub const B: u32 = 2;
/// A one-shot of 2 frames.
pub const SHORT: u32 = 3;
/// A one-shot of 500 frames.
pub const LONG: u32 = 4;
pub const LOOP: u32 = 5;
pub const OTHER_LOOP: u32 = 6;
/// Not in the sheet.
pub const MISSING: u32 = 7;

pub fn request(cue: u32) -> CueRequest {
    CueRequest { side: Some(Side::P1), family: Family::Move, sheet: SheetType::Cmn, cue: CueId(cue) }
}

pub fn player() -> Player {
    let one_shots =
        [(A, 30), (B, 30), (SHORT, 2), (LONG, 500)].map(|(id, frames)| Cue::one_shot(CueId(id), frames));
    let loops = [LOOP, OTHER_LOOP].map(|id| Cue::looping(CueId(id)));
    let mut sheets = SheetTable::default();
    sheets.load(SheetType::Cmn, CueSheet::new(one_shots.into_iter().chain(loops)).unwrap());
    Player::new(sheets, 0)
}

/// A request, and when the host believes in it.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub frame: u32,
    pub cue: u32,
    pub is_start: bool,
    /// It is unknown until the host is about to run this frame.
    pub learnt: u32,
    /// It is a wrong prediction, believed until the host is about to run this frame.
    pub retracted: Option<u32>,
}

pub fn start(frame: u32, cue: u32) -> Entry {
    Entry { frame, cue, is_start: true, learnt: 0, retracted: None }
}

pub fn stop(frame: u32, cue: u32) -> Entry {
    Entry { is_start: false, ..start(frame, cue) }
}

impl Entry {
    pub fn learnt_before(self, frame: u32) -> Self {
        Self { learnt: frame, ..self }
    }

    pub fn retracted_before(self, frame: u32) -> Self {
        Self { retracted: Some(frame), ..self }
    }

    fn is_believed(&self, newest: u32) -> bool {
        self.learnt <= newest && self.retracted.is_none_or(|retracted| newest < retracted)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Tool {
    Rollback(u32),
    Skip(u32),
    Rewind(u32),
    Mute(bool),
}

#[derive(Debug, Clone)]
pub struct Script {
    pub entries: Vec<Entry>,
    /// By tick.
    pub tools: Vec<(u32, Tool)>,
    /// The run ends when this is the next frame.
    pub frames: u32,
    pub window: u32,
    pub knowledge: Knowledge,
}

pub fn script(entries: impl IntoIterator<Item = Entry>) -> Script {
    let entries = entries.into_iter().collect();
    Script { entries, tools: Vec::new(), frames: 60, window: 7, knowledge: Knowledge::Full }
}

impl Script {
    pub fn tool(mut self, tick: u32, tool: Tool) -> Self {
        self.tools.push((tick, tool));
        self
    }

    pub fn run(&self, policy: Policy) -> Outcome {
        let rewinds =
            self.tools.iter().map(|(_, tool)| if let Tool::Rewind(frames) = tool { *frames } else { 0 });
        let settings =
            PathSettings { policy, window: self.window, rewind: rewinds.sum(), knowledge: self.knowledge };
        let path = SoundPath::new(player(), settings).unwrap();
        let mut host =
            Host { script: self, path, outcome: Outcome::default(), tick: 0, next: 0, newest: 0, unseen: 0 };
        while host.next < self.frames {
            host.tick();
        }
        let Host { mut outcome, path, .. } = host;
        outcome.counts = path.judge(|finding| outcome.findings.push(finding));
        outcome.playing = path.player().voices().iter().map(|voice| voice.request.cue.0).collect();
        assert_eq!(path.overflows(), 0);
        outcome
    }

    pub fn reconciled(&self) -> Outcome {
        self.run(Policy::Reconcile)
    }
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub events: Vec<(u32, SoundEvent)>,
    pub counts: Counts,
    pub findings: Vec<Finding>,
    pub playing: Vec<u32>,
}

impl Outcome {
    fn sink(&mut self, tick: u32) -> impl FnMut(SoundEvent) {
        move |event| match event {
            SoundEvent::Message(_) => {}
            SoundEvent::Finding(finding) => self.findings.push(finding),
            line => self.events.push((tick, line)),
        }
    }

    pub fn cues(&self) -> impl Iterator<Item = (u32, CueLine)> {
        self.events.iter().filter_map(
            |&(tick, event)| if let SoundEvent::Cue(cue) = event { Some((tick, cue)) } else { None },
        )
    }

    /// The frame and the gate of each cue line.
    pub fn gates(&self) -> Vec<(u32, CueGate)> {
        self.cues().map(|(_, line)| (line.frame.0, line.gate)).collect()
    }

    /// The cue, the frame and the lateness of each start.
    pub fn starts(&self) -> Vec<(u32, u32, u32)> {
        self.cues().filter_map(|(_, line)| Some((line.request.cue.0, line.frame.0, line.late?))).collect()
    }

    /// The tick, the frame of the start and the reason, for each voice that was cut short.
    pub fn cuts(&self) -> Vec<(u32, u32, EndReason)> {
        let frame_of = |handle| self.cues().find(|(_, line)| line.handle == Some(handle)).unwrap().1.frame.0;
        let cut = |&(tick, event): &(u32, SoundEvent)| match event {
            SoundEvent::VoiceEnd(end) if end.reason != EndReason::Finished => {
                Some((tick, frame_of(end.handle), end.reason))
            }
            _ => None,
        };
        self.events.iter().filter_map(cut).collect()
    }
}

struct Host<'a> {
    script: &'a Script,
    path: SoundPath,
    outcome: Outcome,
    tick: u32,
    next: u32,
    /// The latest frame that the host has been about to run.
    newest: u32,
    /// The first frame that has never been run.
    unseen: u32,
}

impl Host<'_> {
    fn tick(&mut self) {
        let (mut skips, mut depth) = (0, 0);
        for (_, tool) in self.script.tools.iter().filter(|(tick, _)| *tick == self.tick) {
            match *tool {
                Tool::Rollback(frames) => depth = frames,
                Tool::Skip(frames) => skips += frames,
                Tool::Rewind(frames) => self.next = self.next.saturating_sub(frames),
                Tool::Mute(on) => self.path.player_mut().mute[Side::P1].force(on),
            }
        }
        let live = self.next + skips;
        while self.next < live {
            self.advance(StepKind::Skipped, 0, live);
        }
        self.advance(if live < self.unseen { StepKind::Revisited } else { StepKind::Live }, depth, live);
        self.path.end_tick(&mut self.outcome.sink(self.tick));
        self.tick += 1;
    }

    /// Runs the next frame, after any rollback that is asked for or that new knowledge forces.
    fn advance(&mut self, kind: StepKind, depth: u32, live: u32) {
        let (frame, knew) = (self.next, self.newest);
        self.newest = knew.max(frame);
        let changed = self
            .script
            .entries
            .iter()
            .filter(|entry| entry.is_believed(knew) != entry.is_believed(self.newest));
        let from = changed.map(|entry| entry.frame).fold(frame.saturating_sub(depth), u32::min);
        (from..frame).for_each(|rerun| self.step(rerun, StepKind::Resimulated, live));
        self.step(frame, kind, live);
        self.next += 1;
        self.unseen = self.unseen.max(frame + 1);
    }

    fn step(&mut self, frame: u32, kind: StepKind, live: u32) {
        let mut sink = self.outcome.sink(self.tick);
        self.path.begin_step(Frame(frame), kind, Frame(live), &mut sink);
        for entry in
            self.script.entries.iter().filter(|entry| entry.frame == frame && entry.is_believed(self.newest))
        {
            let ask = if entry.is_start { SoundPath::start } else { SoundPath::stop };
            ask(&mut self.path, request(entry.cue), &mut sink);
        }
        self.path.end_step(&mut sink);
    }
}
