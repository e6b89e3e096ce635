//! A 60-frame move with 8 cues, with a snapshot on every frame, against a cloned `BinaryHeap`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use lux_audio_sim::{CueScheduler, Timeline, TimelineEntry};
use lux_core::{BattleRng, DilatedTime, Dilation};

/// How many different moves a run goes through, so that the branch predictor cannot learn one.
pub const MOVES: usize = 256;
const LENGTH: u32 = 60;
const CUES: u16 = 8;
/// The snapshots that a rollback of depth 7 needs.
const RING: usize = 8;

/// A pending cue: its frame, its place as authored and its id.
type Pending = Reverse<(u32, u16, u16)>;

/// One move in each side's form, and the dilation of each of its steps.
struct Move {
    timeline: Timeline<u16>,
    heap: BinaryHeap<Pending>,
    dilations: Vec<Dilation>,
}

#[derive(Default)]
struct HeapScheduler {
    pending: BinaryHeap<Pending>,
    clock: f32,
}

/// The moves, and each side's ring of snapshots.
pub struct Workload {
    moves: Vec<Move>,
    cursors: [CueScheduler; RING],
    heaps: [HeapScheduler; RING],
}

impl Default for Workload {
    fn default() -> Self {
        let mut rng = BattleRng::new(60);
        let moves = (0..MOVES).map(|_| random_move(&mut rng)).collect();
        Self { moves, cursors: Default::default(), heaps: Default::default() }
    }
}

/// Cues on random frames, at normal speed but for one hitstop and one spell of slow motion.
fn random_move(rng: &mut BattleRng) -> Move {
    let cues: Vec<_> = (0..CUES).map(|place| (rng.draw() % LENGTH, place, rng.draw() as u16)).collect();
    let entries = cues.iter().map(|&(frame, _, cue)| TimelineEntry::at(frame, cue)).collect();
    let mut dilations = vec![Dilation::NORMAL; 2 * LENGTH as usize];
    for slowed in [Dilation::STOPPED, Dilation::new(0.5).expect("0.5 is in range")] {
        dilations[(rng.draw() % LENGTH) as usize..][..rng.draw() as usize % 8].fill(slowed);
    }
    Move {
        timeline: Timeline::new(DilatedTime(LENGTH as f32), entries, vec![]).expect("the times are in range"),
        heap: cues.into_iter().map(Reverse).collect(),
        dilations,
    }
}

/// Folds a cue and its step into an answer that depends on their order.
fn fold(answer: u64, step: usize, cue: u16) -> u64 {
    answer.rotate_left(7) ^ ((step as u64) << 16 | u64::from(cue))
}

impl Workload {
    /// Plays every move with Lux's cursor, and returns a digest of which cue fired on which step.
    pub fn lux(&mut self) -> u64 {
        let mut answer = 0;
        for Move { timeline, dilations, .. } in &self.moves {
            let mut scheduler = CueScheduler::default();
            for (step, &dilation) in dilations.iter().enumerate() {
                for entry in scheduler.step(timeline, dilation) {
                    answer = fold(answer, step, entry.payload);
                }
                *black_box(&mut self.cursors[step % RING]) = scheduler;
                if scheduler.is_finished(timeline) {
                    break;
                }
            }
        }
        answer
    }

    /// The same with a heap at its best: built beforehand, and cloned into buffers that it reuses.
    pub fn peer(&mut self) -> u64 {
        let (mut answer, mut live) = (0, HeapScheduler::default());
        for Move { heap, dilations, .. } in &self.moves {
            live.pending.clone_from(heap);
            live.clock = 0.0;
            for (step, dilation) in dilations.iter().enumerate() {
                if step > 0 {
                    live.clock += dilation.get();
                }
                while let Some(&Reverse((frame, _, cue))) = live.pending.peek()
                    && frame as f32 <= live.clock
                {
                    live.pending.pop();
                    answer = fold(answer, step, cue);
                }
                let snapshot = black_box(&mut self.heaps[step % RING]);
                snapshot.pending.clone_from(&live.pending);
                snapshot.clock = live.clock;
                if live.clock >= LENGTH as f32 {
                    break;
                }
            }
        }
        answer
    }
}
