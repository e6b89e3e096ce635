//! The listener is itself on trial: it must fail each kind of faulty gate, and no correct one.

use lux_audio_sim::driver::{Driver, Key, Length, Message, Source, Target, Value};
use lux_audio_sim::ledger::{
    Action, Desk, Gate, Misuse, Policy, Reconcile, Refusal, Request, Settings, StopVerdict, Verdict,
};
use lux_audio_sim::listener::{Counts, Fault, Finding};
use lux_core::{Frame, StepKind, Tick};

use crate::random_run::{Recipe, Run, random_run};

fn judge(mut driver: Driver<impl Gate<Source>>, messages: &[Message]) -> (Counts, Vec<Finding>) {
    let mut findings = Vec::new();
    for &message in messages {
        driver.tell(message, &mut |report| {
            if let lux_audio_sim::driver::Report::Finding(finding) = report {
                findings.push(finding);
            }
        });
    }
    assert_eq!(driver.overflows(), 0);
    (driver.finish(|finding| findings.push(finding)), findings)
}

fn assert_never_fails(policy: Policy, recipe: Recipe) {
    let runs = std::env::var("LUX_RUNS").map_or(10_000, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        let Run { settings, messages } = random_run(seed, policy, recipe);
        let (counts, findings) = judge(Driver::new(settings).unwrap(), &messages);
        assert!(counts.is_clean(), "seed {seed}: {:?}", findings.iter().find(|finding| finding.fails));
    }
}

#[test]
fn reconcile_fails_in_no_random_run() {
    assert_never_fails(Policy::Reconcile, Recipe { rewinds: true, resets: true });
}

#[test]
fn confirmed_fails_in_no_random_run_without_rewinds_or_resets() {
    assert_never_fails(Policy::Confirmed, Recipe { rewinds: false, resets: false });
}

#[test]
fn the_other_policies_fail_in_most_random_runs() {
    for policy in [Policy::Stock, Policy::MuteHidden, Policy::Dedupe] {
        let runs = (0..100).map(|seed| random_run(seed, policy, Recipe { rewinds: false, resets: false }));
        let failed =
            runs.filter(|run| !judge(Driver::new(run.settings).unwrap(), &run.messages).0.is_clean()).count();
        assert!(failed > 50, "{policy} failed {failed} runs");
    }
}

#[test]
fn a_run_of_live_steps_has_no_wrong_frame_under_stock() {
    for seed in 0..300 {
        let Run { settings, mut messages } =
            random_run(seed, Policy::Stock, Recipe { rewinds: false, resets: false });
        let mut is_live = true;
        messages.retain(|message| {
            is_live =
                if let Message::BeginStep(_, kind) = message { *kind == StepKind::Live } else { is_live };
            is_live && !matches!(message, Message::Mute(..))
        });
        let (counts, _) = judge(Driver::new(settings).unwrap(), &messages);
        assert_eq!(
            (counts.is_clean(), counts.ghost, counts.max_late, counts.wrong_frames),
            (true, 0, 0, 0),
            "seed {seed}"
        );
    }
}

const KEPT: Key = Key { channel: 0, owner: 0, id: 1, sub_id: 0 };
const MISSED: Key = Key { id: 2, ..KEPT };
const GUESSED: Key = Key { id: 3, ..KEPT };
const STOPPED_LATE: Key = Key { id: 4, ..KEPT };
const STOPPED_WRONGLY: Key = Key { id: 5, ..KEPT };
const GLOW: Key = Key { id: 6, ..KEPT };

/// 60 frames, of which frame 10 is run again before 14, and differs in every way.
fn eventful() -> Vec<Message> {
    let shot = |key| Message::Start(key, Source::new(Length::Ticks(30)));
    let hum = |key| Message::Start(key, Source::new(Length::Endless));
    let stop = |Key { channel, owner, id, .. }| Message::Stop(Target::Cue { channel, owner, id });
    let calls = |frame, kind| match (frame, kind) {
        (0, _) => vec![hum(STOPPED_LATE), hum(STOPPED_WRONGLY), Message::Set(GLOW, Value(0.5))],
        (10, StepKind::Live) => {
            vec![shot(KEPT), shot(GUESSED), stop(STOPPED_WRONGLY), Message::Set(GLOW, Value(1.0))]
        }
        (10, _) => vec![shot(KEPT), shot(MISSED), stop(STOPPED_LATE)],
        _ => vec![],
    };
    let step = |frame, kind| {
        [vec![Message::BeginStep(Frame(frame), kind)], calls(frame, kind), vec![Message::EndStep]].concat()
    };
    let tick = |live: u32| {
        let reruns =
            (10..14).filter(move |_| live == 14).flat_map(|frame| step(frame, StepKind::Resimulated));
        reruns.chain(step(live, StepKind::Live)).chain([Message::Tick(u64::from(live) + 1)])
    };
    (0..60).flat_map(tick).collect()
}

/// `reconcile` with one fault planted, of which its answers give no sign.
struct Faulty {
    inner: Reconcile<Source>,
    fault: Option<Fault>,
    extra: Option<Action<Source>>,
}

impl Gate<Source> for Faulty {
    fn begin_step(&mut self, desk: &mut Desk) -> Result<(), Misuse> {
        self.inner.begin_step(desk)
    }

    fn end_step(&mut self, desk: &mut Desk) {
        self.inner.end_step(desk);
    }

    fn start(&mut self, desk: &mut Desk, request: Request<Source>) -> Verdict {
        let verdict = self.inner.start(desk, request);
        if matches!(verdict, Verdict::Suppress(Refusal::Repeat(_))) {
            self.extra = match self.fault {
                Some(Fault::Doubled) => Some(Action::Start {
                    request: Request { handle: desk.new_handle(), ..request },
                    older: None,
                }),
                Some(Fault::Cut) => Some(Action::Stop(request.key)),
                _ => None,
            };
        }
        verdict
    }

    fn stop(&mut self, desk: &mut Desk, target: Target) -> StopVerdict {
        self.inner.stop(desk, target)
    }

    fn set(&mut self, desk: &mut Desk, key: Key, value: Value) -> StopVerdict {
        self.inner.set(desk, key, value)
    }

    fn poll(&mut self, desk: &mut Desk) -> Option<Action<Source>> {
        let Some(action) = self.inner.poll(desk) else { return self.extra.take() };
        Some(match (self.fault, action) {
            (Some(Fault::Lost), Action::Start { request, .. }) if request.key == MISSED => {
                Action::Dropped(request)
            }
            (Some(Fault::Silenced), Action::Start { request, .. }) if request.key == STOPPED_WRONGLY => {
                Action::Dropped(request)
            }
            (Some(Fault::Ghost), Action::End(ending)) if ending.sound.key == GUESSED => {
                Action::OutOfReach(ending)
            }
            (Some(Fault::Orphaned), Action::End(ending)) if ending.sound.key == STOPPED_LATE => {
                Action::OutOfReach(ending)
            }
            (Some(Fault::Stale), Action::Set(key, _)) => Action::Set(key, Value(1.0)),
            _ => action,
        })
    }
}

fn with_fault(fault: Option<Fault>) -> (Counts, Vec<Finding>) {
    let settings = Settings { window: 7, ..Settings::default() };
    let gate = Faulty { inner: Reconcile::new(&settings).unwrap(), fault, extra: None };
    judge(Driver::with_gate(settings, gate).unwrap(), &eventful())
}

#[test]
fn a_gate_with_one_fault_fails_for_that_fault_alone() {
    for planted in Fault::AUDIBLE {
        let (counts, _) = with_fault(Some(planted));
        assert_eq!(
            Fault::AUDIBLE.map(|fault| counts.failing(fault)),
            Fault::AUDIBLE.map(|fault| u64::from(fault == planted)),
            "{planted}"
        );
    }
}

#[test]
fn a_finding_names_the_cue_and_when_it_began() {
    let cues = [
        (KEPT, 14),
        (MISSED, 10),
        (GUESSED, 10),
        (STOPPED_LATE, 0),
        (STOPPED_WRONGLY, 0),
        (KEPT, 10),
        (GLOW, 0),
    ];
    for (planted, (key, tick)) in Fault::AUDIBLE.into_iter().zip(cues) {
        let finding = with_fault(Some(planted)).1.into_iter().find(|finding| finding.fails).unwrap();
        assert_eq!((finding.fault, finding.key, finding.tick), (planted, key, Tick(tick)));
    }
}

#[test]
fn wrong_frames_add_up_each_copy_too_many_or_too_few() {
    // Four cues differ on ticks 10 to 13, and the late one-shot ends four ticks late as well.
    let (counts, _) = with_fault(None);
    assert_eq!(
        (counts.is_clean(), counts.cancelled, counts.max_late, counts.wrong_frames),
        (true, 1, 4, 4 * 4 + 4)
    );
}
