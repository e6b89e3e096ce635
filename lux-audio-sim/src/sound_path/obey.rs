//! Carries out the ledger's answers on the player, as a hook would on the game.

use arrayvec::ArrayVec;
use lux_core::{Frame, StepKind};

use super::{CueGate, CueLine, CueName, Knowledge, Reason, SoundEvent, SoundPath, VoiceEnd};
use crate::audit::EndReason;
use crate::ledger::{Action, Ending, Handle, Key, Refusal, Request, Sound, StopBy, Verdict};
use crate::{CueRequest, MAX_VOICES, Voice, VoiceHandle};

type Asked = Request<CueRequest>;

impl SoundPath {
    #[inline]
    pub(super) fn obey_verdict(&mut self, verdict: Verdict, asked: Asked, sink: &mut impl FnMut(SoundEvent)) {
        let line = match verdict {
            Verdict::Forward => self.play(asked, None, sink),
            Verdict::Replace(older) => self.play(asked, Some(older), sink),
            Verdict::Suppress(Refusal::Hidden) => line(asked, CueGate::Suppressed, Some(Reason::Hidden)),
            Verdict::Suppress(Refusal::Deferred) => line(asked, CueGate::Deferred, Some(Reason::Deferred)),
            Verdict::Suppress(Refusal::Repeat(sound)) => repeat(asked, sound),
            Verdict::Suppress(Refusal::Undecided) => return,
        };
        sink(SoundEvent::Cue(line));
    }

    pub(super) fn obey_action(&mut self, action: Action<CueRequest>, sink: &mut impl FnMut(SoundEvent)) {
        let line = match action {
            Action::Start { request, older } => self.play(request, older, sink),
            Action::Kept { request, sound } => repeat(request, Some(sound)),
            Action::Dropped(request) => line(request, CueGate::Suppressed, Some(Reason::TooLate)),
            Action::End(ending) => return self.end(ending, sink),
            Action::Stop(key) => return self.send_stop(key, EndReason::Stopped, sink),
            // The path asks for no such stop, and the audit counts a voice that plays on.
            Action::StopAll(_) | Action::OutOfReach(_) => return,
        };
        sink(SoundEvent::Cue(line));
    }

    fn play(&mut self, asked: Asked, older: Option<Ending>, sink: &mut impl FnMut(SoundEvent)) -> CueLine {
        if let Some(older) = older {
            self.end(older, sink);
        }
        let started = match self.player.play(asked.payload) {
            Ok(started) => started,
            Err(silence) => {
                self.ledger.finished(asked.handle);
                let gate = if silence.is_muted() { CueGate::Muted } else { CueGate::Failed };
                return line(asked, gate, Some(Reason::Player(silence)));
            }
        };
        if let Some(stolen) = started.stolen
            && let Some(logical) =
                report_end(&mut self.names, stolen.handle, EndReason::Stolen, Some(self.step), sink)
            && self.knowledge == Knowledge::Full
        {
            self.ledger.finished(logical);
        }
        // The list is full only if voices were stopped on the player itself.
        if self.names.is_full() {
            self.names.retain(|(handle, _)| self.player.voices().iter().any(|voice| voice.handle == *handle));
            self.names.truncate(MAX_VOICES - 1);
        }
        self.names.push((started.handle, asked.handle));
        self.ledger.bind(asked.handle, started.handle.0);

        let (gate, reason) = if started.is_ducked() {
            (CueGate::Ducked, Some(Reason::Ducked))
        } else {
            (CueGate::Submitted, None)
        };
        let late = Some(self.live_frame.since(asked.frame));
        CueLine { handle: Some(started.handle), late, loops: started.loops, ..line(asked, gate, reason) }
    }

    fn end(&mut self, ending: Ending, sink: &mut impl FnMut(SoundEvent)) {
        let reason = if ending.cancelled { EndReason::Cancelled } else { EndReason::Stopped };
        match self.knowledge {
            Knowledge::Full | Knowledge::Hook(StopBy::Handle) => {
                self.stop_voice(ending.sound.handle, reason, sink)
            }
            Knowledge::Hook(_) => self.send_stop(ending.sound.key, reason, sink),
        }
    }

    pub(super) fn stop_voice(
        &mut self,
        logical: Handle,
        reason: EndReason,
        sink: &mut impl FnMut(SoundEvent),
    ) {
        if let Some(&(handle, _)) = self.names.iter().find(|&&(_, name)| name == logical) {
            self.player.stop(handle);
            report_end(&mut self.names, handle, reason, Some(self.step), sink);
        }
    }

    /// The game's own stop.
    pub(super) fn send_stop(&mut self, key: Key, reason: EndReason, sink: &mut impl FnMut(SoundEvent)) {
        let Some(CueName { side, sheet, cue }) = CueName::of(key) else { return };
        if self.knowledge == Knowledge::Hook(StopBy::Owner) {
            let is_owners = |voice: &&Voice| (voice.request.side, voice.request.sheet) == (side, sheet);
            while let Some(handle) = self.player.voices().iter().find(is_owners).map(|voice| voice.handle) {
                self.player.stop(handle);
                report_end(&mut self.names, handle, reason, Some(self.step), sink);
            }
        } else if let Some(voice) = self.player.stop_newest(side, sheet, cue) {
            report_end(&mut self.names, voice.handle, reason, Some(self.step), sink);
        }
    }
}

/// Reports a voice that the player has ended, and returns the ledger's handle for it.
#[inline]
pub(super) fn report_end(
    names: &mut ArrayVec<(VoiceHandle, Handle), MAX_VOICES>,
    handle: VoiceHandle,
    reason: EndReason,
    step: Option<(Frame, StepKind)>,
    sink: &mut impl FnMut(SoundEvent),
) -> Option<Handle> {
    let (_, logical) = names.swap_remove(names.iter().position(|&(name, _)| name == handle)?);
    sink(SoundEvent::VoiceEnd(VoiceEnd { handle, reason, step, logical }));
    Some(logical)
}

#[inline]
fn line(asked: Asked, gate: CueGate, reason: Option<Reason>) -> CueLine {
    let Request { payload: request, frame, step, handle: logical, .. } = asked;
    CueLine { request, frame, step, gate, handle: None, late: None, reason, logical, loops: false }
}

fn repeat(asked: Asked, sound: Option<Sound>) -> CueLine {
    let handle = sound.and_then(|sound| sound.native).map(VoiceHandle);
    let logical = sound.map_or(asked.handle, |sound| sound.handle);
    CueLine { handle, logical, ..line(asked, CueGate::Deduped, Some(Reason::Repeat)) }
}
