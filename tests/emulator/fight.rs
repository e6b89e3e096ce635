//! Live fights, with scripts that are built in code.

use lux_core::Side;
use lux_emu::determinism::Variation;
use lux_emu::{Content, Emulator, Frame, Host, Input, Options, Scenario};
use serde_json::json;

use crate::Run;
use crate::common::Folder;
use crate::khd::{HELPER, MID, MoveFileBuilder, Script, Strike, small_fighter};

const BOTH: &str = "p1.movelist = 'fighter.khd'\np2.movelist = 'fighter.khd'";

/// Inputs as `frame side do field=value`, between semicolons.
pub fn inputs(short: &str) -> String {
    let table = |input: &str| {
        let words: Vec<_> = input.split_whitespace().collect();
        let [frame, side, name, fields @ ..] = &words[..] else { panic!("{input}") };
        let fields: String = fields.iter().map(|field| format!(", {field}")).collect();
        format!("{{ frame = {frame}, side = '{side}', do = '{name}'{fields} }},\n")
    };
    format!("input = [{}]", short.split_terminator(';').map(table).collect::<String>())
}

fn folder(file: &MoveFileBuilder, keys: &str, short: &str) -> Folder {
    let folder = Folder::new();
    folder.write("fighter.khd", file.build());
    folder.write("fight.toml", format!("ticks = 200\n{}\n{keys}", inputs(short)));
    folder
}

#[track_caller]
fn open(file: &MoveFileBuilder, keys: &str, short: &str) -> Scenario {
    Scenario::open(&folder(file, keys, short).path("fight.toml")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn fight_with(file: &MoveFileBuilder, keys: &str, short: &str) -> Run {
    let mut scenario = open(file, &format!("{BOTH}\n{keys}"), short);
    scenario.options.detail = true;
    Run::finish(Emulator::new(&scenario).unwrap())
}

#[track_caller]
fn fight(short: &str) -> Run {
    fight_with(&small_fighter(), "", short)
}

/// The small fighter, whose move 0x110 lasts 30 frames and has this script.
fn with_move(script: Script) -> MoveFileBuilder {
    small_fighter().with(0x110, 30, script)
}

const JAB: &str = "10 p1 pad keys='A'; 12 p1 pad keys=5;";
const PLAY: &str = "10 p1 play move=0x110;";

#[test]
fn a_pad_starts_the_move_that_the_scripts_pick() {
    let run = fight(&format!("0 p1 contact result='whiff'; {JAB}"));
    assert_eq!(run.pick("move_start", "frame side move"), json!([[10, "p1", 0x100]]));
    assert_eq!(run.pick("cue", "frame cue"), json!([[12, 0]]));
    assert_eq!(run.pick("move_end", "move reason"), json!([[0x100, "finished"]]));
}

#[test]
fn a_high_attack_hits_a_standing_fighter_is_blocked_by_g_and_misses_2g() {
    for (keys, result, damage) in [("5", "hit", 8), ("G", "block", 0), ("2G", "whiff", 0)] {
        let run = fight(&format!("0 p2 pad keys='{keys}'; {JAB}"));
        assert_eq!(run.pick("contact", "side result damage"), json!([["p1", result, damage]]));
        assert_eq!(run.emulator.battle().fighter(Side::P2).life(), 240.0 - damage as f32);
    }
}

#[test]
fn a_side_without_a_move_file_guards_too() {
    let scenario =
        open(&small_fighter(), "p1.movelist = 'fighter.khd'", &format!("0 p2 pad keys='G'; {JAB}"));
    assert_eq!(Run::finish(Emulator::new(&scenario).unwrap()).pick("contact", "result"), json!(["block"]));
}

#[test]
fn contact_stops_both_fighters_for_four_steps() {
    let changes = json!([[22, "p1", 0.0], [22, "p2", 0.0], [26, "p1", 1.0], [26, "p2", 1.0]]);
    assert_eq!(fight(JAB).pick("dilation", "frame side value"), changes);
}

#[test]
fn a_contact_input_decides_how_attacks_end_until_the_next() {
    let run = fight(
        "0 p1 contact result='counter'; 1 p1 command notation='A'; 80 p1 contact result='auto'; 90 p1 command notation='A'",
    );
    assert_eq!(run.pick("contact", "result"), json!(["counter", "hit"]));
}

#[test]
fn a_command_presses_a_whole_string_through_hitstop() {
    let run = fight("5 p1 command notation='AA'");
    assert_eq!(run.pick("move_end", "move reason"), json!([[0x100, "replaced"], [0x101, "finished"]]));
    assert_eq!(run.pick("life", "value"), json!([232.0, 222.0]));
}

#[test]
fn a_pad_ends_a_command() {
    assert_eq!(
        fight("5 p1 command notation='AA'; 8 p1 pad keys=5").pick("move_start", "move"),
        json!([0x100])
    );
}

#[test]
fn a_played_move_touches_nothing_unless_a_contact_input_says_so() {
    let result = |first| fight(&format!("{first} 10 p1 play move=0x100")).pick("contact", "result");
    assert_eq!([result(""), result("0 p1 contact result='auto';")], [json!(["whiff"]), json!(["hit"])]);
}

#[test]
fn a_move_from_the_pad_after_a_played_one_touches_again() {
    let run = fight("0 p1 play move=0x100; 6 p1 pad keys='A'; 90 p1 command notation='B'");
    assert_eq!(run.pick("contact", "damage"), json!([10, 16]));
}

#[test]
fn a_played_move_follows_its_own_transitions() {
    let run = fight_with(&with_move(Script::new().on_frame(5, |it| it.call(0x07, &[0x103]))), "", PLAY);
    assert_eq!(run.pick("move_start", "frame move"), json!([[10, 0x110], [15, 0x103]]));
    assert_eq!(run.pick("contact", "result"), json!(["whiff"]));
}

#[test]
fn a_stop_gives_a_live_move_its_exit_run() {
    let run =
        fight_with(&with_move(Script::new().on_exit(|it| it.sound(9))), "", &format!("{PLAY} 14 p1 stop"));
    assert_eq!(
        (run.pick("cue", "frame cue"), run.pick("move_end", "reason")),
        (json!([[14, 9]]), json!(["stopped"]))
    );
}

#[test]
fn an_authored_move_and_a_live_one_replace_each_other() {
    let run = fight_with(
        &small_fighter(),
        "moves.bow.length = 90",
        &format!("0 p1 play move='bow'; {JAB} 15 p1 play move='bow'"),
    );
    let ends = json!([[10, "bow", "replaced"], [15, 0x100, "replaced"], [105, "bow", "finished"]]);
    assert_eq!(run.pick("move_end", "frame move reason"), ends);
}

#[test]
fn a_knockout_ends_the_round_and_puts_both_in_move_0() {
    let mut scenario = open(&small_fighter(), BOTH, &format!("0 p2 damage amount=235; {JAB}"));
    scenario.ticks = 23;
    let run = Run::finish(Emulator::new(&scenario).unwrap());
    assert_eq!(run.pick("round_end", "frame winner"), json!([[21, "p1"]]));
    assert_eq!(run.pick("move_end", "move reason"), json!([[0x100, "round_end"]]));
    assert!(Side::ALL.iter().all(|&side| run.emulator.battle().fight().unwrap()[side].is_idle()));
}

#[test]
fn under_endless_a_fighter_with_no_life_fights_on() {
    let run = fight_with(&small_fighter(), "mode = 'training'", &format!("0 p1 damage amount=999; {JAB}"));
    assert_eq!((run.pick("contact", "result"), run.pick("round_end", "frame")), (json!(["hit"]), json!([])));
}

#[test]
fn an_immortal_fighter_is_hit_and_loses_nothing() {
    let run = fight(&format!("0 p2 toggle name='immortality' on=true; {JAB}"));
    assert_eq!((run.pick("contact", "result"), run.pick("life", "value")), (json!(["hit"]), json!([])));
}

#[test]
fn an_infinite_soul_gauge_is_full() {
    let file = with_move(Script::new().on_frame(3, |it| it.ask(&[0x138A, 0, 240]).then(|it| it.sound(7))));
    let cues = |first| fight_with(&file, "", &format!("{first} {PLAY}")).pick("cue", "cue");
    assert_eq!([cues(""), cues("0 p1 toggle name='soul_gauge_infinity' on=true;")], [json!([]), json!([7])]);
}

#[test]
fn the_user_input_check_keeps_the_pad_from_the_scripts() {
    assert_eq!(
        fight(&format!("0 p1 toggle name='user_input_check' on=true; {JAB}")).pick("move_start", "move"),
        json!([])
    );
}

#[test]
fn a_sustained_sound_is_a_loop_without_being_declared() {
    let hum = Script::new().on_frame(1, |it| it.effect(&[0x7E6, 5])).on_frame(60, |it| it.stop_sound(5));
    let run = fight_with(&small_fighter().with(0x110, 90, hum), "", PLAY);
    assert_eq!(run.pick("voice_end", "tick reason"), json!([[70, "stopped"]]));
}

fn sparks() -> MoveFileBuilder {
    with_move(
        Script::new()
            .on_frame(2, |it| it.effect(&[0x2718, 0x80F]))
            .on_frame(9, |it| it.effect(&[0x271D, 0x80F])),
    )
}

#[test]
fn a_scripts_effects_start_and_stop() {
    let run = fight_with(&sparks(), "", PLAY);
    assert_eq!(
        run.pick("effect", "frame side id on"),
        json!([[12, "p1", 0x80F, true], [19, "p1", 0x80F, false]])
    );
}

#[test]
fn a_rounds_end_stops_every_effect() {
    let run = fight_with(&sparks(), "", &format!("{PLAY} 14 p2 damage amount=240"));
    assert_eq!(run.pick("effect", "frame side id on")[1], json!([14, "p1", u32::MAX, false]));
}

#[test]
fn a_scripts_effects_go_through_the_gate() {
    let gates = |policy| {
        let keys = format!("policy = '{policy}'\ntool = {{ tick = 14, do = 'rollback', frames = 4 }}");
        fight_with(&sparks(), &keys, PLAY).pick("effect", "gate")[1].clone()
    };
    assert_eq!([gates("stock"), gates("reconcile")], ["submitted", "deduped"]);
}

#[test]
fn a_scripts_trail_opens_a_slot() {
    let trail =
        Script::new().on_frame(2, |it| it.effect(&[0x3E8, 0])).on_frame(5, |it| it.effect(&[0x3EC, 0]));
    assert_eq!(
        fight_with(&with_move(trail), "", PLAY).pick("slot", "frame tag"),
        json!([[12, 1], [13, 1], [14, 1]])
    );
}

#[test]
fn a_soul_charge_sets_off_the_personas_line() {
    let keys = "setting.PlayerLeft.DramaticVoiceID = 3
                routing.personas = { id = 3, lines = { trigger = 'soul_charge', cue = 8 } }";
    let run =
        fight_with(&with_move(Script::new().on_frame(4, |it| it.effect(&[0x13A1, 10, 600]))), keys, PLAY);
    assert_eq!(run.pick("cue", "frame family cue"), json!([[14, "dramatic", 8]]));
}

#[test]
fn a_swing_sounds_the_costume_on_its_first_active_frame() {
    let keys = "routing.p1.parts = { category = 'mantle' }
                routing.part_sounds = { category = 'mantle', on = 'swing_weapon', cue = 4 }";
    assert_eq!(
        fight_with(&small_fighter(), keys, JAB).pick("cue", "frame family cue")[1],
        json!([21, "parts", 4])
    );
}

#[test]
fn a_landing_sounds_the_ground() {
    let hop =
        with_move(Script::new().on_frame(2, |it| it.call(0x09, &[4])).on_frame(9, |it| it.call(0x0A, &[4])));
    let rows = "routing.stage_materials = [{ material = 'wood', on = 'touch_down', cue = 1 },
                { material = 'default', on = 'touch_down', cue = 2 }]";
    let cues = |ground| fight_with(&hop, &format!("{rows}\n{ground}"), PLAY).pick("cue", "frame family cue");
    assert_eq!(
        [cues("routing.ground = 'wood'"), cues("")],
        [json!([[19, "foley", 1]]), json!([[19, "foley", 2]])]
    );
}

/// One node that goes 1 m along x in 10 frames.
fn sliding_clip(folder: &Folder) {
    let numbers = [0.0_f32, 10.0 / 60.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0];
    folder.write("slide.bin", numbers.map(f32::to_le_bytes).as_flattened());
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "hand" }],
        "buffers": [{ "uri": "slide.bin", "byteLength": 32 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" },
        ],
        "animations": [{
            "samplers": [{ "input": 0, "output": 1 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        }],
    });
    folder.write("slide.gltf", document.to_string());
}

#[test]
fn a_clip_that_is_tied_to_a_move_follows_that_moves_frame_and_only_then() {
    let keys = "p1.movelist = 'fighter.khd'
        p1.capsules = { tag = 1, bone_a = 'WEAPON1', bone_b = 'WEAPON1' }
        p1.bones.WEAPON1.position = [-7, 0, 0]
        p1.pose = [{ gltf = 'slide.gltf', move = 0x110, bones.WEAPON1 = 'hand' }, { gltf = 'slide.gltf', move = 'bow', bones.WEAPON1 = 'hand' }]
        moves.bow.length = 9
        expect = [{ event = 'slot', frame = 15, tip = [50, 0, 0] }, { event = 'slot', frame = 60, tip = [-7, 0, 0] },
                  { event = 'slot', frame = 73, tip = [30, 0, 0] }]";
    let file = with_move(Script::new().on_frame(1, |it| it.effect(&[0x3E8, 0])));
    let folder = folder(&file, keys, &format!("{PLAY} 70 p1 play move='bow'"));
    sliding_clip(&folder);
    let run = folder.lux(["run", "fight.toml", "--quiet"]);
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn the_summary_counts_the_questions_that_got_a_default() {
    let file = with_move(Script::new().on_frame(3, |it| it.ask(&[0x7777]).ask(&[0x7778])));
    let defaulted = |keys: &str| {
        let run = folder(&file, &format!("{BOTH}\n{keys}"), PLAY).lux([
            "run",
            "fight.toml",
            "--json",
            "--quiet",
            "--detail",
        ]);
        run.json(0)[0]["defaulted"].clone()
    };
    assert_eq!([defaulted(""), defaulted("p1.answers = { 0x7777 = 1 }")], [2, 1]);
    let expected = folder(&file, &format!("{BOTH}\nexpect = {{ event = 'summary', defaulted = 2 }}"), PLAY);
    assert_eq!(expected.lux(["run", "fight.toml"]).code, 0);
}

#[test]
fn a_script_that_fails_in_a_match_is_an_error_that_names_the_move_and_offset() {
    let faults = [
        (Script::new().loop_forever(), "never ends"),
        (Script::new().op_with(0x2A, 0xFFF0), "outside the file"),
    ];
    for (script, cause) in faults {
        let folder = folder(&small_fighter().with(0x100, 9, script), BOTH, JAB);
        for command in ["run", "check", "rollback"] {
            folder.lux([command, "fight.toml"]).assert_refused(&["p1: move 0x100, offset 0x", cause]);
        }
    }
}

#[test]
fn a_played_move_that_fails_is_refused_with_its_line() {
    let run = folder(&with_move(Script::new().loop_forever()), BOTH, PLAY).lux(["run", "fight.toml"]);
    run.assert_refused(&["fight.toml:2:", "fighter.khd", "move 0x110, offset 0x"]);
}

#[test]
fn an_input_that_its_side_cannot_obey_is_refused() {
    let cases = [
        ("", "0 p1 pad keys='A'", "give [p1] a `movelist`"),
        ("p1.movelist = 'fighter.khd'", "0 p2 command notation='A'", "give [p2] a `movelist`"),
        (BOTH, "0 p1 pad keys='AB'", "are a command"),
        (BOTH, "0 p1 command notation='AX'", "`AX`"),
        (BOTH, "0 p1 contact result='blocked'", "block"),
        (BOTH, "0 p1 play move=0x999", "no move 0x999"),
    ];
    for (keys, input, remedy) in cases {
        folder(&small_fighter(), keys, input)
            .lux(["run", "fight.toml"])
            .assert_refused(&["fight.toml:2:", remedy]);
    }
}

/// The small fighter with all else that a script can leave in the state: a draw, a change of speed, a
/// scheduled effect, a sustained sound, an effect, a trail, a gauge and a reaction.
fn pinned_fighter() -> MoveFileBuilder {
    let chop = Script::new()
        .on_entry(|it| it.effect(&[0x18, 0x54B0, 3]).call(0x19, &[7, 0x7DF, 2]).effect(&[0x7E6, 5]))
        .on_frame(3, |it| it.effect(&[0x3E8, 0]).effect(&[0x2718, 0x80F]).effect(&[0x13A2, 0, 15]))
        .on_frame(6, |it| it.get(0x23, &[1]).then(|it| it.voice(0x14, 0)))
        .on_exit(|it| it.stop_sound(5).effect(&[0x271D, 0x80F]).effect(&[0x3EC]));
    let strike = Strike { level: MID, active: (15, 17), damage: 16, block_stun: 19 };
    let flinch = Script::new().on_entry(|it| it.voice(0x20, 1)).on_frame(24, |it| it.call(0x10, &[]));
    small_fighter().with_strike(0x103, 40, strike, chop).with(0x2001, HELPER, flinch)
}

fn pinned() -> Scenario {
    Scenario::open(crate::common::example("pinned_fight.toml").as_ref()).unwrap()
}

#[test]
fn the_pinned_fights_move_file_is_the_one_built_here() {
    let path = crate::common::example("pinned_fight.khd");
    if std::env::var_os("LUX_BLESS").is_some() {
        std::fs::write(&path, pinned_fighter().build()).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == pinned_fighter().build());
}

#[test]
fn the_pinned_fights_hash_holds() {
    let run = crate::common::lux(["run", &crate::common::example("pinned_fight.toml"), "--quiet"]);
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn every_variation_of_the_pinned_fight_matches() {
    Variation::ALL.into_iter().for_each(|variation| variation.check(&pinned()).unwrap());
}

#[test]
fn the_pinned_fight_passes_ggrs_sync_test() {
    assert!(crate::real_fights::passes_sync_test(&pinned()));
}

#[test]
fn no_tick_of_a_live_fight_allocates() {
    let mut emulator = Emulator::new(&pinned()).unwrap();
    let counted = allocation_counter::measure(|| {
        while !emulator.is_finished() {
            emulator.tick(&mut ());
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_fight_that_is_written_from_its_values_reads_back_the_same() {
    let (original, text) = (pinned(), std::fs::read_to_string(&pinned().files[0]).unwrap());
    let written =
        lux_emu::stress::write_repro(&text, &original, &original, lux_emu::stress::Failure::Drift).unwrap();
    assert_eq!(crate::scenario(&written).inputs, original.inputs, "{written}");
}

/// A driven host in mid-fight, with every kind of input held, a confirmation and a rollback to come.
fn driven() -> Host {
    let others = "input = [
        { frame = 50, do = 'play', side = 'p2', move = 0x103 }, { frame = 52, do = 'stop', side = 'p2' },
        { frame = 53, do = 'dilation', side = 'p1', scale = 0.5 }, { frame = 53, do = 'hitstop', side = 'p2', frames = 2 },
        { frame = 53, do = 'vm_freeze', on = false }, { frame = 53, do = 'exclusive_time' },
        { frame = 53, do = 'fighter_timing', side = 'p2', mode_cell = 1 }, { frame = 53, do = 'time_factors', cap = 3 },
        { frame = 53, do = 'trace_gate', side = 'p1', open = false }, { frame = 53, do = 'trace_visible', side = 'p2', on = false },
        { frame = 53, do = 'damage', side = 'p2', amount = 3 }, { frame = 53, do = 'toggle', side = 'p1', name = 'soul_gauge_infinity', on = true },
        { frame = 53, do = 'axis', axis = 1, value = 0.5 }, { frame = 53, do = 'axis_inhibit', axis = 2, on = true },
        { frame = 54, do = 'ranked_voice', side = 'p1', pool = 'round_ready' }, { frame = 54, do = 'dramatic_trigger', trigger = 'change_mood', value = 2 },
        { frame = 54, do = 'enshutsu', side = 'p1', pose = 1 }, { frame = 54, do = 'creation_voice', side = 'p2', cue = 1 },
        { frame = 54, do = 'part_sound', side = 'p1', on = 'jump' }, { frame = 54, do = 'part_break', side = 'p1', on = 'low' },
        { frame = 54, do = 'foley', side = 'p1', material = 'ice', on = 'run' }, { frame = 54, do = 'ambience', on = true },
        { frame = 1, do = 'command', side = 'p1', notation = 'B' }, { frame = 2, do = 'contact', side = 'p2', result = 'counter' },
        { frame = 9, do = 'command', side = 'p2', notation = 'AA' }, { frame = 60, do = 'pad', side = 'p1', keys = '3B' },
    ]";
    let mut host = new_host();
    for timed in crate::scenario(&format!(
        "ticks = 0\np1.movelist = '{0}'\np2.movelist = '{0}'\n{others}",
        pinned().files[1].display()
    ))
    .inputs
    {
        host.inputs().add(timed.frame, Side::P1, timed.input).unwrap();
    }
    (0..12).for_each(|_| _ = host.tick(&mut ()));
    host.inputs().confirm(Frame(9));
    host.inputs().add(Frame(11), Side::P2, Input::Damage { side: Side::P1, amount: 1.0 }).unwrap();
    host
}

fn new_host() -> Host {
    let (mut builder, mut options) = (Content::builder(), Options::default());
    options.window = 2;
    Side::ALL.into_iter().for_each(|side| _ = builder.move_file(side, pinned_fighter().build()));
    Host::new(builder.build().unwrap(), options).unwrap()
}

fn hash_after_100_ticks(mut host: Host) -> String {
    (0..100).for_each(|_| _ = host.tick(&mut ()));
    host.battle().hash().to_string()
}

#[test]
fn a_driven_host_goes_on_after_a_load_with_its_inputs_and_confirmations() {
    let mut loaded = new_host();
    loaded.load(&driven().save()).unwrap();
    assert!(loaded.inputs().correct(Frame(9), Side::P1, &[]).is_err());
    assert_eq!(hash_after_100_ticks(loaded), hash_after_100_ticks(driven()));
}

#[test]
fn a_pending_rollback_that_is_too_deep_for_the_loading_host_is_refused() {
    let mut options = Options::default();
    options.window = 0;
    let mut host = Host::new(new_host().content().clone(), options).unwrap();
    assert_eq!(host.load(&driven().save()), Err(lux_emu::LoadError::NoRoom));
}

/// The fixture is `driven()` as version 2 saved it. It must load whole in every later release.
#[test]
fn a_state_of_version_2_loads_and_goes_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/emulator/driven_v2.state");
    let (bytes, mut loaded) = (std::fs::read(path).unwrap(), new_host());
    loaded.load(&bytes).unwrap();
    assert_eq!(loaded.battle(), driven().battle());
    assert!(driven().save() == bytes, "what is written as version 2 has changed");
    assert_eq!(hash_after_100_ticks(loaded), hash_after_100_ticks(driven()));
}
