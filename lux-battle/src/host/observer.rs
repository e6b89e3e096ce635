use lux_audio_sim::driver::Message;
use lux_audio_sim::listener::Finding;
use lux_core::{Frame, StepKind};

use crate::battle::{Battle, Dispatch};
use crate::event::Event;

/// Is told what a tick does, as it happens. Any `FnMut(&Event)` is one, and so is `()`, which hears nothing.
pub trait Observer {
    /// One line of the timeline.
    fn event(&mut self, _event: &Event) {}

    /// A step has run `frame`, and its events have been given.
    fn step(&mut self, _frame: Frame, _kind: StepKind, _battle: &Battle, _effects: &[Dispatch]) {}

    /// The ledger is about to be told this. Any other gate can be given the same, with
    /// [`Host::sound_settings`](super::Host::sound_settings).
    fn message(&mut self, _message: Message) {}

    /// The listener is now sure of a fault, which may lie many frames back.
    fn finding(&mut self, _finding: Finding) {}
}

impl Observer for () {}

impl<F: FnMut(&Event)> Observer for F {
    #[inline]
    fn event(&mut self, event: &Event) {
        self(event);
    }
}
