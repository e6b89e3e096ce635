//! Online matches on real move files, against what sc6-rollback saw in the game.

mod common;

use common::{Folder, sample};
use serde_json::Value;

const FIGHTERS: [&str; 6] = ["nightmare", "ivy", "mitsurugi", "taki", "voldo", "2b"];

fn fighter(side: &str, name: &str, is_bot: bool) -> String {
    let file = sample(&format!("khd/{name}.khd"));
    format!("{side} = {{ character = '{name}', movelist = '{file}', bot = {is_bot} }}\n")
}

/// A minute of two bots, with a hook's knowledge.
fn bots(p1: &str, p2: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        format!("ticks = 3600\nhook = true\n{}{}", fighter("p1", p1, true), fighter("p2", p2, true)),
    );
    folder
}

/// How often each call of the first 6 frames of 21 Reversal Edges, tapped and held, is heard.
fn reversal_edges(policy: &str, ping: u32) -> [usize; 5] {
    const SPACING: u64 = 240;
    let press = |edge: u64| {
        let (down, held) = (SPACING * edge + 20, [4, 70][edge as usize % 2]);
        let pad = |frame, keys| format!("{{ frame = {frame}, side = 'p2', do = 'pad', keys = '{keys}' }},");
        pad(down, "B+G") + &pad(down + held, "5")
    };
    let inputs = "{ frame = 0, side = 'p2', do = 'contact', result = 'whiff' },".to_owned()
        + &(0..21).map(press).collect::<String>();
    let fighters = fighter("p1", "ivy", false) + &fighter("p2", "nightmare", false);
    let folder = Folder::new();
    let keys = format!("mode = 'training'\nhook = true\npolicy = '{policy}'\nnetwork.ping = {ping}");
    folder.write("s.toml", format!("ticks = {}\n{keys}\n{fighters}input = [{inputs}]", 21 * SPACING));

    let lines = folder.lux(["run", "s.toml", "--json"]).json(0);
    let is_heard = |line: &&Value| {
        let is_early = line["frame"].as_u64().is_some_and(|frame| (20..26).contains(&(frame % SPACING)));
        is_early && line["side"] == "p2" && line["gate"] == "submitted" && line["on"] != false
    };
    let count =
        |key: &str, value: Value| lines.iter().filter(is_heard).filter(|line| line[key] == value).count();
    let [sparks, sounds] =
        [("id", [0x80F, 0x810]), ("cue", [0x49, 0x77])].map(|(key, ids)| ids.map(|id| count(key, id.into())));
    [sparks[0], sparks[1], sounds[0], sounds[1], count("family", "voice".into())]
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn six_frames_late_muting_loses_the_sparks_sounds_and_voice_of_21_of_21_reversal_edges_and_reconcile_none() {
    assert_eq!(reversal_edges("mute-hidden", 0), [21; 5]);
    assert_eq!(reversal_edges("mute-hidden", 200), [0; 5]);
    assert_eq!(reversal_edges("reconcile", 200), [21; 5]);
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn at_100_to_150_ms_bots_cause_40_to_80_rollbacks_in_1000_frames_and_muting_misses_more_than_it_plays_wrongly()
 {
    for (pair, ping) in FIGHTERS.chunks(2).zip(["100", "125", "150"]) {
        let folder = bots(pair[0], pair[1]);
        let options = ["s.toml", "--ping", ping, "--json"];
        let lines = folder.lux([&["run"], &options[..]].concat()).json(0);
        let rollbacks = lines.iter().filter(|line| line["event"] == "rollback").count();
        assert!((40..=80).contains(&(rollbacks * 1000 / 3600)), "{rollbacks} for {pair:?}");
        assert!(lines.iter().filter(|line| line["event"] == "contact").count() > 20, "{pair:?}");

        let muting = &folder.lux([&["rollback", "--seeds", "3"], &options[..]].concat()).json(0)[1];
        let count = |name: &str| muting[name].as_u64().unwrap();
        assert!(count("lost") > count("ghost") + count("cancelled") + count("doubled"), "{muting}");
    }
}

/// `LUX_MATCHES` says how many. They are shared among 40 pairs of fighters, each with a connection of its own.
#[test]
#[ignore = "needs LUX_SAMPLES"]
fn from_50_to_330_ms_both_peers_end_on_the_straight_runs_hash_and_reconcile_has_no_fault() {
    let matches: usize = std::env::var("LUX_MATCHES").map_or(8, |count| count.parse().unwrap());
    let pairs = matches.min(40);
    let mut failures = Vec::new();
    for pair in 0..pairs {
        let seeds = (matches - pair).div_ceil(pairs);
        let [ping, jitter, loss, delay] =
            [50 + 40 * (pair % 8), 10 + 10 * (pair % 3), 1 + pair % 5, pair / 3 % 4];
        let options = format!(
            "rollback s.toml --policy reconcile --seeds {seeds} --first-seed {} --ping {ping} --jitter {jitter} \
             --loss {loss} --delay {delay} --repro",
            pair * matches
        );
        let repro = format!("{}/pair-{pair}.toml", env!("CARGO_TARGET_TMPDIR"));
        let folder = bots(FIGHTERS[pair % 6], FIGHTERS[(pair + 1 + pair / 6) % 6]);
        let run = folder.lux(options.split(' ').chain([repro.as_str()]));
        let agree = format!("In {seeds} of {seeds} matches both peers");
        if run.code != 0 || !run.stdout.contains(&agree) || !run.stderr.is_empty() {
            failures.push(format!("pair {pair}:\n{}{}", run.stdout, run.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
