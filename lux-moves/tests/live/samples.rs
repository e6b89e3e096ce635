//! The game's own move files, and the players' frame data.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lux_core::Side::{P1, P2};
use lux_core::{BattleRng, Dilation, Effect, PerSide, Side};
use lux_moves::{
    Call, ContactResult, ContactRule, Gauge, Happening, Moment, MoveFile, Moveset, Pad, Request, Sink,
    Trainer, World,
};
use serde_json::{Value, json};

use crate::{Ring, values};

pub const FIGHTERS: [&str; 6] = ["2b", "ivy", "mitsurugi", "nightmare", "taki", "voldo"];

fn sample(name: &str) -> Vec<u8> {
    let folder = std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files");
    std::fs::read(PathBuf::from(folder).join(name)).unwrap()
}

pub fn open(fighter: &str) -> Moveset {
    Moveset::new(MoveFile::parse(sample(&format!("khd/{fighter}.khd"))).unwrap())
}

fn voices(ring: &Ring<'_>) -> Vec<(u32, Effect)> {
    ring.of(P1, |happening| match happening {
        Happening::Effect(voice @ (Effect::Voice { .. } | Effect::VoiceGroup { .. })) => Some(voice),
        _ => None,
    })
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_file_tells_whose_it_is() {
    for fighter in FIGHTERS {
        assert_eq!(open(fighter).character().and_then(|it| it.name()), Some(fighter));
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_reversal_edge_gives_the_games_log_for_a_tap_and_for_a_hold() {
    let nightmare = open("nightmare");
    for (held_for, stop) in [(2, 30), (70, 50)] {
        let mut ring = Ring::new(&nightmare, None);
        ring.run(10).hold(P1, "B+G").run(held_for).hold(P1, "5").run(60);
        let visuals = ring.of(P1, |happening| match happening {
            Happening::Visual { id: id @ (0x80F | 0x810), on } => Some((id, on)),
            _ => None,
        });
        assert_eq!(visuals, [(10, (0x80F, true)), (10, (0x810, true)), (10 + stop, (0x80F, false))]);
        assert_eq!(ring.sounds()[..2], [(10, 0x49), (10, 0x77)]);
        assert_eq!(voices(&ring)[0].0, 14);
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn mitsurugis_b_k_goes_on_into_0x137_and_his_throw_plays() {
    let mitsurugi = open("mitsurugi");
    let ring = || Ring::new(&mitsurugi, Some(&mitsurugi));
    assert_eq!(values(ring().command("B+K").run(99).moves()), [0x136, 0x137]);
    let mut ring = ring();
    assert_eq!(values(ring.command("A+G").run(200).moves()), [0x181, 0x186]);
    assert_eq!(values(ring.moves_of(P2)).last(), Some(&0x24F0));
    assert_eq!(values(ring.sounds()).iter().filter(|cue| **cue == 0x94).count(), 3);
    let damage = ring.of(P1, |it| if let Happening::ThrowDamage(it) = it { Some(it) } else { None });
    assert_eq!(values(damage), [8, 8, 20, 4]);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn nightmares_3b_gives_each_of_its_two_voices() {
    let nightmare = open("nightmare");
    let heard = (0..20).flat_map(|seed| {
        let mut ring = Ring { rng: BattleRng::new(seed), ..Ring::new(&nightmare, None) };
        values(voices(ring.command("3B").run(60)))
    });
    assert_eq!(heard.map(|voice| format!("{voice:?}")).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_real_high_attack_hits_a_standing_fighter_is_blocked_by_g_and_misses_2g() {
    for fighter in FIGHTERS.map(open) {
        for (keys, result) in
            [("5", ContactResult::Hit), ("G", ContactResult::Block), ("2G", ContactResult::Whiff)]
        {
            let mut ring = Ring::new(&fighter, Some(&fighter));
            assert_eq!(values(ring.hold(P2, keys).run(30).command("A").run(60).contacts())[0].0, result);
        }
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_blocked_string_and_a_hit_one_sound_different() {
    let mitsurugi = open("mitsurugi");
    let heard = |keys| {
        values(
            Ring::new(&mitsurugi, Some(&mitsurugi))
                .hold(P2, keys)
                .run(30)
                .command("AA")
                .run(90)
                .sounds_of(P2),
        )
    };
    let (hit, blocked) = (heard("5"), heard("G"));
    assert!(hit.len() >= 2 && blocked.len() >= 2 && hit != blocked, "{hit:?} {blocked:?}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_real_defender_can_act_when_its_stun_is_over() {
    let mitsurugi = open("mitsurugi");
    let mut ring = Ring::new(&mitsurugi, Some(&mitsurugi));
    ring.corners.p1.contact = ContactRule::Block;
    // `A` is blocked on step 11, and stuns for 21 frames.
    ring.command("A").run(25).hold(P2, "K").run(2).hold(P2, "5").run(9);
    assert_eq!(ring.moves_of(P2), [(11, 0x2366), (11 + 21, 0x121)]);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_fighters_soul_charge_critical_edge_run_and_jump_can_be_told() {
    use Moment::{CriticalEdge, Footstep, Landing, ReversalEdge, SoulCharge};
    let cases = [
        ("4A+B+K", SoulCharge),
        ("A+B+K", CriticalEdge),
        ("B+G", ReversalEdge),
        ("(6)", Footstep),
        ("8K", Landing),
    ];
    for (name, fighter) in FIGHTERS.map(|name| (name, open(name))) {
        for (notation, moment) in cases {
            let mut ring = Ring::new(&fighter, None);
            ring.fight[P1].set_gauge(Gauge::Soul, Gauge::FULL);
            let told = ring
                .command(notation)
                .run(200)
                .of(P1, |it| if let Happening::Moment(it) = it { Some(it) } else { None });
            let told = values(told);
            assert!(told.contains(&moment), "{name} {notation}: {told:?}");
            assert_eq!(told.contains(&CriticalEdge), moment == CriticalEdge, "{name} {notation}");
        }
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn blocking_wears_the_guard_down_until_it_is_crushed() {
    let mitsurugi = open("mitsurugi");
    let mut ring = Ring::new(&mitsurugi, Some(&mitsurugi));
    ring.hold(P2, "G").run(30).command("3B").run(90);
    assert!((1..Gauge::FULL).contains(&ring.fight[P2].gauge(Gauge::Guard)));
    (0..30).for_each(|_| _ = ring.command("3B").run(90));
    assert!(ring.log.iter().any(|it| (it.1, it.2) == (P2, Happening::Moment(Moment::GuardCrush))));
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_reaction_that_contact_can_pick_ends() {
    let ivy = open("ivy");
    let never_ends = |id: &u16| {
        let mut ring = Ring::new(&ivy, None);
        ring.play(P1, *id);
        (0..600).all(|_| ring.run(1).fight[P1].move_on(lux_moves::LaneId::Action).is_some())
    };
    assert_eq!(
        (0x2001..=0x2377)
            .filter(never_ends)
            .map(lux_moves::MoveId)
            .map(|it| it.to_string())
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

/// What a listener would know of a match.
#[derive(Default)]
struct Tally {
    moves: PerSide<BTreeSet<u16>>,
    sustained: PerSide<BTreeSet<u32>>,
    trails: PerSide<BTreeSet<u16>>,
    hitstop: u32,
    is_watching: bool,
    questions: u64,
    defaults: BTreeMap<Request, u64>,
}

impl Sink for Tally {
    fn report(&mut self, side: Side, happening: Happening) {
        match happening {
            Happening::MoveStart(_, id) => _ = self.moves[side].insert(id.0),
            Happening::Sustained(cue) => assert!(self.sustained[side].insert(cue.0), "{cue} is out of reach"),
            Happening::Effect(Effect::StopSound { cue, .. }) => _ = self.sustained[side].remove(&cue.0),
            Happening::Effect(Effect::TraceOn { tag, life: None, .. }) => _ = self.trails[side].insert(tag),
            Happening::Effect(Effect::TraceOff { tag }) => {
                self.trails[side].retain(|open| tag != 0 && *open != tag)
            }
            Happening::Contact(contact) => self.hitstop = self.hitstop.max(contact.hitstop),
            _ => {}
        }
    }

    fn watches(&self) -> bool {
        self.is_watching
    }

    fn watch(&mut self, _: Side, call: Call<'_>) -> i16 {
        if let Request::Question(_) = call.request {
            self.questions += 1;
            *self.defaults.entry(call.request).or_default() += u64::from(call.by_default);
        }
        call.answer
    }
}

/// Random pads for `minutes`. After each half minute both players tap guard until they stand idle.
fn brawl(ring: &mut Ring<'_>, tally: &mut Tally, minutes: u32, name: &str) {
    let step = |ring: &mut Ring<'_>, tally: &mut Tally| {
        let dilation = if tally.hitstop > 0 { Dilation::STOPPED } else { Dilation::NORMAL };
        (ring.corners.p1.dilation, ring.corners.p2.dilation) = (dilation, dilation);
        tally.hitstop = tally.hitstop.saturating_sub(1);
        ring.fight
            .step(&mut World { corners: ring.corners, phase: ring.phase, rng: &mut ring.rng, sink: tally })
            .unwrap();
    };
    let mut players = BattleRng::new(7);
    for round in 0..2 * minutes {
        for _ in 0..1800 {
            for side in Side::ALL {
                if players.draw().is_multiple_of(7) {
                    let buttons =
                        [0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 8, 3, 6, 9, 10, 7][players.draw() as usize % 16];
                    ring.corners[side].pad = Pad::from_bits(buttons).towards(players.draw() as u8 % 13);
                }
            }
            step(ring, tally);
        }
        let rested = (0..2400).any(|count| {
            for side in Side::ALL {
                ring.corners[side].pad = if count % 200 < 20 && count > 20 { Pad::G } else { Pad::NEUTRAL };
            }
            step(ring, tally);
            Side::ALL.iter().all(|side| ring.fight[*side].is_idle())
        });
        let lanes = Side::ALL.map(|side| lux_moves::LaneId::ALL.map(|lane| ring.fight[side].move_on(lane)));
        assert!(rested, "{name}, round {round}: stuck in {lanes:x?}");
        assert_eq!(
            (&tally.sustained, &tally.trails),
            (&PerSide::default(), &PerSide::default()),
            "{name}, round {round}"
        );
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn ten_minutes_of_random_pads_reach_100_moves_and_leave_nobody_stuck_and_nothing_open() {
    let files = FIGHTERS.map(open);
    for (p1, p2) in (0..6).flat_map(|p1| (p1..6).map(move |p2| (p1, p2))) {
        let (name, mut tally) = (format!("{} against {}", FIGHTERS[p1], FIGHTERS[p2]), Tally::default());
        brawl(&mut Ring::new(&files[p1], Some(&files[p2])), &mut tally, 10, &name);
        assert!(Side::ALL.iter().all(|side| tally.moves[*side].len() >= 100), "{name}");
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn few_questions_of_real_play_get_a_default() {
    let (files, mut tally) = (FIGHTERS.map(open), Tally { is_watching: true, ..Tally::default() });
    for [p1, p2] in files.as_chunks().0 {
        brawl(&mut Ring::new(p1, Some(p2)), &mut tally, 2, "a match");
    }
    let percent = |count: u64| 100.0 * count as f64 / tally.questions as f64;
    for (request, count) in tally.defaults.iter().filter(|(_, count)| percent(**count) >= 0.05) {
        println!("{request:x?}: {:.2}%", percent(*count));
    }
    let share = percent(tally.defaults.values().sum());
    println!("all: {share:.2}%");
    assert!(share < 10.0);
}

/// For the community's rows that `wanted` picks, the per cent that give an attack, and that agree in
/// startup, damage, on block and on hit. A row counts for a column if the community has a value there.
fn agreement(name: &str, wanted: impl Fn(&Value, &[&str]) -> bool) -> [f64; 5] {
    let sheet = String::from_utf8(sample("frames/community.jsonl")).unwrap();
    let rows: Vec<Value> = sheet.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut counts = [(0, 0); 5];
    for fighter in FIGHTERS {
        let moveset = open(fighter);
        for row in rows.iter().filter(|row| row["fighter"] == fighter && !row["startup"].is_null()) {
            let stances: Vec<_> =
                row["stance"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
            if !stances.iter().all(|it| ["FC", "WR", "BT", "SC"].contains(it)) || !wanted(row, &stances) {
                continue;
            }
            let notation =
                format!("{} {}", stances.join(" "), row["command"].as_str().unwrap()).parse().unwrap();
            let data = Trainer::new(&moveset, moveset.character()).frame_data(&notation).unwrap();
            let damage = data.damage.iter().flatten().map(u16::to_string).collect::<Vec<_>>().join(",");
            let ours = json!([data.moves.is_some(), data.startup, damage, data.on_block, data.on_hit]);
            let theirs = json!([true, row["startup"], row["damage"], row["on_block"], row["on_hit"]]);
            for (column, (same, all)) in
                counts.iter_mut().enumerate().filter(|(column, _)| !theirs[column].is_null())
            {
                (*same, *all) = (*same + u32::from(ours[column] == theirs[column]), *all + 1);
            }
        }
    }
    let percents = counts.map(|(same, all)| 100.0 * f64::from(same) / f64::from(all));
    println!("{name}, {} rows: {percents:.1?}", counts[0].1);
    percents
}

#[track_caller]
fn assert_at_least(percents: [f64; 5], floors: [f64; 5]) {
    assert!(percents.iter().zip(floors).all(|(percent, floor)| *percent >= floor), "{percents:.1?}");
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn frame_data_agrees_with_the_communitys_core_rows() {
    assert_at_least(agreement("core", |row, _| row["core"] == true), [99.8, 88.0, 72.0, 72.0, 76.0]);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn back_turned_soul_charged_and_throw_rows_run_too() {
    let with = |stance| agreement(stance, |row, stances| stances.contains(&stance) && row["throw"] == false);
    assert_at_least(with("BT"), [100.0, 95.0, 90.0, 85.0, 85.0]);
    assert_at_least(with("SC"), [100.0, 95.0, 10.0, 60.0, 50.0]);
    assert_at_least(agreement("throws", |row, _| row["throw"] == true), [95.0, 95.0, 60.0, 90.0, 30.0]);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_move_list_has_strings_slides_holds_and_stances_and_each_row_reads_back() {
    let mitsurugi = open("mitsurugi");
    let trainer = Trainer::new(&mitsurugi, mitsurugi.character());
    let list = trainer.move_list();
    for wanted in
        ["AAA", "b6", "4(A)", "WR B2B", "(6)BB", "236B", "4B+K A", "6B+K KB", "A+G", "BT 2K", "SC 1KBB"]
    {
        assert!(list.iter().any(|command| command.notation.to_string() == wanted), "{wanted}");
    }
    for command in list {
        assert_eq!(trainer.frame_data(&command.notation), command.data, "{}", command.notation);
    }
}
