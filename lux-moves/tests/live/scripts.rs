//! The interpreter, its faults, and what a file's scripts say as a whole.

use lux_core::{CueId, Side};
use lux_moves::{Call, Fault, Happening, MoveError, MoveId, Question, Request, Sink, World};

use crate::builder::{HELPER, MoveFileBuilder, Script};
use crate::{ATTACK, Ring, file_with, moveset, sounds, values};

fn value_of(compute: impl FnOnce(Script) -> Script) -> u32 {
    sounds(Script::new().at(3, |it| compute(it).show()))[0].1
}

/// The fault of a move whose frame 3 runs `body`, and its offset from the start of the move's script.
fn fault(file: impl FnOnce(Script) -> MoveFileBuilder) -> (Fault, usize) {
    let moveset = moveset(&file(Script::new()));
    let mut ring = Ring::playing(&moveset);
    let error = (0..5).find_map(|_| ring.try_step().err()).unwrap();
    assert_eq!(ring.try_step(), Ok(()), "the lane has ended");
    let MoveError::Broken { id: MoveId(ATTACK), offset, fault } = error.error else { panic!("{error}") };
    (fault, offset)
}

#[test]
fn live_arithmetic_takes_its_operands_in_order_and_wraps_at_16_bits() {
    let cases = [
        (0x0C, 7, 2, 9),
        (0x0D, 7, 2, 5),
        (0x0E, 0x4001, 4, 4),
        (0x0F, 7, 2, 3),
        (0x0F, 7, 0, 0),
        (0x21, 2, 7, 1),
    ];
    for (opcode, left, right, result) in cases {
        assert_eq!(value_of(|it| it.push(&[left, right]).op(0x80 | opcode)), result, "{opcode:#x}");
    }
}

#[test]
fn a_helper_gets_arguments_and_gives_a_value() {
    let subtract = Script::new().load(0xF0).load(0xF1).op(0x8D).op(0x05);
    let file = file_with(Script::new().at(3, |it| it.get(0x0D, &[0x3000, 9, 4]).show()))
        .with(0x3000, HELPER, subtract);
    assert_eq!(Ring::playing(&moveset(&file)).run(9).sounds(), [(3, 5)]);
}

#[test]
fn a_break_ends_the_calling_scripts_too() {
    let caller = Script::new().at(3, |it| it.sound(1).call(0x0D, &[0x3000]).sound(2));
    let file = file_with(caller).with(0x3000, HELPER, Script::new().op(0x08));
    assert_eq!(Ring::playing(&moveset(&file)).run(9).sounds(), [(3, 1)]);
}

#[test]
fn variables_flags_cells_and_gauges_outlast_their_move() {
    let write = Script::new().at(1, |it| {
        it.push(&[7])
            .store(0x20)
            .call(0x09, &[0x40])
            .call(0x14, &[9, 3])
            .effect(&[0x13A1, 4, 5])
            .effect(&[0x13A2, 4, 2])
    });
    let read = Script::new().at(1, |it| {
        it.load(0x20)
            .show()
            .ask(&[0x0B, 0x40])
            .show()
            .ask(&[0x22, 9, 3])
            .show()
            .ask(&[0x138A, 4, 7, 7])
            .show()
    });
    let moveset = moveset(&file_with(write).with(0x101, 9, read));
    let mut ring = Ring::playing(&moveset);
    ring.run(30).play(Side::P1, 0x101);
    assert_eq!(values(ring.run(5).sounds()), [7, 1, 1, 1]);
}

#[test]
fn cell_0_starts_at_1_and_the_engine_raises_the_flags_of_time() {
    assert_eq!(value_of(|it| it.ask(&[0x22, 0, 1])), 1);
    let count = Script::new()
        .in_frames(|it| it.ask(&[0x0B, 0x5B]).ask(&[0x0B, 0x60]).op(0x8C).show().call(0x0A, &[0x5B]));
    assert_eq!(values(sounds(count)), [2; 22]);
}

#[test]
fn flag_0x0b_is_set_while_any_reaction_flag_is() {
    assert_eq!(
        value_of(|it| it.call(0x09, &[0x0E]).call(0x09, &[0x25]).call(0x0A, &[0x0E]).ask(&[0x0B, 0x0B])),
        1
    );
    assert_eq!(value_of(|it| it.call(0x09, &[0x0E]).call(0x0A, &[0x0E]).ask(&[0x0B, 0x0B])), 0);
}

#[test]
fn a_draw_gives_each_value_from_0_to_its_argument() {
    let mut drawn = values(sounds(Script::new().in_frames(|it| it.get(0x23, &[2]).show())));
    drawn.sort_unstable();
    drawn.dedup();
    assert_eq!(drawn, [0, 1, 2]);
}

#[test]
fn fighters_start_face_to_face_and_in_range() {
    assert_eq!(value_of(|it| it.ask(&[0x13, -90, 90])), 1);
    assert_eq!(value_of(|it| it.ask(&[0x13, 90, -90])), 0);
    assert_eq!(value_of(|it| it.effect(&[0x0D, 180]).ask(&[0x13, 90, -90])), 1);
    assert_eq!(value_of(|it| it.ask(&[0x14, 0x7FFF, 2000])), 1);
}

#[test]
fn a_corner_can_replace_an_answer() {
    let moveset = moveset(&file_with(Script::new().at(3, |it| it.ask(&[0x35]).show())));
    let mut ring = Ring::playing(&moveset);
    ring.corners.p1.answers = &[(Question(0x35), 6)];
    assert_eq!(ring.run(5).sounds(), [(3, 6)]);
}

#[test]
fn a_sink_that_watches_sees_what_got_a_default() {
    struct Defaults(Vec<(Request, i16)>);
    impl Sink for Defaults {
        fn report(&mut self, _: Side, _: Happening) {}
        fn watches(&self) -> bool {
            true
        }
        fn watch(&mut self, _: Side, call: Call<'_>) -> i16 {
            self.0.extend(call.by_default.then_some((call.request, call.answer)));
            call.answer
        }
    }
    let moveset = moveset(&file_with(Script::new().ask(&[0x0B, 1]).ask(&[0x7D2]).sound(1).effect(&[0x4D])));
    let (mut ring, mut sink) = (Ring::playing(&moveset), Defaults(Vec::new()));
    ring.fight
        .step(&mut World { corners: ring.corners, phase: ring.phase, rng: &mut ring.rng, sink: &mut sink })
        .unwrap();
    assert_eq!(sink.0, [(Request::Question(Question(0x7D2)), 0), (Request::Effect(0x4D), 0)]);
}

#[test]
fn a_fault_names_the_move_and_the_offset_and_ends_the_lane() {
    let at_3 = |body: fn(Script) -> Script| fault(|script| file_with(script.at(3, body)));
    let (unknown, start) = at_3(|it| it.op(0x7F));
    assert_eq!(unknown, Fault::UnknownOpcode(0x7F));
    assert_eq!(at_3(|it| it.op(0x00).op(0x27)), (Fault::EmptyStack, start + 1));
    assert_eq!(at_3(Script::loop_forever), (Fault::Endless, start));
    assert_eq!(at_3(|it| it.push(&[0; 65])), (Fault::FullStack, start + 3 * 64));
    assert_eq!(at_3(|it| it.load(0x130)), (Fault::UnknownVariable(0x130), start));
    assert!(
        matches!(at_3(|it| it.op_with(0x2A, 0xFFFF)), (Fault::JumpOutside(_), offset) if offset == start)
    );
    assert_eq!(at_3(|it| it.call(0x0D, &[ATTACK as i16])).0, Fault::TooDeep);
}

#[test]
fn a_sustained_sound_is_one_that_0x7e6_starts_and_some_script_stops() {
    let starts = Script::new()
        .effect(&[0x7E6, 1])
        .effect(&[0x7E6, 2])
        .sound(3)
        .effect(&[0x2718, 8])
        .effect(&[0x2718, 9]);
    let stops = Script::new().stop_sound(1).stop_sound(3).effect(&[0x271D, 9, 2, 2]);
    let moveset = moveset(&file_with(starts).with(0x3000, HELPER, stops));
    assert_eq!((moveset.sustained_sounds(), moveset.stopped_visuals()), (&[CueId(1)][..], &[9][..]));
}

#[test]
fn a_disassembly_has_what_the_script_can_reach() {
    let moveset =
        moveset(&file_with(Script::new().push(&[5]).then(|it| it.call(0x10, &[])).op(0x08).op(0x7F)));
    let lines: Vec<_> = moveset.file().disassemble(MoveId(ATTACK)).iter().map(ToString::to_string).collect();
    assert_eq!(
        lines,
        ["0000  constant 0x5, push", "0003  jump 0009 if zero", "0006  call 0x10 with 0", "0009  break"]
    );
}
