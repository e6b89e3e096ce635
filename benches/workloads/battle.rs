//! An idle battle and a busy one, stepped alone or ticked by the emulator.

use std::fmt::Write;
use std::hint::black_box;

use lux_emu::{Battle, Dispatcher, Input, Interference, Scenario};

/// How often each fighter of the busy battle starts its move again.
pub const MOVE_FRAMES: u32 = 60;

/// Both fighters are always in a move, with a running tween and three open slots.
pub fn busy_text(ticks: u32, bones_move: bool) -> String {
    let mut text = format!("ticks = {ticks}\nsetting.CommonParam.BattleTime = -1\n");
    text.push_str(
        r#"
[moves.flurry]
length = 60
events = [
  { frame = 0, do = "trace_on", tag = 1 },
  { frame = 0, do = "trace_on", tag = 2 },
  { frame = 0, do = "trace_on", tag = 3 },
  { frame = 0, do = "palette", target = 1, frames = 40 },
  { frame = 4, do = "sound", cue = 1 },
  { frame = 11, do = "voice_group", group = 2, count = 3 },
  { frame = 19, do = "sound", cue = 2, sheet = "weapon" },
  { frame = 30, do = "palette", target = 0, frames = 40 },
  { frame = 37, do = "voice", cue = 3 },
]
on_exit = [{ do = "stop_sound", cue = 1 }]
"#,
    );
    for side in ["p1", "p2"] {
        for tag in 1..=3 {
            let bone = format!("WEAPON{tag}");
            let capsule =
                format!("tag = {tag}\nbone_a = '{bone}'\nbone_b = '{bone}'\noffset_b = [12, {tag}, 0]");
            writeln!(
                text,
                "[[{side}.capsules]]\n{capsule}\n[{side}.bones.{bone}]\nposition = [0, {tag}, 100]"
            )
            .unwrap();
            if bones_move {
                let turn = format!("{{ frame = {}, rotation = [0.6, 0, 0.8, 0.{tag}] }}", 20 + tag);
                writeln!(text, "loop = true\nkeyframes = [{{ frame = 0 }}, {turn}, {{ frame = 47 }}]")
                    .unwrap();
            }
        }
        for frame in (0..ticks).step_by(MOVE_FRAMES as usize) {
            writeln!(text, "[[input]]\nframe = {frame}\nside = '{side}'\ndo = 'play'\nmove = 'flurry'")
                .unwrap();
        }
    }
    text
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, "bench.toml".as_ref()).unwrap()
}

/// A battle that is stepped without a host.
pub struct Stepper {
    pub battle: Battle,
    scenario: Scenario,
    /// Given on every [`MOVE_FRAMES`]th frame.
    inputs: Vec<Input>,
    dispatcher: Dispatcher,
}

impl Stepper {
    pub fn idle() -> Self {
        Self::new(scenario("ticks = 1\nsetting.CommonParam.BattleTime = -1"))
    }

    pub fn busy() -> Self {
        Self::new(scenario(&busy_text(1, true)))
    }

    fn new(scenario: Scenario) -> Self {
        let inputs = scenario.inputs.iter().map(|timed| timed.input).collect();
        Self {
            battle: Battle::new(&scenario.content, 0),
            scenario,
            inputs,
            dispatcher: Dispatcher::default(),
        }
    }

    pub fn step(&mut self) {
        let inputs = if self.battle.frame().0.is_multiple_of(MOVE_FRAMES) { &self.inputs[..] } else { &[] };
        self.dispatcher.clear();
        self.battle.step(&self.scenario.content, inputs, Interference::default(), &mut self.dispatcher);
        black_box(&mut self.dispatcher);
    }
}
