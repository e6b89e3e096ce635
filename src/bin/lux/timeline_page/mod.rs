//! A run as one web page, which needs no other file and no network.

mod expectations;
mod fighter;
mod heard;
mod log;
mod move_names;
mod playback;
mod recording;
mod series;
mod traces;
mod tracks;
mod truth;

use lux_audio_sim::driver::EndReason;
use lux_audio_sim::listener::Fault;
use lux_moves::ContactResult;
use serde_json::json;

pub use self::recording::{PageError, Recording};

const TEMPLATE: &str = include_str!("page/index.html");
const STYLE: &str = include_str!("page/style.css");

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/run.js"),
    include_str!("page/model.js"),
    include_str!("page/words.js"),
    include_str!("page/verdict.js"),
    include_str!("page/view.js"),
    include_str!("page/lanes.js"),
    include_str!("page/battle_lanes.js"),
    include_str!("page/sound_lanes.js"),
    include_str!("page/layout.js"),
    include_str!("page/marks.js"),
    include_str!("page/chart.js"),
    include_str!("page/legend.js"),
    include_str!("page/blades.js"),
    include_str!("page/panels.js"),
    include_str!("page/report.js"),
    include_str!("page/choice.js"),
    include_str!("page/pointer.js"),
    include_str!("page/main.js"),
];

/// The page for one run, or for several runs of one battle that differ in their sound policy. The
/// battle's lanes come from the first, and the sound of each is stacked below them. With no run the
/// file is empty.
pub fn render(title: &str, runs: Vec<Recording>) -> String {
    let mut runs = runs.into_iter();
    let Some((battle, truth, first)) = runs.next().map(Recording::complete) else { return String::new() };
    let sounds: Vec<_> = first.into_iter().chain(runs.flat_map(|run| run.sounds)).collect();
    let names = json!({
        "faults": Fault::ALL.map(|fault| [fault.name(), fault.meaning()]),
        "endings": EndReason::ALL,
        "contacts": ContactResult::ALL,
    });
    let data = json!({ "title": title, "names": names, "battle": battle, "truth": truth, "runs": sounds });
    // The modules become one, so each keeps only what follows its last import.
    let script: String =
        MODULES.iter().map(|module| module.rsplit_once(".js\";").map_or(*module, |(_, body)| body)).collect();
    // Users' text goes in last, and with no `<` it cannot end its script element.
    TEMPLATE
        .replace("{{style}}", STYLE)
        .replace("{{script}}", &script)
        .replace("{{data}}", &data.to_string().replace('<', "\\u003c"))
}
