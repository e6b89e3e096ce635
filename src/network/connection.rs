use lux_core::{BattleRng, Frame, PerSide, Side, TICKS_PER_SECOND};

use super::settings::Network;

/// Keeps the connection's draws apart from the battle's, when one seed serves both.
const STREAMS: PerSide<u64> = PerSide { p1: 0x6E65_7431 << 32, p2: 0x6E65_7432 << 32 };

/// When each peer learns the other's inputs, and when it must wait for them.
///
/// On every tick each peer sends one packet, with all its inputs that the other has not acknowledged.
/// So a packet is described by the frame up to which it reaches, and nothing here depends on the battle.
#[derive(Debug, Clone)]
pub struct Connection {
    network: Network,
    tick: usize,
    ends: PerSide<End>,
}

/// One peer, and the packets on their way to it.
#[derive(Debug, Clone)]
struct End {
    next_frame: Frame,
    /// The first frame whose input from the other peer has not come.
    unknown: Frame,
    /// How far the packets of each coming tick reach, as a ring.
    due: Box<[Frame]>,
    rng: BattleRng,
}

impl Connection {
    /// A connection before its first tick. `seed` counts if the network has none of its own.
    pub fn new(network: &Network, seed: u64) -> Self {
        let longest_trip = ticks(network.ping.get() / 2.0 + network.jitter.get());
        let end = |side| End {
            next_frame: Frame(0),
            // The first inputs were sent while the match was loading.
            unknown: Frame(network.delay.get()),
            due: vec![Frame(0); longest_trip + 1].into(),
            rng: BattleRng::new(network.seed.unwrap_or(seed) ^ STREAMS[side]),
        };
        Self { network: *network, tick: 0, ends: PerSide::from_fn(end) }
    }

    /// Begins a tick: each peer sends a packet, and takes those that are due.
    #[inline]
    pub fn exchange(&mut self) {
        let Network { ping, jitter, loss, .. } = self.network;
        for side in Side::ALL {
            let reach = self.unsent(side.opponent()) + 1;
            let End { unknown, due, rng, .. } = &mut self.ends[side];
            let mut share = || f64::from(rng.draw()) / f64::from(u32::MAX);
            let wobble = if jitter.get() > 0.0 { jitter.get() * (2.0 * share() - 1.0) } else { 0.0 };
            if loss.get() == 0.0 || 100.0 * share() >= loss.get() {
                // A later packet reaches at least as far as any that is due with it.
                due[(self.tick + ticks(ping.get() / 2.0 + wobble)) % due.len()] = reach;
            }
            *unknown = due[self.tick % due.len()].max(*unknown);
        }
        self.tick += 1;
    }

    /// Lets a peer run its next frame, and says so, unless that could need too deep a rollback.
    #[inline]
    pub fn advance(&mut self, side: Side) -> bool {
        let may_run = !self.must_wait(side);
        self.ends[side].next_frame += u32::from(may_run);
        may_run
    }

    /// Whether a peer has predicted as many frames as it can roll back.
    #[inline]
    pub fn must_wait(&self, side: Side) -> bool {
        self.next_frame(side) >= self.unknown(side) + self.network.max_rollback.get()
    }

    /// The first frame that a peer has not run.
    #[inline]
    pub fn next_frame(&self, side: Side) -> Frame {
        self.ends[side].next_frame
    }

    /// The first frame for which a peer lacks the other's input.
    #[inline]
    pub fn unknown(&self, side: Side) -> Frame {
        self.ends[side].unknown
    }

    /// The frame on which an input acts if this side gives it now.
    #[inline]
    pub fn unsent(&self, side: Side) -> Frame {
        self.next_frame(side) + self.network.delay.get()
    }

    /// One whole tick of two peers that nothing else holds up.
    pub fn tick(&mut self) {
        self.exchange();
        Side::ALL.into_iter().for_each(|side| _ = self.advance(side));
    }

    /// Puts both peers before this frame, with nothing left to learn about the past.
    pub(super) fn restart_at(&mut self, frame: Frame) {
        for side in Side::ALL {
            let end = &mut self.ends[side];
            (end.next_frame, end.unknown) = (frame, frame + self.network.delay.get());
            end.due.fill(Frame(0));
        }
    }
}

/// The ticks until a packet that travels this long is read. One that would come before it left takes none.
fn ticks(milliseconds: f64) -> usize {
    (milliseconds * f64::from(TICKS_PER_SECOND) / 1000.0).ceil() as usize
}
