//! Motions of the stick. The game's table is unpublished, so each id's meaning is taken from the moves
//! that the scripts pick with it.

use super::history::{History, Stretch};

const NEUTRAL: u8 = 5;
/// A direction that is held this long is a run.
const RUN_STEPS: u8 = 20;
/// The longest tap, and the longest wait after one. A motion may take this long for each direction.
const TAP_STEPS: u8 = 10;

/// Whether the motion has just been made, if Lux knows it.
pub fn is_made(history: &History, id: i16) -> Option<bool> {
    let stretches = &history.directions;
    let [now, ..] = *stretches;
    let runs = || now.steps >= RUN_STEPS || is_tapped_twice(stretches);
    let is_new = now.steps <= TAP_STEPS;
    Some(match id {
        0..=7 => now.direction == [6, 4, 1, 2, 3, 7, 8, 9][id as usize] && runs(),
        8 => now.direction != NEUTRAL && runs(),
        9..=0xE => {
            now.direction == [8, 9, 7, 2, 3, 1][id as usize - 9] && is_new && is_tapped_twice(stretches)
        }
        0x18 | 0x1A => now.direction == 6 && is_new,
        0x19 => now.direction == 4 && is_new,
        0x1B => now.direction == 3 && is_new,
        0x1C => now.direction >= 7 && is_new,
        0x27 | 0x28 | 0x2B | 0x5A => ends_with(stretches, &[2, 3, 6]),
        0x32 => ends_with(stretches, &[2, 1, 4]),
        0x39 => ends_with(stretches, &[4, 1, 2, 3, 6]),
        0x54 => ends_with(stretches, &[6, 5, 6]),
        0x62 => ends_with(stretches, &[6, 5, 6, 5, 6]),
        0x65 => ends_with(stretches, &[3, 7, 6, 2, 3, 1]),
        0x67 => ends_with(stretches, &[3, 7, 4, 6, 9, 1, 6]),
        _ => return None,
    })
}

fn is_tapped_twice([now, pause, tap, ..]: &[Stretch; 15]) -> bool {
    pause.direction == NEUTRAL && tap.direction == now.direction && pause.steps.max(tap.steps) <= TAP_STEPS
}

/// Whether the stick is at the motion's end, and went through the rest in order and in time.
fn ends_with(stretches: &[Stretch], motion: &[u8]) -> bool {
    if motion.last() != Some(&stretches[0].direction) || stretches[0].steps > TAP_STEPS {
        return false;
    }
    let (mut wanted, mut time) = (motion.iter().rev().peekable(), 0);
    for stretch in stretches {
        wanted.next_if(|direction| **direction == stretch.direction);
        time += usize::from(stretch.steps);
        if wanted.peek().is_none() || time > usize::from(TAP_STEPS) * motion.len() {
            break;
        }
    }
    wanted.peek().is_none()
}
