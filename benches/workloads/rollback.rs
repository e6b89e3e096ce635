//! A depth-7 determinism check of a busy battle with an empty step, against ggrs's SyncTest.

use std::hint::black_box;
use std::marker::PhantomData;

use ggrs::{GgrsRequest, SessionBuilder, SyncTestSession};
use lux_core::Frame;
use lux_emu::Battle;
use lux_emu::determinism::{Checker, Simulation};

use super::battle::Stepper;

pub const DEPTH: usize = 7;

/// The types of a ggrs session on this state.
pub struct Types<S>(PhantomData<S>);

impl<S: 'static> ggrs::Config for Types<S> {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = S;
    type Address = ();
}

/// A state under ggrs's SyncTest, with one player, which is its cheapest form.
pub struct SyncTest<S: 'static> {
    session: SyncTestSession<Types<S>>,
    pub state: S,
}

impl<S: Clone> SyncTest<S> {
    pub fn new(state: S, depth: usize) -> Self {
        let builder = SessionBuilder::new().with_num_players(1).unwrap().with_check_distance(depth);
        Self { session: builder.start_synctest_session().unwrap(), state }
    }

    /// Runs one more frame, and says whether the checksums have agreed so far.
    pub fn advance(&mut self, mut step: impl FnMut(&mut S), checksum: impl Fn(&S) -> u64) -> bool {
        self.session.add_local_input(0, 0).unwrap();
        let Ok(requests) = self.session.advance_frame() else { return false };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state.clone()), Some(checksum(&self.state).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => self.state.clone_from(&cell.data().unwrap()),
                GgrsRequest::AdvanceFrame { .. } => step(&mut self.state),
            }
        }
        true
    }
}

/// Snapshots a battle by copying it, and steps it with `F`.
struct Copied<F>(F);

impl<F: FnMut(&mut Battle)> Simulation for Copied<F> {
    type State = Battle;
    type Snapshot = Battle;
    type Event = ();

    fn step(&mut self, battle: &mut Battle, _: Frame, _: &mut Vec<()>) {
        (self.0)(battle);
    }

    fn save(&self, battle: &Battle) -> Battle {
        *battle
    }

    fn load(&self, battle: &mut Battle, snapshot: &Battle) {
        battle.clone_from(snapshot);
    }
}

fn busy_battle() -> Battle {
    let mut stepper = Stepper::busy();
    (0..25).for_each(|_| stepper.step());
    stepper.battle
}

pub fn empty_step<S>(state: &mut S) {
    black_box(state);
}

/// Each call checks one more frame, and says whether it found nothing.
pub fn lux(step: impl FnMut(&mut Battle)) -> impl FnMut() -> bool {
    let mut checker = Checker::new(Copied(step), busy_battle(), DEPTH as u32);
    move || checker.advance().is_ok()
}

/// The same through ggrs, which needs a checksum of each state.
pub fn peer(mut step: impl FnMut(&mut Battle)) -> impl FnMut() -> bool {
    let mut test = SyncTest::new(busy_battle(), DEPTH);
    move || test.advance(&mut step, |battle| battle.hash().0)
}

/// What ggrs would take if a battle could be hashed as raw bytes, which its padding rules out.
pub fn peer_on_raw_bytes() -> impl FnMut() -> bool {
    let mut test = SyncTest::new([7; size_of::<Battle>()], DEPTH);
    move || test.advance(empty_step, |bytes| xxhash_rust::xxh3::xxh3_64(bytes))
}
