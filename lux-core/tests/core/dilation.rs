use lux_core::{DilatedTime, Dilation, Side, Timing};

fn scale(value: f32) -> Dilation {
    Dilation::new(value).unwrap()
}

/// Row 7 gives 0.25 × 2 here, and each earlier row gives something else.
fn distinct_rows() -> Timing {
    let mut timing = Timing {
        base_alpha: scale(0.25),
        blend_weight: scale(0.5),
        cap: Some(scale(2.0)),
        ..Timing::default()
    };
    timing.fighters.p1.scale = scale(3.0);
    timing.fighters.p2.scale = scale(3.0);
    timing
}

fn both(timing: &Timing) -> [f32; 2] {
    Side::ALL.map(|side| timing.dilation(side).get())
}

#[test]
fn ordinary_play_is_alpha_times_the_capped_scale() {
    assert_eq!(both(&Timing::default()), [1.0, 1.0]);
    assert_eq!(both(&distinct_rows()), [0.5, 0.5]);
    assert_eq!(both(&Timing { cap: None, ..distinct_rows() }), [0.75, 0.75]);
}

#[test]
fn the_freeze_byte_stalls_both_fighters_outside_a_replay() {
    assert_eq!(both(&Timing { vm_freeze: true, ..distinct_rows() }), [0.0, 0.0]);
}

#[test]
fn the_freeze_byte_stalls_only_p2_in_a_replay() {
    assert_eq!(both(&Timing { vm_freeze: true, ..Timing::replay() }), [1.0, 0.0]);
}

#[test]
fn slow_motion_is_the_blend_weight_times_the_scale_despite_the_freeze_byte() {
    let mut timing = Timing { vm_freeze: true, ..distinct_rows() };
    timing.fighters.p2.slow_motion_selector = -1;
    assert_eq!(both(&timing), [0.0, 1.5]);
}

#[test]
fn p2_alone_in_state_two_runs_on_its_own_scale_despite_slow_motion() {
    let mut timing = distinct_rows();
    timing.fighters.p2.state = 2;
    timing.fighters.p2.slow_motion_selector = -1;
    assert_eq!(both(&timing), [0.5, 3.0]);
}

#[test]
fn exclusive_time_runs_one_side_and_stops_the_other_whatever_its_state() {
    let mut timing = Timing { exclusive: Some(Side::P2), vm_freeze: true, ..distinct_rows() };
    timing.fighters.p1.state = 2;
    assert_eq!(both(&timing), [0.0, 3.0]);
}

#[test]
fn an_opponent_in_mode_three_overrides_exclusive_time() {
    let mut timing = Timing { exclusive: Some(Side::P2), ..distinct_rows() };
    timing.fighters.p2.mode_cell = 3;
    assert_eq!(both(&timing), [3.0, 3.0]);
}

/// P1's dilation on each of `frames` steps, with `input` called first in each.
fn steps(frames: u32, input: impl Fn(u32, &mut Timing)) -> Vec<f32> {
    let mut timing = Timing::default();
    let step = |frame| {
        input(frame, &mut timing);
        let dilation = timing.dilation(Side::P1).get();
        timing.end_step();
        dilation
    };
    (0..frames).map(step).collect()
}

#[test]
fn hitstop_stops_the_next_n_steps() {
    let seen = steps(6, |frame, timing| {
        if frame == 1 {
            timing.fighters.p1.give_hitstop(3);
        }
    });
    assert_eq!(seen, [1.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_new_hitstop_replaces_what_is_left() {
    let seen = steps(5, |frame, timing| match frame {
        0 => timing.fighters.p1.give_hitstop(9),
        2 => timing.fighters.p1.give_hitstop(1),
        _ => {}
    });
    assert_eq!(seen, [1.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_scale_given_during_hitstop_is_the_one_that_returns() {
    let seen = steps(4, |frame, timing| match frame {
        0 => timing.fighters.p1.give_hitstop(2),
        1 => timing.fighters.p1.scale = scale(0.5),
        _ => {}
    });
    assert_eq!(seen, [1.0, 0.0, 0.0, 0.5]);
}

#[test]
fn a_tenth_reaches_three_after_31_steps() {
    let mut time = DilatedTime::ZERO;
    let reached = (1..).find(|_| {
        time += scale(0.1);
        time >= DilatedTime(3.0)
    });
    assert_eq!(reached, Some(31));
}

#[test]
fn a_scale_that_is_negative_huge_or_not_a_number_is_refused() {
    for bad in [-0.5, 1.1e6, f32::INFINITY, f32::NAN] {
        assert!(Dilation::new(bad).is_err(), "{bad}");
    }
}
