//! The live machine: scripts, lanes, the pad, contact, notation and frame data.

#[path = "../support/khd.rs"]
mod builder;
mod contact;
mod lanes;
mod notation;
mod pad;
mod samples;
mod scripts;
mod state;
mod tuned;

use builder::{MoveFileBuilder, Script};
use lux_core::{BattleRng, Dilation, Effect, PerSide, Side};
use lux_moves::{
    ContactResult, Corner, Fight, FightError, Happening, LaneId, MoveFile, MoveId, Moveset, Phase, Trainer,
    World,
};

const ATTACK: u16 = 0x100;

fn moveset(file: &MoveFileBuilder) -> Moveset {
    Moveset::new(MoveFile::parse(file.build()).unwrap())
}

/// A file whose move [`ATTACK`] lasts 20 frames and has this script.
fn file_with(script: Script) -> MoveFileBuilder {
    MoveFileBuilder::new().with(ATTACK, 20, script)
}

impl Script {
    /// Runs `body` on one frame, but not in the entry run or the exit run.
    fn at(self, frame: i16, body: impl FnOnce(Self) -> Self) -> Self {
        self.in_frames(|it| it.on_frame(frame, body))
    }

    fn in_frames(self, body: impl FnOnce(Self) -> Self) -> Self {
        self.ask(&[0x10]).ask(&[0x54]).op(0x95).op(0x96).then(body)
    }

    /// Pops a value, and plays it as a cue.
    fn show(self) -> Self {
        self.store(0x100).push(&[0x7D0]).load(0x100).op_with(0x25, 0x0302)
    }
}

/// A fight, all that its caller owns, and a log with the step of each report.
struct Ring<'a> {
    fight: Fight,
    corners: PerSide<Corner<'a>>,
    phase: Phase,
    rng: BattleRng,
    now: u32,
    log: Vec<(u32, Side, Happening)>,
}

impl<'a> Ring<'a> {
    fn new(p1: &'a Moveset, p2: Option<&'a Moveset>) -> Self {
        let corner = |it: Option<&'a Moveset>| Corner::new(it, it.and_then(Moveset::character));
        let corners = PerSide { p1: corner(Some(p1)), p2: corner(p2) };
        Self {
            fight: Fight::default(),
            corners,
            phase: Phase::Fight,
            rng: BattleRng::new(1),
            now: 0,
            log: Vec::new(),
        }
    }

    /// P1 alone, just put in move [`ATTACK`].
    fn playing(moveset: &'a Moveset) -> Self {
        let mut ring = Self::new(moveset, None);
        ring.play(Side::P1, ATTACK);
        ring
    }

    fn with<T>(&mut self, act: impl FnOnce(&mut Fight, &mut World<'_>) -> T) -> T {
        let mut sink = |side, happening| self.log.push((self.now, side, happening));
        act(
            &mut self.fight,
            &mut World { corners: self.corners, phase: self.phase, rng: &mut self.rng, sink: &mut sink },
        )
    }

    fn play(&mut self, side: Side, id: u16) {
        self.with(|fight, world| fight.play(side, MoveId(id), 0.0, world)).unwrap();
    }

    fn try_step(&mut self) -> Result<(), FightError> {
        let outcome = self.with(|fight, world| fight.step(world));
        self.now += 1;
        outcome
    }

    fn run(&mut self, steps: u32) -> &mut Self {
        (0..steps).for_each(|_| self.try_step().unwrap());
        self
    }

    fn hold(&mut self, side: Side, keys: &str) -> &mut Self {
        self.corners[side].pad = keys.parse().unwrap();
        self
    }

    fn dilate(&mut self, scale: f32) -> &mut Self {
        self.corners.p1.dilation = Dilation::new(scale).unwrap();
        self
    }

    /// Presses a command for P1, and lets go.
    fn command(&mut self, notation: &str) -> &mut Self {
        let Corner { moveset, character, .. } = self.corners.p1;
        let mut presses = Trainer::new(moveset.unwrap(), character).presses(&notation.parse().unwrap());
        while let Some(pad) = presses.next(&mut self.fight[Side::P1], true) {
            self.corners.p1.pad = pad;
            self.run(1);
        }
        self.hold(Side::P1, "5")
    }

    fn of<T>(&self, side: Side, pick: impl Fn(Happening) -> Option<T>) -> Vec<(u32, T)> {
        self.log.iter().filter(|it| it.1 == side).filter_map(|it| Some((it.0, pick(it.2)?))).collect()
    }

    fn sounds_of(&self, side: Side) -> Vec<(u32, u32)> {
        self.of(side, |happening| match happening {
            Happening::Effect(Effect::Sound { cue, .. }) | Happening::Sustained(cue) => Some(cue.0),
            _ => None,
        })
    }

    fn sounds(&self) -> Vec<(u32, u32)> {
        self.sounds_of(Side::P1)
    }

    /// The moves that started on lane 1.
    fn moves_of(&self, side: Side) -> Vec<(u32, u16)> {
        self.of(side, |it| if let Happening::MoveStart(LaneId::Action, id) = it { Some(id.0) } else { None })
    }

    fn moves(&self) -> Vec<(u32, u16)> {
        self.moves_of(Side::P1)
    }

    fn contacts(&self) -> Vec<(u32, (ContactResult, u16))> {
        self.of(
            Side::P1,
            |it| if let Happening::Contact(it) = it { Some((it.result, it.damage)) } else { None },
        )
    }
}

fn values<T>(timed: Vec<(u32, T)>) -> Vec<T> {
    timed.into_iter().map(|(_, value)| value).collect()
}

/// The sounds of a move with this script, played to its end.
fn sounds(script: Script) -> Vec<(u32, u32)> {
    Ring::playing(&moveset(&file_with(script))).run(40).sounds()
}
