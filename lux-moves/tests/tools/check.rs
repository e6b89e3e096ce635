use lux_moves::{Premises, Problem};

use crate::khd::{MoveFileBuilder, Script, small_fighter};
use crate::moveset;

fn problems(file: &MoveFileBuilder, original: Option<&MoveFileBuilder>) -> Vec<(u16, Problem)> {
    let findings = moveset(file).check(original.map(moveset).as_ref(), &Premises::default()).unwrap();
    findings.iter().map(|it| (it.id.0, it.problem)).collect()
}

fn starts() -> Script {
    Script::new().on_frame(2, |it| it.effect(&[0x7E6, 9]).effect(&[0x2718, 7]).effect(&[0x3E8, 0, 0x7FFF]))
}

fn stops(script: Script) -> Script {
    script.stop_sound(9).effect(&[0x271D, 7]).effect(&[0x3EC, 0])
}

fn tidy() -> MoveFileBuilder {
    small_fighter().with(0x105, 20, starts().on_exit(stops))
}

const LEFT_OPEN: [Problem; 3] = [Problem::OpenLoop, Problem::OpenEffect, Problem::OpenTrail];

#[test]
fn a_tidy_file_passes() {
    assert_eq!(problems(&tidy(), None), []);
}

#[test]
fn each_mistake_is_found_on_its_move_unless_the_original_had_it() {
    let on_hit = |body: fn(Script) -> Script| Script::new().ask(&[0x0B, 0x1B]).then(body);
    let cases: [(Script, &[Problem]); 5] = [
        (on_hit(|it| it.call(0x07, &[0x999])), &[Problem::MissingMove]),
        (on_hit(|it| it.op(0x7F)), &[Problem::Fault]),
        (starts(), &LEFT_OPEN),
        (Script::new().on_frame(5, |it| it.call(0x07, &[0x106])), &[Problem::Endless]),
        (Script::new().on_frame(5, |it| it.effect(&[0x18, 0])), &[Problem::Endless]),
    ];
    for (script, expected) in cases {
        let (file, expected) =
            (tidy().with(0x106, 20, script), Vec::from_iter(expected.iter().map(|it| (0x106, *it))));
        assert_eq!(problems(&file, None), expected);
        assert_eq!(problems(&file, Some(&tidy())), expected);
        assert_eq!(problems(&file, Some(&file)), []);
    }
}

#[test]
fn the_original_shows_a_stop_that_is_gone_or_that_now_needs_a_hit() {
    for script in [starts(), starts().on_exit(|it| it.ask(&[0x0B, 0x1B]).then(stops))] {
        assert_eq!(problems(&tidy().with(0x105, 20, script), Some(&tidy())), LEFT_OPEN.map(|it| (0x105, it)));
    }
}

#[test]
fn a_stance_that_a_press_leaves_is_not_endless() {
    let stance = Script::new()
        .on_frame(19, |it| it.call(0x07, &[0x106]))
        .ask(&[0x06, 2])
        .then(|it| it.call(0x07, &[0x101]));
    assert_eq!(problems(&tidy().with(0x106, 20, stance), None), []);
}
