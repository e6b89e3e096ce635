use lux_core::CueId;
use lux_moves::{Fault, MoveError, MoveId, Premises, Survey};

use crate::khd::{HELPER, MoveFileBuilder, Script, slow_script, small_fighter};
use crate::moveset;

/// Each row as its move, frames, step, action and condition.
fn timeline(file: &MoveFileBuilder, subject: &str) -> Vec<String> {
    let passages = Survey::new(&moveset(file), &Premises::default()).timeline(&subject.parse().unwrap());
    let rows = passages.unwrap().into_iter().flat_map(|it| it.outline.rows);
    rows.map(|row| {
        let step = row.step.map(|step| format!(" on step {step}")).unwrap_or_default();
        let when = row.when.as_ref().map(|when| format!(", {when}")).unwrap_or_default();
        format!("{} {}{step}: {}{when}", row.id, row.frames(), row.action)
    })
    .collect()
}

fn one(script: Script) -> Vec<String> {
    timeline(&MoveFileBuilder::new().with(0x100, 40, script), "0x100")
}

#[test]
fn a_branch_has_its_condition_in_words() {
    let cases: [(&[i16], &str); 6] = [
        (&[0x0B, 0x1B], "on hit"),
        (&[0x0B, 0x2E], "on block"),
        (&[0x0C, 0x1B], "unless it has hit"),
        (&[0x05, 2], "when B is held"),
        (&[0x7F, 20], "one time in five"),
        (&[0x14, 0, 900], "if question 0x14(0 900) [distance]"),
    ];
    for (question, words) in cases {
        let rows = one(Script::new().on_frame(5, |it| it.ask(question).then(|it| it.sound(1))));
        assert_eq!(rows, [format!("0x100 5: sound cue 0x1 (1), {words}")]);
    }
}

#[test]
fn a_cue_that_is_worked_out_from_a_draw_has_a_row_for_each_result() {
    let rows = one(
        Script::new().on_frame(5, |it| it.push(&[0x7D0]).get(0x23, &[1]).push(&[7]).op(0x8C).apply(3, 2))
    );
    assert_eq!(
        rows,
        ["0x100 5: sound cue 0x7 (7), one time in two", "0x100 5: sound cue 0x8 (8), one time in two"]
    );
}

#[test]
fn speed_changes_the_step_on_which_a_frame_comes() {
    let half = 0x5240;
    let rows = one(Script::new().on_frame(10, |it| it.effect(&[0x18, half])).on_frame(15, |it| it.sound(1)));
    assert_eq!(rows, ["0x100 10: speed 50%", "0x100 15 on step 20: sound cue 0x1 (1)"]);
}

#[test]
fn a_timeline_goes_on_into_the_next_move_and_leaves_the_rest_of_the_first() {
    let file = MoveFileBuilder::new()
        .with(
            0x100,
            40,
            Script::new().on_frame(2, |it| it.call(0x07, &[0x101, 4, 10])).on_frame(11, |it| it.sound(1)),
        )
        .with(0x101, 40, Script::new().on_frame(3, |it| it.sound(2)).on_frame(6, |it| it.sound(3)));
    let link = "0x100 2: go_to move 0x101 from its frame 4, not before frame 10";
    assert_eq!(timeline(&file, "0x100"), [link, "0x101 6 on step 12: sound cue 0x3 (3)"]);
}

#[test]
fn a_hold_is_followed_and_a_new_press_is_only_named() {
    assert_eq!(timeline(&small_fighter(), "B").last().unwrap(), "0x104 2 on step 14: sound cue 0x4 (4)");
    assert!(timeline(&small_fighter(), "A").iter().all(|row| row.starts_with("0x100")));
}

#[test]
fn a_scheduled_effect_is_on_the_frame_that_it_waits_for() {
    assert_eq!(
        one(Script::new().on_entry(|it| it.call(0x19, &[12, 0x7D0, 1]))),
        ["0x100 12: sound cue 0x1 (1)"]
    );
}

#[test]
fn a_fault_in_any_branch_is_the_moves_error() {
    let cases = [
        (Script::new().op(0x7F), Fault::UnknownOpcode(0x7F)),
        (Script::new().op(0x27), Fault::EmptyStack),
        (Script::new().call(0x0D, &[0x100]), Fault::TooDeep),
        (Script::new().op_with(0x2A, 0), Fault::Endless),
    ];
    for (broken, expected) in cases {
        let script = Script::new().ask(&[0x35]).then(|it| Script([it.0, broken.0].concat()));
        let file = moveset(&MoveFileBuilder::new().with(0x100, 9, script));
        let error = Survey::new(&file, &Premises::default()).outline(MoveId(0x100)).unwrap_err();
        assert!(matches!(error, MoveError::Broken { fault, .. } if fault == expected), "{error}");
    }
}

#[test]
fn the_search_finds_a_cue_in_throws_reactions_and_helpers() {
    let rare = Script::new().ask(&[0x1C, 0x28]).then(|it| it.sound(9));
    let file = MoveFileBuilder::new()
        .with_throw(0x100, 50, Script::new().on_frame(80, |it| it.sound(9)))
        .with(0x2001, HELPER, Script::new().on_entry(|it| it.call(0x0D, &[0x3000])))
        .with(0x3000, HELPER, rare.clone())
        .with(0x3001, HELPER, rare);
    let rows = moveset(&file).plays(&Premises::default(), Some(CueId(9))).rows;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| (row.id.0, row.frame))),
        [(0x100, 80), (0x2001, 0), (0x3001, 0)]
    );
}

#[test]
fn a_file_that_takes_too_much_work_is_refused() {
    let file = moveset(&(0..1000).fold(MoveFileBuilder::new(), |file, id| file.with(id, 9, slow_script())));
    let last = Survey::new(&file, &Premises::default()).outlines().last();
    assert!(matches!(last, Some(Err(MoveError::FileLimit(_)))));
}
