//! Builds move files in code. It needs no crate, so any test can include it with `#[path]`.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::collections::BTreeMap;

/// The length that marks a helper script.
pub const HELPER: u16 = 0xFFFE;

/// A script under construction. Nothing ends it: [`MoveFileBuilder`] adds the last return.
#[derive(Debug, Clone, Default)]
pub struct Script(pub Vec<u8>);

impl Script {
    pub fn new() -> Self {
        Self::default()
    }

    /// An instruction without an operand.
    pub fn op(mut self, opcode: u8) -> Self {
        self.0.push(opcode);
        self
    }

    /// An instruction with an operand.
    pub fn op_with(mut self, opcode: u8, operand: u16) -> Self {
        self.0.push(opcode);
        self.0.extend(operand.to_be_bytes());
        self
    }

    /// Pushes constants.
    pub fn push(self, values: &[i16]) -> Self {
        values.iter().fold(self, |script, value| script.op_with(0x8B, value.cast_unsigned()))
    }

    /// Pushes a variable.
    pub fn load(self, variable: u16) -> Self {
        self.op_with(0x8A, variable)
    }

    /// Pops into a variable.
    pub fn store(self, variable: u16) -> Self {
        self.op_with(0x19, variable)
    }

    /// Calls a function with the last `count` values on the stack, and pushes its result.
    pub fn apply(self, function: u8, count: u8) -> Self {
        self.op_with(0xA5, u16::from_be_bytes([function, count]))
    }

    /// Calls a function with constants, and pushes its result.
    pub fn get(self, function: u8, arguments: &[i16]) -> Self {
        self.push(arguments).apply(function, arguments.len() as u8)
    }

    /// Calls a function with constants, and pushes nothing.
    pub fn call(self, function: u8, arguments: &[i16]) -> Self {
        self.push(arguments).op_with(0x25, u16::from_be_bytes([function, arguments.len() as u8]))
    }

    /// Pushes the answer to a question: its number, and then its arguments.
    pub fn ask(self, question: &[i16]) -> Self {
        self.get(0x01, question)
    }

    /// An effect: its number, and then its arguments.
    pub fn effect(self, effect: &[i16]) -> Self {
        self.call(0x03, effect)
    }

    pub fn sound(self, cue: i16) -> Self {
        self.effect(&[0x7D0, cue])
    }

    pub fn stop_sound(self, cue: i16) -> Self {
        self.effect(&[0x7E7, cue])
    }

    pub fn voice(self, category: i16, index: i16) -> Self {
        self.effect(&[0x7D1, category, index])
    }

    /// Pops a value, and runs `body` unless it is 0.
    pub fn then(self, body: impl FnOnce(Self) -> Self) -> Self {
        let operand = self.0.len() + 1;
        let mut script = body(self.op_with(0x28, 0));
        let end = script.here().to_be_bytes();
        script.0[operand..operand + 2].copy_from_slice(&end);
        script
    }

    /// Runs `body` on one frame. The entry run is on frame 0 too, and the exit run on the last.
    pub fn on_frame(self, frame: i16, body: impl FnOnce(Self) -> Self) -> Self {
        self.get(0x25, &[frame]).then(body)
    }

    pub fn on_entry(self, body: impl FnOnce(Self) -> Self) -> Self {
        self.ask(&[0x10]).then(body)
    }

    pub fn on_exit(self, body: impl FnOnce(Self) -> Self) -> Self {
        self.ask(&[0x54]).then(body)
    }

    /// Jumps to itself.
    pub fn loop_forever(self) -> Self {
        let here = self.here();
        self.op_with(0x2A, here)
    }

    /// Where the next instruction goes, as a jump names it.
    pub fn here(&self) -> u16 {
        self.0.len() as u16
    }
}

/// Counts on every frame, so that no frame repeats another, and then takes 96,000 instructions.
pub fn slow_script() -> Script {
    Script::new().op_with(0x12, 0).op_with(0x92, 0x100).push(&[24_000]).op(0xA1).op_with(0x29, 3)
}

#[derive(Debug, Clone, Default)]
struct Slot {
    length: u16,
    attacks: Vec<Strike>,
    throw_damage: Option<u16>,
    script: Script,
}

/// A move file under construction. Ids that are skipped become empty helper scripts.
#[derive(Debug, Clone, Default)]
pub struct MoveFileBuilder(BTreeMap<u16, Slot>);

impl MoveFileBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// A move that is no attack or, with the length [`HELPER`], a helper script.
    pub fn with(self, id: u16, length: u16, script: Script) -> Self {
        self.with_attack(id, length, &[], script)
    }

    /// A move with the first and last active frame of each of its variants.
    pub fn with_attack(mut self, id: u16, length: u16, variants: &[(i16, i16)], script: Script) -> Self {
        let attacks = variants.iter().map(|&active| Strike { active, ..Strike::default() }).collect();
        self.0.insert(id, Slot { length, attacks, throw_damage: None, script });
        self
    }

    /// A move with one whole attack row.
    pub fn with_strike(mut self, id: u16, length: u16, strike: Strike, script: Script) -> Self {
        self.0.insert(id, Slot { length, attacks: vec![strike], throw_damage: None, script });
        self
    }

    /// A throw, which lasts as long as its animation.
    pub fn with_throw(mut self, id: u16, damage: u16, script: Script) -> Self {
        self.0.insert(id, Slot { length: HELPER, attacks: Vec::new(), throw_damage: Some(damage), script });
        self
    }

    /// The header, the slots, the attack and throw tables and the scripts, in that order.
    pub fn build(&self) -> Vec<u8> {
        fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
            bytes[at..at + value.len()].copy_from_slice(value);
        }
        let mut bytes = vec![0; 0x30];
        put(&mut bytes, 0, b"KH11");
        let (empty, mut slots) = (Slot::default(), Vec::new());
        for bucket in 0..4 {
            let first = bucket * 0x1000;
            let end = self.0.range(first..first + 0x1000).next_back().map_or(first, |(id, _)| id + 1);
            put(&mut bytes, 0x1C + 4 * usize::from(bucket), &(slots.len() as u16).to_le_bytes());
            put(&mut bytes, 0x1E + 4 * usize::from(bucket), &(end - first).to_le_bytes());
            slots.extend((first..end).map(|id| self.0.get(&id).unwrap_or(&empty)));
        }
        let attack_table = 0x30 + 0x48 * slots.len();
        put(&mut bytes, 0x10, &(attack_table as u32).to_le_bytes());
        bytes.resize(attack_table + 0x70 * slots.iter().map(|slot| slot.attacks.len()).sum::<usize>(), 0);

        let throw_table = bytes.len() as u32;
        put(&mut bytes, 0x14, &throw_table.to_le_bytes());
        for damage in slots.iter().filter_map(|slot| slot.throw_damage) {
            bytes.extend([damage, 0, 0].map(u16::to_le_bytes).as_flattened());
        }

        let (mut row, mut throw_row) = (0, 0x1000_u16);
        for (slot, at) in slots.iter().zip((0x30..).step_by(0x48)) {
            let script = bytes.len() as u32;
            put(&mut bytes, at + 0x34, &slot.length.to_le_bytes());
            put(&mut bytes, at + 0x38, &script.to_le_bytes());
            put(&mut bytes, at + 0x3C, &[0xFF; 12]);
            if slot.throw_damage.is_some() {
                put(&mut bytes, at + 0x3C, &throw_row.to_le_bytes());
                throw_row += 1;
            }
            for (variant, strike) in slot.attacks.iter().enumerate() {
                put(&mut bytes, at + 0x3C + 2 * variant, &(row as u16).to_le_bytes());
                for (offset, word) in strike.words() {
                    put(&mut bytes, attack_table + 0x70 * row + offset, &word.to_le_bytes());
                }
                row += 1;
            }
            bytes.extend(&slot.script.0);
            bytes.push(0x02);
        }
        bytes
    }
}

/// The bits that make an attack high, mid or low.
pub const HIGH: u16 = 0x49;
pub const MID: u16 = 0x4B;
pub const LOW: u16 = 0x37;

/// A row of the attack table. A hit stuns for 10 frames more than a block, and a counter hit for 20.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strike {
    pub level: u16,
    pub active: (i16, i16),
    pub damage: u16,
    pub block_stun: u16,
}

impl Strike {
    fn words(self) -> [(usize, u16); 7] {
        let longer = |frames| if self.block_stun == 0 { 0 } else { self.block_stun + frames };
        [
            (0x32, self.level),
            (0x36, self.active.0.cast_unsigned()),
            (0x38, self.active.1.cast_unsigned()),
            (0x3A, self.damage),
            (0x44, self.block_stun),
            (0x46, longer(10)),
            (0x48, longer(20)),
        ]
    }
}

/// A fighter who reads the pad, with `A` (0x100), `AA` (0x101), `aB` (0x102), `B` (0x103) and `(B)` (0x104).
/// Each attack lasts 50 frames, of which the last 10 are free, and plays the low byte of its id on frame 2.
pub fn small_fighter() -> MoveFileBuilder {
    let attack =
        |id: i16| Script::new().on_entry(|it| it.push(&[10]).store(0)).on_frame(2, |it| it.sound(id & 0xFF));
    let link = |script: Script, button, window: [i16; 2], transition: &[i16]| {
        script.ask(&[0x06, button]).then(|it| it.get(0x25, &window).then(|it| it.call(0x07, transition)))
    };
    let standing = Script::new()
        .ask(&[0x12])
        .op(0x96)
        .then(|it| link(link(it, 1, [0x7FFF; 2], &[0x100]), 2, [0x7FFF; 2], &[0x103]));
    let jab = link(link(attack(0x100), 1, [4, 15], &[0x101, 0, 14]), 2, [1, 3], &[0x102]);
    let chop = attack(0x103).on_frame(12, |it| it.ask(&[0x20, 2, 10]).then(|it| it.call(0x07, &[0x104])));
    let strike =
        |level, first, damage, block_stun| Strike { level, active: (first, first + 2), damage, block_stun };
    MoveFileBuilder::new()
        .with(0, HELPER, standing)
        .with_strike(0x100, 50, strike(HIGH, 11, 8, 21), jab)
        .with_strike(0x101, 50, strike(MID, 9, 10, 21), attack(0x101))
        .with_strike(0x102, 50, strike(LOW, 20, 14, 8), attack(0x102))
        .with_strike(0x103, 50, strike(MID, 15, 16, 19), chop)
        .with_strike(0x104, 50, strike(MID, 10, 30, 34), attack(0x104))
}
