//! Scenarios as people write them, and what they are told when one is wrong.

use lux_emu::{Emulator, Event, Scenario, Tally};

use crate::{run, scenario};

const CLEAN: &str = "ticks = 30
[moves.low_slash]
length = 20
events = [{ frame = 3, do = 'stop_sound', cue = 73 }, { frame = 4, do = 'palette', target = 1.0, frames = 2 }]
[[input]]
frame = 1
side = 'p1'
do = 'play'
move = 'low_slash'
[[tool]]
tick = 9
do = 'freeze'
gates = ['replay_clock']
";

#[test]
fn other_spellings_of_the_same_scenario_run_alike() {
    let spellings = [
        ("ticks = 30", "Ticks = 30.0"),
        ("ticks = 30", "ticks = '0x1E'"),
        ("cue = 73", "cue = '0x49'"),
        ("target = 1.0", "target = 1"),
        ("length = 20", "length = 20.0"),
        ("do = 'stop_sound'", "Do = 'Stop-Sound'"),
        ("side = 'p1'", "SIDE = 'P1'"),
        ("move = 'low_slash'", "move = 'Low-Slash'"),
        ("['replay_clock']", "'Replay-Clock'"),
        ("[[input]]", "[input]"),
        ("\n", "\r\n\r\n"),
    ];
    for (clean, other) in spellings {
        assert_eq!(run(&CLEAN.replace(clean, other)).lines, run(CLEAN).lines, "{other}");
    }
}

#[track_caller]
fn assert_refused(text: &str, line: usize, parts: &[&str]) {
    let message = Scenario::parse(text, "test.toml".as_ref()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("test.toml:{line}: ")), "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_misspelt_key_is_refused_with_its_line_and_the_right_key() {
    assert_refused(&CLEAN.replace("ticks", "tiks"), 1, &["`tiks`", "did you mean `ticks`"]);
    assert_refused(&CLEAN.replace("frame = 1", "fram = 1"), 6, &["`fram`", "did you mean `frame`"]);
    assert_refused(&CLEAN.replace("cue =", "que ="), 4, &["`que`", "cue"]);
    assert_refused("ticks = 1\n[[tool]]\ntick = 0\ndo = 'resume'\ncount = 2", 5, &["`count`"]);
}

#[test]
fn an_unknown_name_is_refused_with_the_choices() {
    assert_refused(&CLEAN.replace("'play'", "'paly'"), 8, &["`paly`", "did you mean `play`"]);
    assert_refused(
        &CLEAN.replace("move = 'low_slash'", "move = 'lowslash'"),
        9,
        &["did you mean `low_slash`"],
    );
    assert_refused("ticks = 1\nsheets.common = []", 2, &["unknown sheet `common`", "cmn"]);
    assert_refused("ticks = 1\np1.character = 'nitemare'", 2, &["`nightmare`"]);
}

#[test]
fn a_move_id_without_a_movelist_says_what_to_add() {
    assert_refused(&CLEAN.replace("move = 'low_slash'", "move = 0x149"), 9, &["`0x149`", "`movelist`"]);
}

#[test]
fn a_missing_key_is_named() {
    assert_refused("", 1, &["`ticks` is missing"]);
    assert_refused(&CLEAN.replace("side = 'p1'\n", ""), 5, &["`side` is missing"]);
}

#[test]
fn a_number_that_is_not_finite_or_is_huge_is_refused() {
    for number in ["nan", "inf", "-inf", "1e7", "'NaN'"] {
        assert_refused(&CLEAN.replace("1.0", number), 4, &["`target`", "finite"]);
    }
    assert_refused("ticks = 1\n[setting]\nCommonParam.BattleTime = nan", 3, &["finite"]);
}

#[test]
fn a_number_of_the_wrong_kind_is_refused() {
    assert_refused("ticks = 2.5", 1, &["2.5", "whole number"]);
    assert_refused("ticks = -1", 1, &["-1", "from 0"]);
    assert_refused(
        "ticks = 1\ninput = { frame = 0, side = 'p1', do = 'dilation', scale = -1 }",
        2,
        &["-1", "from 0"],
    );
    assert_refused("ticks = 1\np1.bones.WEAPON1.position = [1, 2]", 2, &["2 items; give 3"]);
}

#[test]
fn one_thing_given_twice_in_two_spellings_is_refused() {
    assert_refused("ticks = 1\nTICKS = 2", 1, &["given twice"]);
    assert_refused("ticks = 1\nmoves.A-b.length = 1\nmoves.a_B.length = 2", 3, &["the same name"]);
    assert_refused("ticks = 1\nsheets.CMN = []\nsheets.cmn = []", 3, &["given twice"]);
    assert_refused("ticks = 1\np1.bones.WEAPON1 = {}\np1.bones.weapon1 = {}", 3, &["two poses"]);
}

#[test]
fn a_windows_path_between_double_quotes_says_how_to_write_it() {
    assert_refused("ticks = 1\np1.movelist = \"data\\mods\\a.khd\"", 2, &["single quotes"]);
    assert_refused("ticks = 1\np1.movelist = \"data\\nightmare.khd\"", 2, &["single quotes"]);
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    assert_refused("ticks\u{a0}= 1", 1, &["no-break"]);
    assert_refused("ticks = 1\nmode = \u{201c}replay\u{201d}", 2, &["curly quotes"]);
}

#[test]
fn an_input_cannot_be_both_late_and_retracted() {
    assert_refused(&CLEAN.replace("frame = 1", "frame = 1\nlate = 1\nretracted = 1"), 5, &["both"]);
}

#[test]
fn a_run_past_a_limit_is_refused_before_it_starts() {
    assert_refused("ticks = 16_000_001", 1, &["limit of 16000000"]);
    assert_refused(
        "ticks = 9\ntool = { tick = 0, do = 'fast_forward', frames = 16_000_000 }",
        2,
        &["limit of 16000000"],
    );
    assert_refused("ticks = 9\ntool = { tick = 0, do = 'rollback', frames = 3601 }", 2, &["limit of 3600"]);
    assert_refused(&CLEAN.replace("frame = 1", "frame = 1\nlate = 3601"), 5, &["limit of 3600"]);
    let rewind = "{ tick = 5000, do = 'rewind', frames = 2000 }";
    assert_refused(&format!("ticks = 9000\ntool = [{rewind},\n{rewind}]"), 3, &["limit of 3600"]);
}

#[test]
fn a_file_with_too_many_values_is_refused_before_it_is_parsed() {
    assert_refused(&format!("ticks = 1\nsetting.a = [{}]", "1,".repeat(2_000_000)), 2, &["limit of 2000000"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert_refused(&format!("ticks = 1\nsetting.a = {}", "[".repeat(100_000)), 2, &["limit of 256"]);
    assert_refused(&format!("ticks = 1\nsetting{} = 1", ".a".repeat(70)), 2, &["64"]);
}

#[test]
fn dotted_keys_may_go_deeper_than_the_stack_and_are_still_refused() {
    let deep = ".a".repeat(200_000);
    for table in ["setting", "expect.tick", "moves.a", "p1.answers.1", "p1.bones.1", "sheets.cmn", "routing"]
    {
        assert_refused(&format!("ticks = 1\n{table}{deep} = 1"), 2, &[]);
    }
}

#[test]
fn more_moves_than_the_limit_are_refused() {
    let moves: String = (0..=131_072).map(|number| format!("m{number}.length = 1\n")).collect();
    assert_refused(&format!("ticks = 1\n[moves]\n{moves}"), 131_075, &["limit of 131072"]);
}

#[test]
fn more_expectations_than_the_limit_are_refused() {
    let expectations = "{ tick = 0 },\n".repeat(131_073);
    assert_refused(&format!("ticks = 1\nexpect = [{expectations}]"), 131_074, &["limit of 131072"]);
}

#[test]
fn a_limit_is_checked_before_any_file_is_opened() {
    let missing = "p1.movelist = 'missing.khd'\np1.pose = { gltf = 'missing.glb', bones = {} }";
    assert_refused(&format!("ticks = 16_000_001\n{missing}"), 1, &["limit of 16000000"]);

    let capsules = "{ tag = 1, bone_a = 1, bone_b = 1 },\n".repeat(257);
    assert_refused(&format!("ticks = 1\np2.capsules = [{capsules}]\n{missing}"), 258, &["256"]);

    let bones: String = (1..=10).map(|bone| format!("p2.bones.{bone}.keyframes.frame = 108_000\n")).collect();
    assert_refused(&format!("ticks = 1\n{bones}{missing}"), 11, &["1048576"]);
}

#[test]
fn reading_takes_under_a_kibibyte_for_each_input() {
    let text = format!("ticks = 1\n{}", "[[input]]\nframe = 0\nside = 'p1'\ndo = 'stop'\n".repeat(10_000));
    let memory = allocation_counter::measure(|| assert_eq!(scenario(&text).inputs.len(), 10_000));
    assert!(memory.bytes_max < 10_000 * 1024, "{memory:?}");
}

#[test]
fn a_fault_has_its_line_however_long_the_lines_before_it_are() {
    for width in 0..600 {
        let comment = format!("#{}\n", "é".repeat(width / 2) + &"-".repeat(width % 2));
        assert_refused(&format!("{}ticks = -1", comment.repeat(3)), 4, &["-1"]);
        assert_refused(&format!("{}ticks =", comment.repeat(3)), 4, &["`ticks =`"]);
    }
}

#[test]
fn a_common_slip_in_the_toml_has_its_own_remedy() {
    assert_refused("ticks = 1\nhook = True", 2, &["lower case"]);
    assert_refused("ticks = 1\nseed = # later\nhook = true", 2, &["give the key a value"]);
    assert_refused("ticks = 1\nseed = 0X1F", 2, &["small `0x`"]);
    assert_refused("ticks = 1\rseed = 1", 1, &["line endings"]);
    assert_refused("ticks = 1\ntool = [\n[[input]]", 3, &["still open"]);
    assert_refused("ticks = 1\nmode = replay", 2, &["must be quoted", "correct the TOML"]);
    assert_refused("ticks = 1\n[p1 x]", 2, &["correct the TOML"]);
}

#[test]
fn a_file_that_ends_inside_a_list_is_refused_at_its_last_line_with_text() {
    assert_refused(
        "ticks = 1\ntool = [\n  { tick = 0, do = 'resume' }\n\n\n",
        3,
        &["expected `]`", "'resume'"],
    );
}

#[test]
fn a_number_that_does_not_fit_is_quoted_as_it_was_written() {
    assert_refused("ticks = 0xFF_FFFF_FFFF", 1, &["0xFF_FFFF_FFFF does not fit"]);
}

#[test]
fn past_fifty_the_settings_warnings_are_counted() {
    let warnings = scenario(&format!("ticks = 1\nsetting.PlayerLeft = [{}]", "1,".repeat(53))).warnings;
    assert_eq!((warnings.len(), &*warnings[50]), (51, "test.toml:2: and 3 more in the setting"));
}

#[test]
fn an_expectation_on_the_audit_prints_its_counts() {
    for written in ["audit.doubled = 0\naudit.Lost = 1", "audit = { doubled = 0, lost = 1 }"] {
        let expectations = scenario(&format!("ticks = 1\n[[expect]]\n{written}")).expectations;
        assert_eq!(expectations[0].to_string(), "audit.doubled=0 audit.lost=1");
    }
}

#[test]
fn a_near_miss_in_the_setting_is_pointed_out_with_its_line() {
    let warnings = scenario("ticks = 1\n[setting]\nMine.Own = 1\nBattleRule.EndlessMode = true").warnings;
    assert!(
        matches!(&warnings[..], [only] if only.starts_with("test.toml:4: ") && only.contains("`BattleRule.Endless`")),
        "{warnings:?}"
    );
}

/// How many events each unmet expectation found.
fn unmet(expectations: &str) -> Vec<u64> {
    let scenario = scenario(&format!("expect = [{expectations}]\n{CLEAN}"));
    let mut tally = Tally::new(&scenario);
    Emulator::new(&scenario).unwrap().run(&mut |event: &Event| tally.count(event));
    tally.unmet().map(|unmet| unmet.found).collect()
}

#[test]
fn an_expectation_counts_the_events_that_have_all_its_fields() {
    assert_eq!(
        unmet("{ event = 'palette', count = 2 }, { event = 'palette', frame = 7, value = 1, count = 1 }"),
        [0; 0]
    );
    assert_eq!(
        unmet("{ event = 'palette', count = 1 }, { event = 'palette', side = 'p2', count = 1 }"),
        [2, 0]
    );
}

#[test]
fn an_expectation_without_a_count_wants_one_or_more() {
    assert_eq!(unmet("{ move = 'Low-Slash' }, { event = 'round_end' }"), [0]);
}

#[test]
fn an_expectation_can_read_the_summary_and_the_tools() {
    assert_eq!(
        unmet(
            "{ event = 'summary', frames = 30, audit.doubled = 0 }, { tick = 9, do = 'freeze', gates = ['replay_clock'] }"
        ),
        [0; 0]
    );
    assert_eq!(unmet("{ event = 'summary', audit.doubled = 1 }"), [0]);
}

#[test]
fn an_expectation_that_could_never_match_is_refused() {
    let with = |fields| format!("ticks = 1\n[[expect]]\ncount = 0\n{fields}");
    assert_refused(&with("event = 'queue'"), 4, &["unknown event"]);
    assert_refused(&with("event = 'cue'\ntag = 1"), 5, &["unknown key `tag`"]);
    assert_refused(&with("gate = 'submited'"), 4, &["did you mean `submitted`"]);
    assert_refused(&with("move = 'slash'"), 4, &["unknown move"]);
    assert_refused(&with("audit.dubled = 0"), 4, &["did you mean `doubled`"]);
    assert_refused(&with(""), 2, &["names no field"]);
}
