use lux_core::{Frame, Side};

use super::message::Message;
use crate::call::{Call, Key, Length, StopBy, Target, Value};
use crate::ledger::{Handle, Settings, SettingsError};
use crate::listener::{Counts, Exit, Finding, Listener};
use crate::mixer::Playing;
use crate::player::{Origin, Player, SheetTable, Silence, Started};
use crate::request::Source;

/// The far side of any gate: a mixer that plays its deliveries, and the listener that judges them.
///
/// A [`Driver`](super::Driver) holds one for a ledger. Use one alone for a gate that runs elsewhere.
#[derive(Debug, Clone)]
pub struct Hearing {
    pub(crate) player: Player,
    pub(crate) listener: Listener,
    muted: [bool; 1 << u8::BITS],
}

impl Hearing {
    /// A hearing with these channels, for rollbacks and rewinds as deep as these settings allow.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        // Deliveries name no handle.
        let stop_by = settings.stop_by.map(|way| if way == StopBy::Handle { StopBy::Newest } else { way });
        Self::of_player(Player::new(SheetTable::default(), 0), &Settings { stop_by, ..*settings })
    }

    pub(crate) fn of_player(player: Player, settings: &Settings) -> Result<Self, SettingsError> {
        settings.capacity()?;
        let player = player.with_channels(settings.stop_by);
        Ok(Self { player, listener: Listener::new(settings), muted: [false; _] })
    }

    /// The present tick.
    pub fn tick(&self) -> u64 {
        self.player.mixer.now()
    }

    /// What a stop of `key` is aimed at on its channel.
    pub fn target(&self, key: Key) -> Target {
        self.player.mixer.target(key)
    }

    /// The frame that a live step would run next.
    pub(crate) fn next_frame(&self) -> Frame {
        self.listener.clock().frame_at(self.listener.clock().head)
    }

    /// The run is over. Returns how many idle steps give a gate its time for the last frames.
    pub(crate) fn close(&mut self) -> u32 {
        self.listener.close()
    }

    /// Takes what the gate is told. Give it before what the gate delivers in answer.
    pub fn tell(&mut self, message: Message) {
        self.observe(message, |_| {});
    }

    /// Plays a start that the gate delivered.
    pub fn start(&mut self, key: Key, length: Length) {
        // A copy that is refused is not heard, which is all that counts.
        let _ = self.play(key, Source::new(length), None, |_| {});
    }

    /// Plays a stop that the gate delivered.
    pub fn stop(&mut self, target: Target) {
        self.send_stop(target, |_| {});
    }

    /// Plays a value that the gate delivered.
    pub fn set(&mut self, key: Key, value: Value) {
        self.player.mixer.set(key, value);
        self.listener.hear_set(key, value);
    }

    /// Gives the findings that the listener has become sure of, which may lie many frames back.
    #[inline]
    pub fn take_findings(&mut self, found: impl FnMut(Finding)) {
        self.listener.take_findings(found);
    }

    /// Ends the run, and gives the remaining findings. What the gate still had time for is no fault.
    pub fn finish(mut self, found: impl FnMut(Finding)) -> Counts {
        let counts = self.listener.finish();
        self.take_findings(found);
        counts
    }

    /// As [`Self::tell`], and gives the copies that finish.
    #[inline(always)]
    pub(crate) fn observe(&mut self, message: Message, mut finished: impl FnMut(Playing<Origin>)) {
        let Self { player, listener, muted } = self;
        let mut finish = |listener: &mut Listener, copy| {
            listener.hear_end(&copy, Exit::Finished);
            finished(copy);
        };
        let no_source = Source::new(Length::Unknown);
        match message {
            Message::BeginStep(frame, kind) => listener.begin_step(frame, kind),
            Message::EndStep => listener.end_step(),
            Message::Start(key, source) => listener.request(Call::Start(key), source),
            Message::Stop(target) => listener.request(Call::Stop(target), no_source),
            Message::Set(key, value) => {
                listener.request(Call::Set(Key { sub_id: 0, ..key }, value), no_source)
            }
            Message::Confirm(_) => {}
            Message::Reset(_) => listener.reset(),
            Message::Mute(owner, is_muted) => {
                muted[usize::from(owner)] = is_muted;
                listener.set_muted(owner, is_muted);
            }
            Message::Finished(key) => {
                listener.finished(key);
                player.mixer.end(|copy| copy.key == key, |copy| finish(listener, copy));
            }
            Message::Tick(tick) if tick > player.mixer.now() => {
                listener.advance(tick);
                player.advance(tick, |copy| finish(listener, copy));
            }
            Message::Tick(_) => {}
        }
    }

    pub(crate) fn play(
        &mut self,
        key: Key,
        source: Source,
        asked: Option<(Handle, Frame)>,
        stolen: impl FnOnce(Playing<Origin>),
    ) -> Result<Started, Silence> {
        if self.muted[usize::from(key.owner)] && self.player.mixer.stop_by(key).is_audible() {
            let switches = Side::from_index(key.owner.into()).map(|side| self.player.mute[side]);
            return Err(switches.and_then(|switches| switches.check().err()).unwrap_or(Silence::ForceMuted));
        }
        let (started, displaced) = self.player.start(key, source, asked)?;
        if let Some(copy) = displaced {
            self.listener.hear_end(&copy, Exit::Stolen);
            stolen(copy);
        }
        self.player.mixer.playing().back().into_iter().for_each(|copy| self.listener.hear_start(copy));
        Ok(started)
    }

    pub(crate) fn send_stop(&mut self, target: Target, mut ended: impl FnMut(Playing<Origin>)) {
        self.player.mixer.stop(target, |copy| {
            self.listener.hear_end(&copy, Exit::Stopped);
            ended(copy);
        });
    }

    pub(super) fn stop_handle(&mut self, handle: Handle) -> Option<Playing<Origin>> {
        let copy = self.player.mixer.end_one(|origin| origin.asked.is_some_and(|(asked, _)| asked == handle));
        copy.inspect(|copy| self.listener.hear_end(copy, Exit::Stopped))
    }
}
