//! The emulator's sound: a [`Driver`] on the player's sheets, which reports lines for the timeline.
//!
//! ```
//! use lux_audio_sim::ledger::Policy;
//! use lux_audio_sim::sound_path::{CueGate, PathSettings, SoundEvent, SoundPath};
//! use lux_audio_sim::{CueRequest, Family, Player, SheetTable};
//! use lux_core::{CueId, Frame, SheetType, Side, StepKind};
//!
//! let settings = PathSettings { policy: Policy::Reconcile, window: 7, ..PathSettings::default() };
//! let mut path = SoundPath::new(Player::new(SheetTable::default(), 0), settings)?;
//! let swing = CueRequest { side: Some(Side::P1), family: Family::Move, sheet: SheetType::Cmn, cue: CueId(12) };
//!
//! let mut gates = Vec::new();
//! let mut sink = |event| if let SoundEvent::Cue(cue) = event { gates.push(cue.gate) };
//! for (kind, live_frame) in [(StepKind::Live, Frame(0)), (StepKind::Resimulated, Frame(1))] {
//!     path.begin_step(Frame(0), kind, live_frame, &mut sink);
//!     path.start(swing, &mut sink);
//!     path.end_step(&mut sink);
//!     path.end_tick(&mut sink);
//! }
//! assert_eq!(gates, [CueGate::Submitted, CueGate::Deduped]);
//! # Ok::<(), lux_audio_sim::ledger::SettingsError>(())
//! ```

mod event;
mod saved;
mod settings;

use lux_core::{Frame, PerSide, Side, StepKind};

use self::event::Moment;
pub use self::event::{CueGate, CueLine, EffectLine, Reason, SoundEvent, VoiceEnd};
pub use self::saved::{BadSound, SavedSound};
pub use self::settings::{EFFECT_CHANNEL, Knowledge, MIN_CALLS_HELD, PathSettings};
use crate::call::{Key, Length};
use crate::driver::{Driver, Message};
use crate::ledger::{AnyPolicy, Settings, SettingsError};
use crate::listener::{Counts, Finding};
use crate::player::{DEFAULT_CUE_FRAMES, Player};
use crate::request::{CueRequest, Source};

/// All of the sound's presentation state. Each call reports its lines to a `sink`.
#[derive(Debug, Clone)]
pub struct SoundPath {
    driver: Driver,
    moment: Moment,
    /// Who the driver has been told is muted.
    muted: PerSide<bool>,
    is_mute_stale: bool,
}

impl SoundPath {
    /// A path to a player, whose voices in flight it drops. Its first step may be on any frame.
    pub fn new(player: Player, settings: PathSettings) -> Result<Self, SettingsError> {
        let settings = settings.ledger();
        Ok(Self {
            driver: Driver::of_player(player, settings, AnyPolicy::new(&settings)?)?,
            moment: Moment { step: (Frame(0), StepKind::Live), live_frame: Frame(0) },
            muted: PerSide::default(),
            is_mute_stale: true,
        })
    }

    /// Its ledger's settings, with which another gate can take the same messages.
    pub fn settings(&self) -> &Settings {
        self.driver.ledger.settings()
    }

    /// The player, with its voices in flight.
    #[inline]
    pub fn player(&self) -> &Player {
        &self.driver.hearing.player
    }

    /// The player, to mute a fighter, change a sheet or draw from `rand`. Start and stop voices
    /// through the path, which reports only its own.
    #[inline]
    pub fn player_mut(&mut self) -> &mut Player {
        self.is_mute_stale = true;
        &mut self.driver.hearing.player
    }

    /// How often the ledger has run out of room.
    #[inline]
    pub fn overflows(&self) -> u64 {
        self.driver.overflows()
    }

    /// Opens a step. `live_frame` is the frame that this tick will show, from which `late` counts.
    #[inline]
    pub fn begin_step(
        &mut self,
        frame: Frame,
        kind: StepKind,
        live_frame: Frame,
        sink: &mut impl FnMut(SoundEvent),
    ) {
        self.moment = Moment { step: (frame, kind), live_frame };
        self.tell_mute(sink);
        self.tell(Message::BeginStep(frame, kind), sink);
    }

    /// Asks for a cue. If the ledger cannot tell yet whether it is new, its line comes when the
    /// rollback has caught up.
    pub fn start(&mut self, request: CueRequest, sink: &mut impl FnMut(SoundEvent)) {
        self.ask(Message::Start(request.into(), self.player().source(request, false)), sink);
    }

    /// Asks for a cue that plays until it is stopped, whatever its sheet says.
    pub fn start_sustained(&mut self, request: CueRequest, sink: &mut impl FnMut(SoundEvent)) {
        self.ask(Message::Start(request.into(), self.player().source(request, true)), sink);
    }

    /// Asks to stop a cue. The request's family does not matter, and the id -1 stands for all of the sheet's.
    pub fn stop(&mut self, request: CueRequest, sink: &mut impl FnMut(SoundEvent)) {
        self.ask(Message::Stop(self.player().mixer.target(request.into())), sink);
    }

    /// Asks for a visual effect. Unless it `is_sustained`, it ends by itself.
    pub fn start_effect(
        &mut self,
        side: Side,
        id: u32,
        is_sustained: bool,
        sink: &mut impl FnMut(SoundEvent),
    ) {
        self.ask(Message::Start(effect(side, id), effect_source(is_sustained)), sink);
    }

    /// Asks to stop a visual effect. The id -1 stands for all of the side's.
    pub fn stop_effect(&mut self, side: Side, id: u32, sink: &mut impl FnMut(SoundEvent)) {
        self.ask(Message::Stop(self.player().mixer.target(effect(side, id))), sink);
    }

    /// Closes the step, and plays and cancels what is now due.
    #[inline]
    pub fn end_step(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        self.tell(Message::EndStep, sink);
    }

    /// Optional: confirms the frames up to this one sooner than the window does.
    pub fn confirm(&mut self, frame: Frame, sink: &mut impl FnMut(SoundEvent)) {
        self.tell_mute(sink);
        self.tell(Message::Confirm(frame), sink);
    }

    /// Lets the voices age by one tick. Call it last on every tick, whether or not the battle stepped.
    #[inline]
    pub fn end_tick(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        self.tell(Message::Tick(self.driver.hearing.tick() + 1), sink);
    }

    /// What the listener would count if the run ended here, and the findings that it has not yet given.
    pub fn judge(&self, found: impl FnMut(Finding)) -> Counts {
        self.driver.clone().finish(found)
    }

    /// Most steps ask for nothing, so this stays out of their way.
    #[inline(never)]
    fn ask(&mut self, message: Message, sink: &mut impl FnMut(SoundEvent)) {
        self.tell(message, sink);
    }

    #[inline(always)]
    fn tell(&mut self, message: Message, sink: &mut impl FnMut(SoundEvent)) {
        sink(SoundEvent::Message(message));
        let moment = &self.moment;
        self.driver.tell(message, &mut |report| moment.line(report).into_iter().for_each(&mut *sink));
    }

    #[inline]
    fn tell_mute(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        if !std::mem::take(&mut self.is_mute_stale) {
            return;
        }
        for side in Side::ALL {
            let is_muted = self.player().mute[side].check().is_err();
            if std::mem::replace(&mut self.muted[side], is_muted) != is_muted {
                self.ask(Message::Mute(side as u8, is_muted), sink);
            }
        }
    }
}

fn effect(side: Side, id: u32) -> Key {
    Key { channel: EFFECT_CHANNEL, owner: side as u8, id, sub_id: 0 }
}

fn effect_source(is_sustained: bool) -> Source {
    Source::new(if is_sustained { Length::Endless } else { Length::Ticks(DEFAULT_CUE_FRAMES) })
}
