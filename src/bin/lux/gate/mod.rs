//! A gate that is a program of its own: it reads a journal, and prints what it delivers.

mod process;
mod words;

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lux_audio_sim::driver::{Key, Message};
use lux_audio_sim::journal::{Delivery, Trial};
use lux_audio_sim::ledger::Settings;
use lux_emu::Scenario;
use lux_emu::stress::{self, Requests};
use rustc_hash::FxHashMap;

use self::process::{Hung, Process};

/// A gate may print this many lines for each start, stop and value that it is asked for, and for each tick.
const LINES_PER_REQUEST: usize = 8;

/// A trial whose gate has given all its answers.
pub type Answered = Trial<std::vec::IntoIter<Message>>;

/// The command of `--gate`.
#[derive(Debug, Clone)]
pub struct Program {
    command: String,
    words: Vec<String>,
    timeout: Duration,
}

/// A program that broke the rules of the trial, so that there is no verdict on it.
#[derive(Debug, thiserror::Error)]
#[error("the gate {cause:#}")]
pub struct Broken {
    cause: anyhow::Error,
    /// The end of its standard error.
    pub last_words: String,
}

impl Program {
    pub fn new(command: &str, timeout: Duration) -> Result<Self> {
        let words = words::split(command).context("--gate")?;
        Ok(Self { command: command.into(), words, timeout })
    }

    /// Has the program answer a scenario's run.
    pub fn answer_run(&self, scenario: &Scenario, keeps_heard: bool) -> Result<Answered> {
        let requests = Requests::new(scenario)?;
        self.answer(requests.settings(), requests.collect(), keeps_heard)
    }

    /// Has the program answer these requests.
    pub fn answer(&self, settings: Settings, run: Vec<Message>, keeps_heard: bool) -> Result<Answered> {
        let mut trial = Trial::new(&settings, run)?;
        // The program may read all of it before it answers, so it is written ahead of the trial.
        let mut ahead = trial.clone();
        let journal: Vec<_> = std::iter::from_fn(|| ahead.next_request()).collect();
        let mut rules = Rules::of(&journal);
        if keeps_heard {
            trial.keep_heard();
        }

        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let mut process = Process::start(&mut command, self.timeout, move |to| {
            stress::write_journal(to, &settings, journal)
        })
        .map_err(|error| self.cannot_start(&error))?;
        match self.listen(&mut process, &mut rules, &mut trial) {
            Ok(()) => Ok(trial),
            Err(cause) => Err(Broken { cause, last_words: process.last_words() }.into()),
        }
    }

    fn listen(&self, process: &mut Process, rules: &mut Rules, trial: &mut Answered) -> Result<()> {
        let hung = |Hung| {
            anyhow!(
                "hangs: for {} s it has read nothing, answered nothing new and not ended; have it end when its \
                 input does, or raise --timeout",
                self.timeout.as_secs_f64()
            )
        };
        let mut number = 0;
        while let Some(bytes) = process.next_line().map_err(hung)? {
            number += 1;
            let most = rules.most_lines;
            ensure!(number <= most, "floods its output: it printed more than {most} lines for one run");
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            if line.is_empty() {
                continue;
            }
            let place = || format!("printed `{line:.100}` as line {number}");
            let (tick, delivery) = Delivery::parse(line).with_context(place)?;
            rules.check(trial.tick(), tick.into(), delivery).with_context(place)?;
            if u64::from(tick) > trial.tick() {
                process.note_progress();
            }
            trial.pass_until(tick.into());
            trial.deliver(delivery);
        }
        let status = process.wait().map_err(hung)??;
        ensure!(status.success(), "crashed or gave up, with {status}");
        Ok(())
    }

    fn cannot_start(&self, error: &std::io::Error) -> anyhow::Error {
        let program = &self.words[0];
        let remedy = match Path::new(program).is_file() {
            true => {
                "give it with its folder, as in ./gate, or after its interpreter, as in \"python3 gate.py\""
            }
            false => "check its path. No shell reads the command, and quotes keep the spaces in a word",
        };
        anyhow!("cannot start the gate `{program}`: {error}; {remedy}")
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)
    }
}

/// What a program that has seen a whole journal must still keep to.
struct Rules {
    /// The tick on which each cue and value is first asked for.
    first_asked: FxHashMap<Key, u64>,
    last_tick: u64,
    most_lines: usize,
}

impl Rules {
    fn of(journal: &[Message]) -> Self {
        let mut rules = Self { first_asked: FxHashMap::default(), last_tick: 0, most_lines: 0 };
        for &message in journal {
            match message {
                Message::Tick(tick) => rules.last_tick = tick,
                Message::Start(key, _) | Message::Set(key, _) => {
                    rules.first_asked.entry(key).or_insert(rules.last_tick);
                }
                Message::Stop(_) => {}
                _ => continue,
            }
            rules.most_lines += LINES_PER_REQUEST;
        }
        rules
    }

    fn check(&self, reached: u64, tick: u64, delivery: Delivery) -> Result<()> {
        const REMEDY: &str = "give each delivery the `tick` of the line that was read last";
        ensure!(tick < self.last_tick, "the journal has no tick {tick}; {REMEDY}");
        ensure!(
            tick >= reached,
            "it answers before its tick, since it has answered tick {reached}; {REMEDY}"
        );
        if let Delivery::Start(key) | Delivery::Set(key, _) = delivery
            && let Some(asked) = self.first_asked.get(&key).filter(|&&asked| asked > tick)
        {
            bail!("it answers before its tick, since that is first asked for on tick {asked}; {REMEDY}");
        }
        Ok(())
    }
}
