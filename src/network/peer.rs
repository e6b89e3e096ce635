use std::collections::VecDeque;

use lux_battle::{EventKind, Host, Input, Inputs, Observer, Source};
use lux_core::{Frame, Side, Tick, TickPlan};

use super::connection::Connection;
use super::settings::Network;

/// Inputs that a peer has room for on each frame that may be on its way.
const INPUTS_PER_FRAME: usize = 8;

#[derive(Debug, Clone, Copy)]
struct Sent {
    frame: Frame,
    source: Source,
    input: Input,
}

/// One machine of an online match. It gives a host each true input when that machine would learn it.
///
/// An input belongs to its `side`, and one without a side is known to both peers. A peer predicts that
/// the other gives no input, so that a pad stays as it was. The host's window must be at least the
/// network's `max_rollback`.
#[derive(Debug, Clone)]
pub struct Peer {
    network: Network,
    seed: u64,
    connection: Connection,
    /// The inputs that need no connection, by frame.
    own: VecDeque<Sent>,
    /// The other peer's, by frame.
    coming: VecDeque<Sent>,
    /// The first frame for which the host lacks the other's input.
    unknown: Frame,
    /// How many frames the caller may still correct by itself.
    open_frames: u32,
    is_settling: bool,
}

impl Peer {
    /// The machine of `network.peer`, before its first tick. `seed` counts if the network has none.
    pub fn new(network: &Network, seed: u64) -> Self {
        let frames = (network.max_rollback.get() + network.delay.get() + 2) as usize;
        let [own, coming] = [(); 2].map(|()| VecDeque::with_capacity(frames * INPUTS_PER_FRAME));
        let connection = Connection::new(network, seed);
        let (network, unknown) = (*network, Frame(0));
        Self { network, seed, connection, own, coming, unknown, open_frames: 0, is_settling: false }
    }

    /// Whose machine it is.
    pub fn side(&self) -> Side {
        self.network.peer
    }

    /// Both ends of its connection.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// How many of the frames that it has run rest on a prediction.
    pub fn predicted_frames(&self) -> u32 {
        self.connection.next_frame(self.side()).since(self.unknown)
    }

    /// Takes a true input, any time before its frame runs. `frame` is the one on which it acts.
    pub fn send(&mut self, frame: Frame, source: impl Into<Source>, input: Input) {
        let is_remote = input.side() == Some(self.side().opponent());
        let queue = if is_remote { &mut self.coming } else { &mut self.own };
        let place = queue.partition_point(|sent| sent.frame <= frame);
        queue.insert(place, Sent { frame, source: source.into(), input });
    }

    /// Makes the next tick the last of a match: all that is on its way arrives, so that the battle is
    /// left with no prediction in it.
    pub fn settle(&mut self) {
        self.is_settling = true;
    }

    /// Runs one tick of the host, or has it wait.
    pub fn tick(&mut self, host: &mut Host, observer: &mut impl Observer) -> TickPlan {
        self.tick_with(host, |_, _| {}, observer)
    }

    /// [`Self::tick`], which calls `feed` before each new frame, to [`send`](Self::send) just in time.
    #[inline]
    pub fn tick_with(
        &mut self,
        host: &mut Host,
        mut feed: impl FnMut(&mut Inputs, &mut Self),
        observer: &mut impl Observer,
    ) -> TickPlan {
        let (side, frontier) = (self.side(), host.inputs().next_frame());
        self.pass_time();
        self.learn(frontier);
        for sent in self.coming.iter().take_while(|sent| sent.frame < self.unknown) {
            let (of, late) = (sent.frame, frontier.since(sent.frame));
            host.report(EventKind::Arrival { side: side.opponent(), of, late }, observer);
        }
        self.give(host.inputs(), frontier);

        let must_wait = self.connection.must_wait(side);
        let plan = if must_wait {
            host.report(EventKind::Wait { side: side.opponent(), of: self.unknown }, observer);
            TickPlan::WAITING
        } else {
            let before_frame = |inputs: &mut Inputs| {
                feed(inputs, self);
                // A tick of many frames takes as long as their inputs do.
                while !self.connection.advance(side) {
                    self.pass_time();
                }
                let end = inputs.next_frame() + 1;
                self.learn(end);
                self.give(inputs, end);
            };
            host.tick_with(before_frame, observer)
        };
        if std::mem::take(&mut self.is_settling) {
            host.catch_up(observer);
        }
        if must_wait {
            host.wait(observer);
        }
        plan
    }

    /// Leaves this many frames unconfirmed, for a caller that has late inputs of its own.
    pub(crate) fn keep_open(&mut self, frames: u32) {
        self.open_frames = frames;
    }

    /// Goes to where a saved state was, with no inputs. If its run did not have this connection's
    /// pace, the connection starts afresh, and all that the state may have predicted is given again.
    pub(crate) fn resume(&mut self, tick: Tick, frontier: Frame, settled_by: Tick) {
        let side = self.side();
        self.own.clear();
        self.coming.clear();
        self.connection = Connection::new(&self.network, self.seed);
        self.unknown = Frame(0);
        for next_tick in (1..=tick.0).map(Tick) {
            self.connection.tick();
            self.is_settling = next_tick == settled_by;
            self.learn(self.connection.next_frame(side));
        }
        self.is_settling = false;
        if self.connection.next_frame(side) != frontier {
            self.connection.restart_at(frontier);
            self.unknown = frontier - self.network.max_rollback.get();
        }
    }

    /// Gives and confirms what is known of the frames before `end`.
    pub(crate) fn give(&mut self, inputs: &mut Inputs, end: Frame) {
        let known = self.unknown.min(end);
        for (queue, end) in [(&mut self.own, end), (&mut self.coming, known)] {
            while let Some(Sent { frame, source, input }) = queue.pop_front_if(|sent| sent.frame < end) {
                // It is refused only if it was sent after its frame, or the host's window is too small.
                let _ = inputs.add(frame, source, input);
            }
        }
        if let Some(last) = known.min(end - self.open_frames).0.checked_sub(1) {
            inputs.confirm(Frame(last));
        }
    }

    fn pass_time(&mut self) {
        self.connection.exchange();
        self.connection.advance(self.side().opponent());
    }

    fn learn(&mut self, end: Frame) {
        let unknown = if self.is_settling { end } else { self.connection.unknown(self.side()).min(end) };
        self.unknown = self.unknown.max(unknown);
    }
}
