use glam::Vec3;
use lux_trace::{BoneId, Capsule, InactiveType, Rig};
use proptest::prelude::*;

use crate::{Fighter, WEAPON, seeded, sliding_rig, tag};

/// Tag 1 has been open for ten steps, on clocks 0 to 9.
fn swinging() -> Fighter {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.open(1, None, None).unwrap();
    (0..10).for_each(|_| _ = fighter.step());
    fighter
}

fn live_over(fighter: &mut Fighter, steps: usize, scale: f32) -> Vec<bool> {
    (0..steps).map(|_| (fighter.step_at(scale), fighter.slot(1).is_live()).1).collect()
}

#[test]
fn a_new_slot_is_closed_at_zero_until_its_first_refresh() {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.open(1, None, None).unwrap();
    let new = fighter.slot(1);
    assert_eq!((new.is_live(), new.countdown(), new.segment()), (false, 0, None));
    fighter.step();
    assert_eq!((fighter.slot(1).gate_open(), fighter.slot(1).countdown()), (true, 6));
}

#[test]
fn a_closed_gate_is_live_for_six_refreshes_at_any_dilation() {
    for scale in [1.0, 0.0, 0.5, 3.0] {
        let mut fighter = swinging();
        fighter.traces.set_gate(false);
        assert_eq!(live_over(&mut fighter, 7, scale), [true, true, true, true, true, true, false]);
    }
}

#[test]
fn a_closed_gate_holds_the_last_good_position_past_the_grace() {
    let mut fighter = swinging();
    fighter.traces.set_gate(false);
    live_over(&mut fighter, 20, 1.0);
    assert_eq!(fighter.slot(1).segment().unwrap().tip(), Vec3::X * 138.0);
    assert_eq!(fighter.slot(1).tip_velocity(), Vec3::ZERO);
}

#[test]
fn the_hosts_gate_covers_slots_opened_later() {
    let mut fighter = Fighter::new(sliding_rig());
    fighter.traces.set_gate(false);
    fighter.traces.open(1, None, None).unwrap();
    assert_eq!(live_over(&mut fighter, 2, 1.0), [false, false]);
    assert_eq!(fighter.slot(1).segment(), None);
}

#[test]
fn a_slot_without_a_capsule_or_a_bone_never_gets_a_position() {
    let mut half_posed = Rig::default();
    half_posed.set_pose(WEAPON, sliding_rig().pose(WEAPON).unwrap().clone()).unwrap();
    half_posed.add_capsule(Capsule::new(tag(1), WEAPON, [0.0; 3], BoneId(25), [0.0; 3]).unwrap()).unwrap();
    for rig in [Rig::default(), half_posed] {
        let mut fighter = Fighter::new(rig);
        fighter.traces.open(1, None, None).unwrap();
        assert_eq!(live_over(&mut fighter, 2, 1.0), [false, false]);
        assert_eq!((fighter.slot(1).segment(), fighter.rig.locate(tag(1), fighter.clock)), (None, None));
    }
}

#[test]
fn velocity_is_the_change_since_the_last_refresh() {
    let mut fighter = swinging();
    fighter.step_at(0.25);
    assert_eq!([fighter.slot(1).hilt_velocity(), fighter.slot(1).tip_velocity()], [Vec3::X * 2.0; 2]);
    fighter.step();
    assert_eq!([fighter.slot(1).hilt_velocity(), fighter.slot(1).tip_velocity()], [Vec3::X * 0.5; 2]);
}

#[test]
fn velocity_is_zero_on_the_first_refresh_after_the_gate_opens() {
    let mut fighter = swinging();
    fighter.traces.set_gate(false);
    fighter.step();
    fighter.traces.set_gate(true);
    fighter.step();
    assert_eq!(fighter.slot(1).segment().unwrap().hilt(), Vec3::X * 22.0);
    assert_eq!([fighter.slot(1).hilt_velocity(), fighter.slot(1).tip_velocity()], [Vec3::ZERO; 2]);
}

#[test]
fn a_tag_closed_and_opened_again_starts_afresh() {
    let mut fighter = swinging();
    fighter.traces.close(1, InactiveType::Standard).unwrap();
    fighter.traces.open(1, None, None).unwrap();
    fighter.step();
    assert_eq!((fighter.slot(1).countdown(), fighter.slot(1).tip_velocity()), (6, Vec3::ZERO));
}

#[test]
fn hitstop_holds_the_blade_still() {
    let mut fighter = swinging();
    live_over(&mut fighter, 3, 0.0);
    assert_eq!(fighter.slot(1).segment().unwrap().hilt(), Vec3::X * 20.0);
    assert_eq!(fighter.slot(1).tip_velocity(), Vec3::ZERO);
}

#[test]
fn update_stores_its_two_values_and_nothing_else() {
    let mut fighter = swinging();
    let before = fighter.traces;
    fighter.traces.update(0.5, -1.0).unwrap();
    assert!(fighter.traces.update(2.0, f32::NAN).is_err());
    assert_eq!(fighter.traces.last_input(), [0.5, -1.0]);
    assert_eq!((fighter.traces.slots(), fighter.traces.trails()), (before.slots(), before.trails()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn grace_matches_a_plain_statement_of_its_rule(runs in prop::collection::vec((any::<bool>(), 1..10_usize), 1..8)) {
        let gates: Vec<bool> = runs.into_iter().flat_map(|(open, steps)| vec![open; steps]).collect();
        let mut fighter = Fighter::new(sliding_rig());
        fighter.traces.open(1, None, None).unwrap();
        for (now, &open) in gates.iter().enumerate() {
            fighter.traces.set_gate(open);
            fighter.step();
            let last_open = gates[..=now].iter().rposition(|&open| open);
            let last_change = (0..=now).rfind(|&step| gates[step] != (step > 0 && gates[step - 1]));
            let slot = fighter.slot(1);
            prop_assert_eq!(slot.is_live(), last_open.is_some_and(|step| now - step <= 6));
            prop_assert_eq!(usize::from(slot.countdown()), last_change.map_or(0, |step| (step + 6).saturating_sub(now)));
            prop_assert_eq!(slot.segment().map(|blade| blade.hilt().x), last_open.map(|step| 2.0 * step as f32));
        }
    }
}
