//! `lux run --html` as a command. What the page does in a browser is tested in `tests/browser`.

mod common;

use std::fs;

use common::{Folder, example, sample};
use serde_json::{Value, json};

/// Runs a scenario with `--html`, expecting this exit code, and returns the page.
fn page_of(scenario: &str, code: i32) -> String {
    let folder = Folder::new();
    folder.write("s.toml", scenario);
    let run = folder.lux(["run", "s.toml", "--quiet", "--html", "page.html"]);
    assert_eq!(run.code, code, "{run:#?}");
    fs::read_to_string(folder.path("page.html")).unwrap()
}

fn data_of(page: &str) -> Value {
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// Ten minutes in which both fighters swing `blades` blades without a break, and with sounds.
fn full_match(blades: u32) -> String {
    let tags = || 1..=blades;
    let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
    let capsules = list(&mut tags().map(|tag| {
        format!(
            "{{ tag = {tag}, bone_a = 24, offset_a = [1, {tag}, 0], bone_b = 24, offset_b = [14, 0, {tag}] }}"
        )
    }));
    let keys = "{ frame = 0, position = [0, 0, 90] }, { frame = 11, position = [90, 40, 170], rotation = [1, 2, 3, 1] }, \
                { frame = 23, position = [-80, 0, 40], rotation = [-2, 1, 0, 1] }, { frame = 37, position = [0, 0, 90] }";
    let fighter =
        format!("{{ capsules = [{capsules}], bones.WEAPON1 = {{ loop = true, keyframes = [{keys}] }} }}");
    let opens = list(&mut tags().map(|tag| format!("{{ frame = 1, do = 'trace_on', tag = {tag} }}")));
    let inputs = list(&mut (0..1800).map(|play| {
        let (frame, side) = (play * 20, 1 + play % 2);
        format!(
            "{{ frame = {frame}, side = 'p{side}', do = 'play', move = 'swing', late = {} }}",
            play % 5 + 1
        )
    }));
    format!(
        "ticks = 36000\nmode = 'training'\np1 = {fighter}\np2 = {fighter}\ninput = [{inputs}]\n\
         [moves.swing]\nlength = 38\nevents = [{opens}, {{ frame = 2, do = 'sound', cue = 12 }}, \
         {{ frame = 3, do = 'voice_group', group = 1, count = 4 }}, {{ frame = 4, do = 'palette', target = 1, frames = 15 }}, \
         {{ frame = 20, do = 'palette', target = 0, frames = 15 }}, {{ frame = 36, do = 'trace_off', tag = 0 }}]"
    )
}

#[test]
fn the_page_changes_nothing_that_the_command_prints() {
    let (folder, showcase) = (Folder::new(), example("showcase.toml"));
    let plain = folder.lux(["run", &showcase, "--json"]).json(0);
    assert_eq!(folder.lux(["run", &showcase, "--json", "--html", "page.html"]).json(0), plain);
    assert!(folder.path("page.html").is_file());
}

#[test]
fn one_scenario_always_gives_the_same_page() {
    let scenario = fs::read_to_string(example("showcase.toml")).unwrap();
    assert!(page_of(&scenario, 0) == page_of(&scenario, 0));
}

#[test]
fn a_name_cannot_end_the_script_or_fill_the_template() {
    let name = "</script><!--<b>x{{script}}{{data}}";
    let page = page_of(
        &format!(
            "ticks = 9\nmoves.'{name}'.length = 5\ninput = [{{ frame = 1, side = 'p1', do = 'play', move = '{name}' }}]"
        ),
        0,
    );
    assert!(!page.contains("<b>x") && !page.contains("<!--"));
    assert_eq!(data_of(&page)["battle"]["fighters"][0]["moveNames"], json!([{ "name": name, "id": null }]));
}

#[test]
fn a_failed_expectation_is_on_the_page_at_the_tick_of_its_frame() {
    let scenario = "ticks = 60\ntool = [{ tick = 5, do = 'freeze' }, { tick = 25, do = 'resume' }]\n\
                    expect = [{ event = 'cue', frame = 10 }]";
    let data = data_of(&page_of(scenario, 1));
    assert_eq!(data["runs"][0]["expectations"]["failed"][0]["tick"], 30);
}

#[test]
fn a_full_match_stays_under_five_megabytes() {
    for (blades, thinned) in [(2, false), (9, true)] {
        let page = page_of(&full_match(blades), 0);
        assert!(page.len() < 5_000_000, "{blades} blades a side take {} bytes", page.len());
        assert_eq!(data_of(&page)["battle"]["bladeStride"] != 1, thinned);
    }
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn three_minutes_online_with_real_moves_stay_under_five_megabytes_under_every_policy() {
    let folder = Folder::new();
    let side = |name: &str| format!("{{ bot = true, movelist = '{}' }}", sample(&format!("khd/{name}.khd")));
    let network = "{ ping = 150, jitter = 20, loss = 2, delay = 2 }";
    let (p1, p2) = (side("nightmare"), side("ivy"));
    folder.write(
        "s.toml",
        format!("ticks = 10800\nmode = 'training'\nnetwork = {network}\np1 = {p1}\np2 = {p2}"),
    );
    let run = folder.lux(["rollback", "s.toml", "--exact", "--html", "page.html"]);
    assert_eq!(run.code, 0, "{run:#?}");
    let page = fs::read_to_string(folder.path("page.html")).unwrap();
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    let moves = data_of(&page)["battle"]["fighters"][0]["moveNames"].clone();
    assert!(moves.as_array().unwrap().iter().any(|named| named["name"] == "3B"), "{moves}");
}

#[test]
fn failed_expectations_past_the_limit_are_counted() {
    let data = data_of(&page_of(&format!("ticks = 1\nexpect = [{}]", "{ event = 'cue' },".repeat(1003)), 1));
    let findings = &data["runs"][0]["expectations"];
    assert_eq!((findings["failed"].as_array().unwrap().len(), &findings["failedLeftOut"]), (1000, &json!(3)));
}

#[test]
fn a_run_past_an_hour_is_refused_and_the_old_page_is_kept() {
    let old = "<title>Lux timeline</title>";
    let folder = Folder::new();
    folder.write("s.toml", "ticks = 216001");
    let page = folder.write("page.html", old);
    let run = folder.lux(["run", "s.toml", "--html", "page.html"]);
    run.assert_refused(&["s.toml", "at most 216000 ticks", "lower `ticks`"]);
    assert_eq!((run.stdout.as_str(), fs::read_to_string(page).unwrap().as_str()), ("", old));
}

#[test]
fn a_run_with_too_many_events_is_refused() {
    let events = "{ frame = 0, do = 'trace_off', tag = 1 },".repeat(1000);
    let inputs: String = (0..1100)
        .map(|frame| format!("{{ frame = {frame}, side = 'p1', do = 'play', move = 'a' }},"))
        .collect();
    let folder = Folder::new();
    folder.write(
        "s.toml",
        format!("ticks = 1100\nmoves.a = {{ length = 9, events = [{events}] }}\ninput = [{inputs}]"),
    );
    folder
        .lux(["run", "s.toml", "--html", "page.html"])
        .assert_refused(&["at most 1000000 events", "on tick 998"]);
    assert!(!folder.path("page.html").exists());
}

#[test]
fn the_page_never_replaces_an_input() {
    let folder = Folder::new();
    let scenario =
        folder.write("s.toml", "ticks = 1\np1.pose = { gltf = 'rig.gltf', bones = { WEAPON1 = 0 } }");
    let rig = folder.write("rig.gltf", r#"{ "asset": { "version": "2.0" }, "nodes": [{}] }"#);
    for input in [scenario, rig] {
        let before = fs::read(&input).unwrap();
        folder
            .lux(["run", "s.toml", "--html", input.to_str().unwrap()])
            .assert_refused(&["will not overwrite"]);
        assert_eq!(fs::read(&input).unwrap(), before);
    }
}

#[test]
fn the_page_and_a_saved_state_cannot_share_a_file() {
    let run = Folder::new().lux(["run", &example("showcase.toml"), "--html", "out", "--save", "./out"]);
    run.assert_refused(&["give each its own"]);
}

#[test]
fn a_page_that_cannot_be_written_is_an_error() {
    Folder::new()
        .lux(["run", &example("showcase.toml"), "--html", "missing/page.html"])
        .assert_refused(&["page.html", "cannot write"]);
}
