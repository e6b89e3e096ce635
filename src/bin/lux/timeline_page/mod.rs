//! A run as one web page, which needs no other file and no network.

mod findings;
mod log;
mod recording;
mod series;
mod tracks;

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
/// page is blank.
pub fn render(title: &str, runs: &[Recording]) -> String {
    let battle = runs.first().map(|run| &run.battle);
    let sounds: Vec<_> = runs.iter().map(|run| &run.sound).collect();
    let data = serde_json::json!({ "title": title, "battle": battle, "runs": sounds });
    // The modules become one, so each keeps only what follows its last import.
    let script: String =
        MODULES.iter().map(|module| module.rsplit_once(".js\";").map_or(*module, |(_, body)| body)).collect();
    // Users' text goes in last, and with no `<` it cannot end its script element.
    TEMPLATE
        .replace("{{style}}", STYLE)
        .replace("{{script}}", &script)
        .replace("{{data}}", &data.to_string().replace('<', "\\u003c"))
}
