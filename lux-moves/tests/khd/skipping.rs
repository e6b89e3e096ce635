//! The library skips frames and calls that must repeat earlier ones. That may never change a result.

use lux_moves::{Fault, MoveError, MoveFile, MoveId, Question, Situation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::builder::{HELPER, MoveFileBuilder, Script};
use crate::reference::{self, Timeline};
use crate::{file_with, frames_where};

/// Code without jumps that pushes one value.
type Expression = Vec<u8>;

#[derive(Debug, Clone)]
enum Statement {
    Plain(Vec<u8>),
    If(Expression, Vec<Statement>),
    Show(Expression),
}

/// Mostly near a move's frames; sometimes large enough to wrap, or a time with a base.
fn number() -> impl Strategy<Value = i16> {
    let base = select(&[0x7400, 0x7600, 0x7800, 0x7A00, 0x7C00, 0x7FF0, -0x7FF0][..]);
    prop_oneof![4 => 0..2_i16, 6 => -3..40_i16, 2 => (base, -15..16_i16).prop_map(|(base, offset)| base + offset), 1 => any::<i16>()]
}

fn variable() -> impl Strategy<Value = u16> {
    select(&[0, 1, 0xF0, 0xF1, 0x100, 0x101, 0x120][..])
}

fn call(function: u8, first: Option<i16>, rest: &[Expression]) -> Expression {
    let code = [Script::new().push(first.as_slice()).0, rest.concat()].concat();
    Script(code).apply(function, (first.as_slice().len() + rest.len()) as u8).0
}

fn expression(callable: &'static [i16]) -> BoxedStrategy<Expression> {
    const BINARY: [u8; 15] =
        [0x8C, 0x8D, 0x8E, 0x8F, 0x90, 0x94, 0x95, 0x97, 0x98, 0x9F, 0xA0, 0xA1, 0xA2, 0xA3, 0xA4];
    const QUESTIONS: [i16; 11] = [0x10, 0x54, 0x09, 0x0B, 0x0C, 0x22, 0x11, 0x1399, 0x139B, 0x138A, 0x35];
    let leaf = prop_oneof![
        4 => number().prop_map(|value| Script::new().push(&[value]).0),
        2 => Just(Script::new().ask(&[0x139A]).0),
        2 => (select(&QUESTIONS[..]), 0..2_i16).prop_map(|(question, about)| Script::new().ask(&[question, about]).0),
        3 => (select(callable), 0..2_i16).prop_map(|(id, argument)| Script::new().get(0x0D, &[id, argument]).0),
        1 => number().prop_map(|time| Script::new().ask(&[0x139B, time]).0),
        1 => vec(number(), 1..3).prop_map(|times| Script::new().get(0x25, &times).0),
        2 => variable().prop_map(|variable| Script::new().load(variable).0),
    ];
    leaf.prop_recursive(3, 8, 2, move |inner| {
        let binary = |opcodes: &'static [u8]| {
            (inner.clone(), inner.clone(), select(opcodes)).prop_map(|(a, b, opcode)| [a, b, vec![opcode]].concat())
        };
        prop_oneof![
            3 => binary(&BINARY[..3]),
            1 => binary(&BINARY[3..9]),
            3 => binary(&BINARY[9..]),
            1 => (inner.clone(), select(&[0x91, 0x96][..])).prop_map(|(a, opcode)| [a, vec![opcode]].concat()),
            1 => (select(&QUESTIONS[..]), vec(inner.clone(), 0..4)).prop_map(|(id, rest)| call(0x01, Some(id), &rest)),
            1 => (select(callable), vec(inner.clone(), 0..3)).prop_map(|(id, rest)| call(0x0D, Some(id), &rest)),
            1 => (select(&[0x01, 0x25][..]), vec(inner.clone(), 0..3)).prop_map(|(id, rest)| call(id, None, &rest)),
        ]
    })
    .boxed()
}

fn statements(callable: &'static [i16]) -> impl Strategy<Value = Vec<Statement>> {
    const EFFECTS: [i16; 7] = [0x7D0, 0x7E7, 0x7D1, 0x7DF, 0x3E8, 0x3EC, 0x1];
    let value = expression(callable);
    let writes = select(&[0x12, 0x13, 0x19, 0x19, 0x1A, 0x1B, 0x1C, 0x1D, 0x1E][..]);
    let plain = prop_oneof![
        4 => (value.clone(), writes, variable()).prop_map(|(code, opcode, to)| Script(code).op_with(opcode, to).0),
        2 => (select(&[0x09, 0x0A, 0x14, 0x26][..]), vec(value.clone(), 1..3)).prop_map(|(id, rest)| call(id, None, &rest)),
        2 => (select(&EFFECTS[..]), vec(value.clone(), 0..5)).prop_map(|(id, rest)| call(0x03, Some(id), &rest)),
        1 => (value.clone(), select(&[0x05, 0x05, 0x07][..])).prop_map(|(code, opcode)| Script(code).op(opcode).0),
        4 => (0..9_i16).prop_map(|cue| Script::new().sound(cue).0),
    ];
    let leaf =
        prop_oneof![6 => plain.prop_map(Statement::Plain), 1 => value.clone().prop_map(Statement::Show)];
    let body = vec(leaf.clone(), 1..3);
    let test = prop_oneof![value, (0..20_i16).prop_map(|frame| Script::new().get(0x25, &[frame]).0)];
    vec(prop_oneof![1 => leaf, 4 => (test, body).prop_map(|(test, body)| Statement::If(test, body))], 1..4)
}

fn assemble(script: Script, statements: &[Statement]) -> Script {
    statements.iter().fold(script, |script, statement| {
        let (Statement::Plain(code) | Statement::If(code, _) | Statement::Show(code)) = statement;
        let script = Script([script.0, code.clone()].concat());
        match statement {
            Statement::Plain(_) => script,
            Statement::If(_, body) => script.then(|script| assemble(script, body)),
            Statement::Show(_) => script.show(),
        }
    })
}

fn helper(statements: &[Statement], result: Expression) -> Script {
    Script([assemble(Script::new(), statements).0, result].concat()).op(0x05)
}

fn assert_equals_reference(bytes: Vec<u8>, situation: &Situation) {
    let Ok(file) = MoveFile::parse(bytes.clone()) else { return };
    let actual = match file.import(MoveId(0), situation) {
        Ok(imported) => Ok(Timeline::from(&imported)),
        // The reference has no limit on a whole move.
        Err(MoveError::Broken { fault: Fault::TooManyEffects, .. }) => return,
        Err(MoveError::Broken { fault, offset, .. }) => Err((fault, offset)),
        Err(other) => panic!("{other}"),
    };
    assert_eq!(actual, reference::import(&bytes, 0, situation));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(0x149),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_programs_equal_the_plain_interpreter(
        main in statements(&[1, 2]),
        helpers in (statements(&[2]), statements(&[9])),
        results in (expression(&[2]), expression(&[9])),
        length in 1..60_u16,
        answer in proptest::option::weighted(0.1, (select(&[0x09, 0x35, 0x139A][..]), number())),
    ) {
        let file = MoveFileBuilder::new()
            .with_attack(0, length, &[(3, 5), (7, 9)], assemble(Script::new(), &main))
            .with(1, HELPER, helper(&helpers.0, results.0))
            .with(2, HELPER, helper(&helpers.1, results.1));
        let answers = answer.into_iter().map(|(question, answer)| (Question(question), answer)).collect();
        assert_equals_reference(file.build(), &Situation { character: Some("taki".parse().unwrap()), answers });
    }

    #[test]
    fn damaged_programs_fail_where_the_plain_interpreter_does(
        main in statements(&[0, 9]),
        damage in vec((any::<prop::sample::Index>(), any::<u8>()), 1..3),
    ) {
        let mut script = assemble(Script::new(), &main);
        for (place, byte) in damage {
            *place.get_mut(&mut script.0) = byte;
        }
        assert_equals_reference(file_with(script).build(), &Situation::default());
    }

    /// Lines that are steep enough to wrap cross each other many times.
    #[test]
    fn comparisons_of_multiples_of_the_frame_equal_the_plain_interpreter(
        lines in [(number(), number()), (number(), number())],
        comparison in 0x9F..=0xA4_u8,
    ) {
        let line = |script: Script, (slope, start)| script.ask(&[0x139A]).push(&[slope]).op(0x8E).push(&[start]).op(0x8C);
        let script = lines.into_iter().fold(Script::new(), line).op(comparison).then(|script| script.sound(1));
        assert_equals_reference(file_with(script).build(), &Situation::default());
    }
}

#[test]
fn a_counter_that_changes_on_every_frame_is_never_skipped() {
    // The entry run counts too.
    assert_eq!(frames_where(Script::new().op_with(0x92, 7).push(&[12]).op(0x9F)), [11]);
}

#[test]
fn a_frame_number_that_wraps_is_compared_as_it_wrapped() {
    let is_negative = Script::new().ask(&[0x139A]).push(&[32750]).op(0x8C).push(&[0]).op(0xA1);
    assert_eq!(frames_where(is_negative), [18, 19, 20]);
}

/// Running every frame would take 3 billion instructions, far past the limit for a move.
#[test]
fn a_long_move_costs_only_the_frames_on_which_something_changes() {
    let busy = Script::new().op_with(0x92, 0x100).push(&[20_000]).op(0xA1).op_with(0x29, 0);
    let script = busy.ask(&[0x139A]).push(&[30_000]).op(0x9F).then(|script| script.sound(1));
    let imported = crate::import(&MoveFileBuilder::new().with(0, 0x7FFF, script)).unwrap();
    assert_eq!(imported.effects.iter().map(|timed| timed.frame).collect::<Vec<_>>(), [30_000]);
}

/// Counts in variable 9, so that no frame is skipped, and shows what script 1 gives.
fn caller(before: Script) -> Script {
    before.op_with(0x12, 9).get(0x0D, &[1]).show()
}

#[test]
fn a_helper_runs_again_when_anything_that_it_read_has_changed() {
    let write = |on: fn(Script) -> Script| Script::new().on_frame(5, on);
    let cases = [
        (write(|it| it.push(&[1]).store(3)), Script::new().load(3)),
        (write(|it| it.call(0x09, &[3])), Script::new().ask(&[0x0B, 3])),
        (write(|it| it.call(0x14, &[3, 1])), Script::new().ask(&[0x22, 3, 1])),
        (write(|it| it.call(0x26, &[1])), Script::new().ask(&[0x1399])),
        (Script::new(), Script::new().ask(&[0x10])),
        (Script::new(), Script::new().get(0x25, &[5, 8])),
        (Script::new(), Script::new().ask(&[0x139A])),
        (Script::new(), Script::new().sound(4).push(&[0])),
        // Its write changes nothing, until the caller has written another value.
        (write(|it| it.push(&[1]).store(3)).load(3).show(), Script::new().push(&[0]).op_with(0x99, 3)),
    ];
    for (before, read) in cases {
        let file = MoveFileBuilder::new()
            .with_attack(0, 20, &[(3, 5), (7, 9)], caller(before))
            .with(1, HELPER, Script::new().op_with(0x8A, 9).get(0x0D, &[2]).op(0x05))
            .with(2, HELPER, Script::new().get(0x0D, &[3]).op(0x05))
            .with(3, HELPER, read.op(0x05));
        assert_equals_reference(file.build(), &Situation::default());
    }
}

#[test]
fn a_call_that_is_spared_still_counts_towards_the_limits_of_a_run() {
    let leaf = || Script(vec![0; 999]).call(0x0D, &[2]);
    let for_ever = Script::new().call(0x0D, &[1]).op_with(0x2A, 0);
    let ever_deeper = Script::new().call(0x0D, &[1]).call(0x0D, &[0]);
    for script in [for_ever, ever_deeper] {
        let file = file_with(script).with(1, HELPER, leaf()).with(2, HELPER, Script::new());
        assert!(crate::import(&file).is_err());
        assert_equals_reference(file.build(), &Situation::default());
    }
}

/// Script 4 runs script 2 first, so that it is spared inside script 1, whose own result is then remembered.
#[test]
fn a_helper_depends_on_what_it_read_before_a_call_and_on_what_a_spared_call_read() {
    let reads = [Script::new().load(3), Script::new().get(0x25, &[5, 8])];
    for read in reads {
        let before =
            Script::new().on_frame(5, |it| it.push(&[1]).store(3)).on_frame(2, |it| it.push(&[2]).store(4));
        let file = file_with(caller(before.call(0x0D, &[4])))
            .with(1, HELPER, Script::new().load(4).get(0x0D, &[3]).get(0x0D, &[2]).op(0x8C).op(0x8C).op(0x05))
            .with(2, HELPER, read.op(0x05))
            .with(3, HELPER, Script::new())
            .with(4, HELPER, Script::new().op_with(0x12, 9).call(0x0D, &[2]));
        assert_equals_reference(file.build(), &Situation::default());
    }
}

#[test]
fn a_helper_that_changes_something_runs_each_time_even_within_one_frame() {
    let twice = Script::new().call(0x0D, &[1]).call(0x0D, &[1]).load(3).show();
    let file = file_with(twice).with(1, HELPER, Script::new().op_with(0x12, 3));
    assert_eq!(crate::shown(&crate::import(&file).unwrap())[..3], [2, 4, 6]);
}

#[test]
fn an_effect_whose_argument_is_the_frame_differs_on_every_frame() {
    let imported =
        crate::import(&file_with(Script::new().push(&[0x7D0]).ask(&[0x139A]).apply(0x03, 2))).unwrap();
    assert!(imported.effects.iter().all(|timed| crate::cue(timed.effect) == u32::from(timed.frame)));
    assert_eq!(imported.effects.len(), 22);
}
