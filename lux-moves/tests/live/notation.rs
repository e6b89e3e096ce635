//! Notation, its timing, and frame data.

use lux_core::Side;
use lux_moves::{Fight, Gauge, Level, MoveId, Notation, Pad, Presses, Trainer};

use crate::builder::small_fighter;
use crate::{Ring, moveset, values};

fn presses(notation: &str) -> Presses {
    Trainer::new(&moveset(&small_fighter()), None).presses(&notation.parse().unwrap())
}

/// The pad states of a command, each once.
fn states(notation: &str) -> String {
    let (mut presses, mut fight) = (presses(notation), Fight::default());
    let mut pads: Vec<_> = std::iter::from_fn(|| presses.next(&mut fight[Side::P1], true)).collect();
    pads.dedup();
    pads.iter().map(Pad::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_form_of_notation_gives_its_pad_states() {
    let cases = [
        ("3B", "3B"),
        ("A+B", "A+B"),
        ("AAB", "A 5 A 5 B"),
        ("6(B)", "6B B"),
        ("aB", "A B"),
        ("B6", "B 5 6"),
        ("(6)A", "6 5 6 6A"),
        ("236B", "2 3 6B"),
        ("666B", "6 5 6 5 6B"),
        ("FC A", "2G 2A"),
        ("FC 3A+G", "2G 2 3A+G"),
        ("WR B", "2G 5 B"),
        ("A6 B", "A 5 6 B"),
    ];
    for (notation, expected) in cases {
        assert_eq!(states(notation), expected, "{notation}");
    }
}

#[test]
fn ways_to_write_one_command_give_the_same_presses() {
    let groups: [&[&str]; 9] = [
        &["AA", "A,A", "A.A", " A A ", "aa", "Aa"],
        &["6AA", "6A,A", "6a, a", "6 A A", "6+AA"],
        &["(B)", "[B]", "(b)"],
        &["(A)+(B)", "(A+B)", "[A] + [B]"],
        &["(6)A", "66A", "(6)_(3)_(9)A"],
        &["8B", "8_9B", "8B_K"],
        &["6(B)", "6(B)_6B6"],
        &["236B", "qcfB", "QCF B"],
        &["WR B", "wr b", "WRB"],
    ];
    for group in groups {
        group.iter().for_each(|notation| assert_eq!(presses(notation), presses(group[0]), "{notation}"));
    }
}

#[test]
fn what_is_no_command_gets_a_message_that_says_why() {
    let cases = [
        ("", "no press"),
        ("FC", "no press"),
        ("3X", "`X` is no direction"),
        ("0A", "`0` is no direction"),
        ("A+", "`+` needs a press on each side"),
        ("8_", "`_` needs a press on each side"),
        ("(A", "bracket"),
        ("A)", "bracket"),
        ("MST B", "write a stance as the command that enters it"),
        ("AAAAAAAAAAAAA", "limit of 12 presses"),
    ];
    for (text, reason) in cases {
        let message = text.parse::<Notation>().unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

proptest::proptest! {
    #[test]
    fn any_text_is_refused_or_can_be_pressed(text in "(FC |WR )?[ABKGab2356()+_, é]{0,9}") {
        if let Ok(notation) = text.parse::<Notation>() {
            proptest::prop_assert!(!Trainer::new(&moveset(&small_fighter()), None).presses(&notation).is_done());
        }
    }
}

#[test]
fn bt_turns_the_fighter_round_and_sc_charges_it() {
    let fighter = &mut Fight::default()[Side::P1];
    presses("SC BT A").next(fighter, true);
    assert!(fighter.is_back_turned() && fighter.gauge(Gauge::SoulCharge) > 0);
}

#[test]
fn presses_wait_during_hitstop() {
    let (mut waiting, fighter) = (presses("AA"), &mut Fight::default()[Side::P1]);
    (0..50).for_each(|_| _ = waiting.next(fighter, false));
    assert_eq!(waiting, presses("AA"));
}

#[test]
fn each_press_comes_in_its_moves_window_or_else_once_the_fighter_is_free() {
    let moveset = moveset(&small_fighter());
    let cases: [(_, &[u16]); 4] =
        [("AA", &[0x100, 0x101]), ("aB", &[0x100, 0x102]), ("B", &[0x103]), ("(B)", &[0x103, 0x104])];
    for (notation, moves) in cases {
        assert_eq!(values(Ring::new(&moveset, None).command(notation).run(60).moves()), moves, "{notation}");
    }
}

#[test]
fn startup_includes_the_first_active_step_and_advantage_is_stun_less_recovery() {
    let moveset = moveset(&small_fighter());
    let data = Trainer::new(&moveset, None).frame_data(&"A".parse().unwrap()).unwrap();
    // Active on frame 11, and free on frame 50 - 10.
    assert_eq!((data.startup, data.on_block, data.on_hit), (Some(12), Some(21 - 29), Some(31 - 29)));
    assert_eq!(
        (data.moves, data.damage, data.level),
        (Some(vec![MoveId(0x100)]), Some(vec![8]), Some(vec![Level::High]))
    );
}
