//! Where an emulator's inputs come from: the scenario's list, and its bots.

use lux_battle::{Battle, Dispatcher, Input, Inputs, Source};
use lux_core::{Frame, Side};

use super::bots::Bots;
use super::script::{FIRST_OWN, Script};
use crate::network::Peer;
use crate::scenario::Scenario;

#[derive(Debug)]
pub(super) struct Players {
    pub(super) script: Script,
    bots: Option<Box<Playing>>,
}

#[derive(Debug)]
struct Playing {
    at_start: Bots,
    now: Bots,
    /// Whether nothing disturbs the host's battle, so that they need no straight run of their own.
    read_the_host: bool,
    effects: Dispatcher,
}

impl Players {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let bots = scenario.has_bots().then(|| {
            let read_the_host = scenario.network.is_none()
                && scenario.tools.is_empty()
                && scenario.own_lateness() == 0
                && !scenario.options.shared_rand;
            let now = Bots::new(scenario);
            Box::new(Playing { at_start: now.clone(), now, read_the_host, effects: Dispatcher::default() })
        });
        Self { script: Script::new(&scenario.inputs), bots }
    }

    /// The inputs of bots that read the host's own battle, which is about to run a frame.
    #[inline]
    pub(super) fn react(&mut self, battle: &Battle) -> Option<[Option<Input>; 2]> {
        self.bots.as_mut().filter(|bots| bots.read_the_host).map(|bots| bots.now.react(battle))
    }

    /// Gives all else that is due before the host's next new frame, by way of the peer if there is one.
    #[inline]
    pub(super) fn give_due(&mut self, inputs: &mut Inputs, mut peer: Option<&mut Peer>) {
        self.script.give_due(inputs, peer.as_deref_mut());
        if self.bots.as_ref().is_some_and(|bots| !bots.read_the_host) {
            self.give_straight_play(inputs, peer);
        }
    }

    /// Gives what the bots play on the host's next new frame in their own straight run.
    pub(super) fn give_straight_play(&mut self, inputs: &mut Inputs, peer: Option<&mut Peer>) {
        let played = self.play_until(inputs.next_frame() + 1);
        give(played, inputs, peer);
    }

    pub(super) fn play_until(&mut self, end: Frame) -> [Option<Input>; 2] {
        self.bots.as_mut().map_or([None; 2], |bots| bots.now.play_until(end, &mut bots.effects))
    }

    /// Goes back to before this frame.
    pub(super) fn seek(&mut self, frame: Frame) {
        self.script.seek(frame);
        self.bots.iter_mut().for_each(|bots| bots.now.clone_from(&bots.at_start));
    }

    /// Lets the bots see an input of the caller's.
    pub(super) fn show(&mut self, frame: Frame, input: Input) {
        self.bots.iter_mut().filter(|bots| !bots.read_the_host).for_each(|bots| bots.now.add(frame, input));
    }
}

/// Gives each bot's input for the host's next new frame.
pub(super) fn give(played: [Option<Input>; 2], inputs: &mut Inputs, mut peer: Option<&mut Peer>) {
    for (side, input) in Side::ALL.into_iter().zip(played).filter_map(|(side, input)| Some((side, input?))) {
        let source = Source(FIRST_OWN.0 + side as u32);
        match &mut peer {
            Some(peer) => peer.send(inputs.next_frame(), source, input),
            // Only a caller that has confirmed the frame or filled the host can have it refused.
            None => _ = inputs.add(inputs.next_frame(), source, input),
        }
    }
}
