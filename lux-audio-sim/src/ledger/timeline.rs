//! The calls of the frames that the ledger holds, as each frame was last run.

use std::ops::{Deref, DerefMut};

use lux_core::Frame;

use super::bounded::Bounded;
use super::key::Scope;
use super::{Handle, Key, Playback, Request, Sound};

/// What has become of a start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// It waits for the drain.
    Owed,
    /// It was answered with this handle and has since taken over an old voice, which the drain reports.
    Moved(Handle),
    /// It has a voice, which may have ended.
    Heard,
    /// It was let through while its owner was muted.
    Muted,
    /// It was never let through.
    Unheard,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Start<P> {
    pub request: Request<P>,
    pub playback: Playback,
    pub fate: Fate,
    pub native: Option<u32>,
    /// The player ended this loop by itself, so it is not the ledger's to start again.
    pub is_over: bool,
}

impl<P> Start<P> {
    #[inline]
    pub fn sound(&self) -> Sound {
        Sound { key: self.request.key, handle: self.request.handle, native: self.native }
    }

    #[inline]
    pub fn has_voice(&self) -> bool {
        matches!(self.fate, Fate::Moved(_) | Fate::Heard)
    }

    /// Whether this is a copy of `key` that takes the stops meant for the copies before it.
    #[inline]
    fn shadows(&self, key: Key) -> bool {
        self.request.key == key && (self.has_voice() || self.fate == Fate::Owed)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Call<P> {
    Start(Start<P>),
    Stop(Frame, Scope),
}

impl<P> Call<P> {
    #[inline]
    pub fn frame(&self) -> Frame {
        match self {
            Self::Start(start) => start.request.frame,
            Self::Stop(frame, _) => *frame,
        }
    }

    #[inline]
    pub fn start(&self) -> Option<&Start<P>> {
        if let Self::Start(start) = self { Some(start) } else { None }
    }

    #[inline]
    pub fn start_mut(&mut self) -> Option<&mut Start<P>> {
        if let Self::Start(start) = self { Some(start) } else { None }
    }
}

/// A queue in order of frame. It slides back to the front of its memory, where a ring would walk
/// through all of it.
#[derive(Debug, Clone)]
pub(super) struct Timeline<P> {
    calls: Bounded<Call<P>>,
    first: usize,
    capacity: usize,
}

impl<P: Copy> Timeline<P> {
    pub fn new(capacity: usize) -> Self {
        Self { calls: Bounded::new(2 * capacity), first: 0, capacity }
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.len() < self.capacity
    }

    /// Adds a call that there is room for.
    #[inline]
    pub fn push(&mut self, call: Call<P>) {
        // Sliding when half is spent costs each call one move.
        if self.first >= self.len() {
            self.calls.remove_first(std::mem::take(&mut self.first));
        }
        self.calls.push(call);
    }

    /// Takes the oldest call, if it is before `frame`.
    #[inline]
    pub fn pop_before(&mut self, frame: Frame) -> Option<Call<P>> {
        let call = *self.first().filter(|call| call.frame() < frame)?;
        self.first += 1;
        Some(call)
    }

    /// Takes the newest call, if it is on `frame` or later.
    pub fn pop_from(&mut self, frame: Frame) -> Option<Call<P>> {
        if self.is_empty() { None } else { self.calls.pop_if(|call| call.frame() >= frame) }
    }

    pub fn clear(&mut self) {
        self.calls.clear();
        self.first = 0;
    }

    /// The start on `frame` whose voice has this handle.
    #[inline]
    pub fn find(&mut self, frame: Frame, handle: Handle) -> Option<&mut Start<P>> {
        let is_latest = self.last()?.frame() == frame;
        let end = if is_latest { self.len() } else { self.partition_point(|call| call.frame() <= frame) };
        let on_frame = self[..end].iter_mut().rev().take_while(|call| call.frame() == frame);
        on_frame.filter_map(Call::start_mut).find(|start| start.request.handle == handle)
    }

    /// The handle of the last copy of a cue that is, or will be, heard.
    pub fn newest(&self, key: Key) -> Option<Handle> {
        let newest = self.iter().rev().filter_map(Call::start).find(|start| start.shadows(key));
        newest.map(|start| start.request.handle)
    }

    /// Whether one of the calls from `index` on stops a start that comes just before them.
    pub fn stops_from(&self, index: usize, start: &Start<P>) -> bool {
        let key = start.request.key;
        let mut is_newest = true;
        self[index..].iter().any(|call| match call {
            Call::Start(later) => {
                is_newest &= !later.shadows(key);
                false
            }
            Call::Stop(_, scope) => scope.covers(key) && (is_newest || !scope.spares_older(start.playback)),
        })
    }

    /// Whether one of the calls from `index` on is a start in `scope` that has been heard.
    pub fn is_heard_from(&self, index: usize, scope: Scope) -> bool {
        let mut starts = self[index..].iter().filter_map(Call::start);
        starts.any(|start| start.has_voice() && scope.covers(start.request.key))
    }

    /// The last call that stops `key` or starts a cue in `scope`.
    pub fn last_word(&mut self, key: Key, scope: Scope) -> Option<&mut Call<P>> {
        self.iter_mut().rev().find(|call| match call {
            Call::Start(start) => scope.covers(start.request.key),
            Call::Stop(_, stopped) => stopped.covers(key),
        })
    }
}

impl<P> Deref for Timeline<P> {
    type Target = [Call<P>];

    #[inline]
    fn deref(&self) -> &[Call<P>] {
        &self.calls[self.first..]
    }
}

impl<P> DerefMut for Timeline<P> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Call<P>] {
        &mut self.calls[self.first..]
    }
}
