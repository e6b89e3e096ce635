//! Move files: the layout, the machine, and the timelines that come out.

#[path = "../support/khd.rs"]
mod builder;
mod effects;
mod faults;
mod functions;
mod layout;
mod opcodes;
mod reference;
mod samples;
mod skipping;

use builder::{MoveFileBuilder, Script};
use lux_core::Effect;
use lux_moves::{Move, MoveError, MoveFile, MoveId, Situation};

const LENGTH: u16 = 20;

/// A file whose move 0 has this script.
fn file_with(script: Script) -> MoveFileBuilder {
    MoveFileBuilder::new().with(0, LENGTH, script)
}

fn import_in(situation: &Situation, file: &MoveFileBuilder) -> Result<Move, MoveError> {
    MoveFile::parse(file.build()).unwrap().import(MoveId(0), situation)
}

fn import(file: &MoveFileBuilder) -> Result<Move, MoveError> {
    import_in(&Situation::default(), file)
}

impl Script {
    /// Pops a value and shows it on the timeline, as two sounds whose cues are its bytes.
    /// [`shown`] reads it back.
    fn show(self) -> Self {
        let byte = |script: Self, shift| {
            script
                .push(&[0x7D0])
                .load(0x1FF)
                .push(&[shift])
                .op(0x98)
                .push(&[0xFF])
                .op(0x94)
                .op_with(0x25, 0x0302)
        };
        byte(byte(self.store(0x1FF), 8), 0)
    }
}

fn cue(effect: Effect) -> u32 {
    match effect {
        Effect::Sound { cue, .. } => cue.0,
        other => panic!("{other:?} is no sound"),
    }
}

/// The values that a move showed, from its entry run to its exit run.
fn shown(imported: &Move) -> Vec<i16> {
    let effects = imported.effects.iter().map(|timed| &timed.effect).chain(&imported.on_exit);
    let bytes: Vec<_> = effects.map(|effect| cue(*effect) as u8).collect();
    bytes.chunks(2).map(|pair| i16::from_be_bytes([pair[0], pair[1]])).collect()
}

/// The value that `script` leaves on its stack in the entry run.
fn value_of(script: Script) -> i16 {
    shown(&import(&file_with(script.show())).unwrap())[0]
}

/// The frames on which `test` leaves a value other than 0, without the entry run and the exit run.
fn frames_where(test: Script) -> Vec<u16> {
    let values = shown(&import(&file_with(test.show())).unwrap());
    (0..=LENGTH).filter(|frame| values[usize::from(*frame) + 1] != 0).collect()
}
