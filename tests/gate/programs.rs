//! Gate programs, good and bad. This test's own executable is each of them.

use std::io::{BufWriter, Write, stdin, stdout};
use std::time::Duration;

use serde_json::{Value, json};

pub fn be(kind: &str) {
    eprintln!("last words of {kind}");
    let mut out = BufWriter::new(stdout().lock());
    let lines = || stdin().lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut answer = |lines: &mut dyn Iterator<Item = Value>, ticks: fn(u64) -> u64, copies: usize| {
        let mut is_live = true;
        for mut line in lines {
            is_live = line.get("kind").map_or(is_live, |kind| kind == "live");
            if ["start", "stop"].iter().any(|call| line["call"] == *call) && (is_live || kind != "mute") {
                (line["do"], line["call"]) = (line["call"].clone(), json!("deliver"));
                line["tick"] = ticks(line["tick"].as_u64().unwrap()).into();
                (0..copies).for_each(|_| _ = write!(out, "{line}\r\n\r\n"));
            }
        }
    };
    match kind {
        "open" | "mute" => answer(&mut lines(), |tick| tick, 1),
        "twice" => answer(&mut lines(), |tick| tick, 2),
        "slow" => {
            std::thread::sleep(Duration::from_millis(300));
            answer(&mut lines().collect::<Vec<_>>().into_iter(), |tick| tick, 1);
        }
        "early" => answer(&mut lines(), |tick| tick.saturating_sub(1), 1),
        "beyond" => answer(&mut lines(), |tick| tick + 1_000_000, 1),
        "flood" => answer(&mut lines(), |tick| tick, 1_000_000),
        "chatty" => println!("hello"),
        "crash" => std::process::exit(3),
        "hang" => std::thread::sleep(Duration::from_secs(600)),
        _ => {}
    }
}
