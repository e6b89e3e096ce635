//! Both machines of a live online match, against the same battle under ggrs's peer-to-peer sessions.
//!
//! Each player's pad changes every 16 frames, and the other machine learns of that 6 frames late.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use lux_core::{BattleRng, Frame, PerSide, Side, StateHash, StepKind};
use lux_emu::network::{Network, Peer};
use lux_emu::{Battle, Content, Dispatch, Dispatcher, Event, Host, Input, Interference, Observer, Options};
use lux_moves::Pad;

use super::live::bot_match;
use super::rollback::Types;

pub const PERIOD: u32 = 16;
pub const LATENESS: u32 = 6;

/// The last state of each machine, and the steps that both ran.
pub type Outcome = ([StateHash; 2], u32);

pub struct Netplay {
    content: Arc<Content>,
    /// One for each period.
    pads: Vec<PerSide<Pad>>,
}

struct Steps(u32);

impl Observer for Steps {
    fn event(&mut self, _: &Event) {}

    fn step(&mut self, _: Frame, _: StepKind, _: &Battle, _: &[Dispatch]) {
        self.0 += 1;
    }
}

impl Netplay {
    pub fn new(periods: usize) -> Self {
        let mut rng = BattleRng::new(1);
        let mut pads = vec![PerSide::from_fn(|_| Pad::NEUTRAL)];
        for period in 1..periods {
            let buttons = [[Pad::NEUTRAL, Pad::G], [Pad::A, Pad::B]][period % 2];
            pads.push(PerSide::from_fn(|_| buttons[rng.draw() as usize % 2].towards((rng.draw() % 7) as u8)));
        }
        Self { content: bot_match(0).content, pads }
    }

    fn frames(&self) -> impl Iterator<Item = (u32, PerSide<Pad>)> {
        (0..self.pads.len() as u32 * PERIOD).map(|frame| (frame, self.pads[(frame / PERIOD) as usize]))
    }

    /// The hosts also play the match's sound, which ggrs's side leaves out.
    pub fn lux(&self) -> Outcome {
        let mut machines = Side::ALL.map(|side| {
            let mut network = Network::with_ping("200ms".parse().unwrap());
            network.peer = side;
            (Peer::new(&network, 0), Host::new(Arc::clone(&self.content), Options::default()).unwrap())
        });
        let mut steps = Steps(0);
        for (frame, pads) in self.frames() {
            for (peer, host) in &mut machines {
                for side in Side::ALL.into_iter().filter(|_| frame > 0 && frame % PERIOD == 0) {
                    peer.send(Frame(frame), side, Input::Pad { side, keys: pads[side] });
                }
                peer.tick(host, &mut steps);
            }
        }
        (machines.map(|(_, host)| host.battle().hash()), steps.0)
    }

    pub fn peer(&self) -> Outcome {
        let wires: [Wire; 2] = Default::default();
        let mut machines = [0, 1].map(|me| {
            let socket = Socket { to: Arc::clone(&wires[1 - me]), from: Arc::clone(&wires[me]) };
            let builder = SessionBuilder::<Types<Battle>>::new().add_player(PlayerType::Local, me).unwrap();
            let builder = builder.add_player(PlayerType::Remote(()), 1 - me).unwrap();
            (builder.start_p2p_session(socket).unwrap(), Battle::new(&self.content, 0))
        });
        let pass_time = || wires.iter().for_each(|wire| wire.lock().unwrap().0 += 1);
        while machines.iter().any(|(session, _)| session.current_state() != SessionState::Running) {
            machines.iter_mut().for_each(|(session, _)| session.poll_remote_clients());
            pass_time();
        }
        let (mut dispatcher, mut steps) = (Dispatcher::default(), 0);
        for (_, pads) in self.frames() {
            for (me, (session, battle)) in machines.iter_mut().enumerate() {
                session.add_local_input(me, pads[Side::ALL[me]].bits()).unwrap();
                steps += self.serve(session, battle, &mut dispatcher);
            }
            pass_time();
        }
        (machines.map(|(_, battle)| battle.hash()), steps)
    }

    /// The battle's steps with nothing around them, which no driver can do without.
    pub fn floor(&self) -> Outcome {
        let (mut dispatcher, mut steps) = (Dispatcher::default(), 0);
        let hashes = Side::ALL.map(|me| {
            let (mut battle, mut held) = (Battle::new(&self.content, 0), self.pads[0]);
            for (frame, pads) in self.frames() {
                if frame > 0 && frame % PERIOD == 0 {
                    let mut predicted = battle;
                    held[me] = pads[me];
                    (0..LATENESS).for_each(|_| self.step(&mut predicted, held, &mut dispatcher));
                    steps += LATENESS;
                }
                self.step(&mut battle, pads, &mut dispatcher);
                (held, steps) = (pads, steps + 1);
            }
            battle.hash()
        });
        (hashes, steps)
    }

    fn step(&self, battle: &mut Battle, pads: PerSide<Pad>, dispatcher: &mut Dispatcher) {
        let inputs = Side::ALL.map(|side| Input::Pad { side, keys: pads[side] });
        dispatcher.clear();
        battle.step(&self.content, &inputs, Interference::default(), dispatcher);
    }

    fn serve(
        &self,
        session: &mut P2PSession<Types<Battle>>,
        battle: &mut Battle,
        out: &mut Dispatcher,
    ) -> u32 {
        let mut steps = 0;
        for request in session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(*battle), Some(battle.hash().0.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => battle.clone_from(&cell.data().unwrap()),
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.step(
                        battle,
                        PerSide { p1: Pad::from_bits(inputs[0].0), p2: Pad::from_bits(inputs[1].0) },
                        out,
                    );
                    steps += 1;
                }
            }
        }
        steps
    }
}

/// The present frame, and the messages on their way, each with the frame on which it arrives.
type Wire = Arc<Mutex<(u32, VecDeque<(u32, Message)>)>>;

struct Socket {
    to: Wire,
    from: Wire,
}

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        let (now, messages) = &mut *self.to.lock().unwrap();
        messages.push_back((*now + LATENESS, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let (now, messages) = &mut *self.from.lock().unwrap();
        std::iter::from_fn(|| messages.pop_front_if(|(due, _)| due <= now)).map(|(_, it)| ((), it)).collect()
    }
}
