//! Move files: the layout, and each instruction and effect on the plain interpreter.

#[path = "../support/khd.rs"]
mod builder;
mod effects;
mod faults;
mod functions;
mod layout;
mod opcodes;
mod samples;

use builder::{MoveFileBuilder, Script};
use lux_core::{BattleRng, Effect, PerSide};
use lux_moves::{Corner, Fight, Happening, MoveError, MoveFile, Moveset, Phase, World};

const LENGTH: u16 = 20;

/// A file whose move 0 has this script.
fn file_with(script: Script) -> MoveFileBuilder {
    MoveFileBuilder::new().with(0, LENGTH, script)
}

/// The effects of move 0, from its entry run to its exit run.
fn play(file: &MoveFileBuilder) -> Result<Vec<Effect>, MoveError> {
    let moveset = Moveset::new(MoveFile::parse(file.build()).unwrap()).plain();
    let corners = PerSide { p1: Corner::new(Some(&moveset), None), p2: Corner::new(None, None) };
    let (mut fight, mut rng, mut effects) = (Fight::default(), BattleRng::new(0), Vec::new());
    let mut sink = |_, happening| {
        if let Happening::Effect(effect) = happening {
            effects.push(effect);
        }
    };
    for _ in 0..LENGTH + 2 {
        let world = &mut World { corners, phase: Phase::Fight, rng: &mut rng, sink: &mut sink };
        fight.step(world).map_err(|it| it.error)?;
    }
    Ok(effects)
}

impl Script {
    /// Pops a value and shows it on the timeline, as two sounds whose cues are its bytes.
    /// [`shown`] reads it back.
    fn show(self) -> Self {
        let byte = |script: Self, shift| {
            script
                .push(&[0x7D0])
                .load(0x12F)
                .push(&[shift])
                .op(0x98)
                .push(&[0xFF])
                .op(0x94)
                .op_with(0x25, 0x0302)
        };
        byte(byte(self.store(0x12F), 8), 0)
    }
}

fn cue(effect: Effect) -> u32 {
    match effect {
        Effect::Sound { cue, .. } => cue.0,
        other => panic!("{other:?} is no sound"),
    }
}

/// The values that a move showed, from its entry run to its exit run.
fn shown(effects: &[Effect]) -> Vec<i16> {
    let bytes: Vec<_> = effects.iter().map(|effect| cue(*effect) as u8).collect();
    bytes.chunks(2).map(|pair| i16::from_be_bytes([pair[0], pair[1]])).collect()
}

/// The value that `script` leaves on its stack in the entry run.
fn value_of(script: Script) -> i16 {
    shown(&play(&file_with(script.show())).unwrap())[0]
}

/// The frames on which `test` leaves a value other than 0, without the entry run and the exit run.
fn frames_where(test: Script) -> Vec<u16> {
    let values = shown(&play(&file_with(test.show())).unwrap());
    (0..=LENGTH).filter(|frame| values[usize::from(*frame) + 1] != 0).collect()
}
