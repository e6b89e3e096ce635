use lux_moves::Premises;

use crate::khd::{HELPER, MID, MoveFileBuilder, Script, Strike};
use crate::moveset;

fn changes(old: &MoveFileBuilder, new: &MoveFileBuilder) -> Vec<String> {
    let changes = moveset(new).changes_from(&moveset(old), &Premises::default()).unwrap();
    changes.iter().map(ToString::to_string).collect()
}

/// A cue on hit, its frame, a speed, the damage, the end of a cancel window, and a shake of the camera.
fn slash([cue, frame, speed, damage, window, shake]: [i16; 6]) -> MoveFileBuilder {
    let script = Script::new()
        .on_frame(frame, |it| it.ask(&[0x0B, 0x1B]).then(|it| it.sound(cue)))
        .on_frame(20, |it| it.effect(&[0x18, speed]).effect(&[0x4D, shake]))
        .get(0x25, &[4, window])
        .then(|it| it.ask(&[0x06, 1]).then(|it| it.call(0x07, &[0x101])));
    let strike = Strike { level: MID, active: (9, 11), damage: damage.cast_unsigned(), block_stun: 9 };
    MoveFileBuilder::new().with_strike(0x100, 40, strike, script).with(0x101, 9, Script::new())
}

#[test]
fn each_kind_of_edit_is_one_line_in_words() {
    let before = [1, 12, 0x5640, 37, 15, 7];
    let edits = [
        (2, "sound cue 0x1 (1) → cue 0x2 (2), frame 12, on hit"),
        (13, "sound cue 0x1 (1), on hit: frame 12 → frame 13"),
        (0x5240, "speed 100% → 50%, frame 20"),
        (32, "damage 37 → 32"),
        (18, "go_to move 0x101, when A is pressed: frames 4-15 → frames 4-18"),
        (2, "in its script, effect 0x4d 7 [shake the camera] → effect 0x4d 2 [shake the camera]"),
    ];
    for (place, (value, words)) in edits.into_iter().enumerate() {
        let mut after = before;
        after[place] = value;
        assert_eq!(changes(&slash(before), &slash(after)), [format!("0x100: {words}")]);
    }
}

#[test]
fn moves_and_helpers_that_only_shifted_are_no_change() {
    let file = |next: u16, helper: u16| {
        let script =
            Script::new().call(0x0D, &[helper as i16]).on_frame(5, |it| it.call(0x07, &[next as i16]));
        MoveFileBuilder::new()
            .with(0x100, 40, script)
            .with(next, 30, Script::new().on_frame(3, |it| it.sound(2)))
            .with(helper, HELPER, Script::new().on_frame(1, |it| it.sound(1)))
    };
    let inserted = file(0x102, 0x3001).with(0x101, 9, Script::new());
    assert_eq!(changes(&file(0x101, 0x3000), &inserted), ["0x101: is new"]);
    assert_eq!(changes(&inserted, &file(0x101, 0x3000)), ["0x101: was removed"]);
}

#[test]
fn an_edit_to_a_helper_of_many_moves_is_one_line() {
    let file = |cue| {
        let helper =
            MoveFileBuilder::new().with(0x3000, HELPER, Script::new().on_frame(1, |it| it.sound(cue)));
        (0x100..0x120).fold(helper, |file, id| file.with(id, 9, Script::new().call(0x0D, &[0x3000])))
    };
    assert_eq!(
        changes(&file(1), &file(2)),
        ["0x100 and 31 more moves: sound cue 0x1 (1) → cue 0x2 (2), frame 1"]
    );
}
