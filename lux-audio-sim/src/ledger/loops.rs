//! The cues known to loop, which outlive the timeline and may have to start again.

use lux_core::Frame;

use super::bounded::Bounded;
use super::key::Scope;
use super::timeline::Start;
use super::{Handle, Key, MAX_LOOPS};

#[derive(Debug, Clone)]
struct Loop<P> {
    key: Key,
    /// The latest frame that has started it.
    latest: Frame,
    /// Its last request before the timeline, if that is a start.
    running: Option<Start<P>>,
    /// Whether it may be silent when it should play.
    in_doubt: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Loops<P>(Bounded<Loop<P>>);

impl<P: Copy> Loops<P> {
    pub fn new() -> Self {
        Self(Bounded::new(MAX_LOOPS))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Returns whether there was room.
    pub fn note(&mut self, key: Key, frame: Frame, floor: Frame) -> bool {
        if let Some(known) = self.0.iter_mut().find(|known| known.key == key) {
            known.latest = known.latest.max(frame);
            return true;
        }
        if self.0.is_full() {
            self.0.retain(|known| known.running.is_some() || known.latest >= floor);
        }
        self.0.push(Loop { key, latest: frame, running: None, in_doubt: false })
    }

    pub fn doubt(&mut self, scope: Scope) {
        self.0.iter_mut().for_each(|known| known.in_doubt |= scope.covers(known.key));
    }

    pub fn any_in_doubt(&self) -> bool {
        self.0.iter().any(|known| known.in_doubt)
    }

    /// The next loop in doubt, with its last start before the timeline.
    pub fn take_doubt(&mut self) -> Option<(Key, Option<&mut Start<P>>)> {
        let known = self.0.iter_mut().find(|known| known.in_doubt)?;
        known.in_doubt = false;
        Some((known.key, known.running.as_mut()))
    }

    /// Notes that a stop in `scope`, or a start that takes over from all in it, has left the timeline.
    #[inline]
    pub fn leave(&mut self, scope: Scope, start: Option<&Start<P>>) {
        for known in self.0.iter_mut().filter(|known| scope.covers(known.key)) {
            known.running = start.filter(|start| start.request.key == known.key).copied();
        }
    }

    pub fn forget(&mut self, scope: Scope) {
        self.0.retain(|known| !scope.covers(known.key));
    }

    pub fn find(&mut self, handle: Handle) -> Option<&mut Start<P>> {
        self.0
            .iter_mut()
            .filter_map(|known| known.running.as_mut())
            .find(|start| start.request.handle == handle)
    }
}
