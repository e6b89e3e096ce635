//! Turns what the scripts report into the battle's state and side effects.

use lux_audio_sim::{CueRequest, DramaticEvent, DramaticTrigger};
use lux_core::{Effect, PerSide, SheetRef, Side, Timing};
use lux_moves::{Call, Contact, ContactResult, Happening, LaneId, Moment, MoveId, Request, Sink};

use super::dispatcher::{Dispatch, Dispatcher, Notice};
use super::drama::Drama;
use super::fighter::{Fighter, Toggle};
use super::manager::MoveRefusal;
use super::moments;
use super::moves::MoveEndReason;
use super::performer::Performer;
use super::player::{Origin, Player};
use crate::content::Content;

/// What became of a fighter's move, for the battle to act on once the scripts have run.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    /// A script's move began, or the opponent reached it. Either ends an authored move.
    pub(super) is_interrupted: bool,
    /// The place in the dispatcher of its last move's end, unless another move has begun since.
    pub(super) ended_at: Option<usize>,
}

/// The parts of a battle that scripts change, while their own state is lent out.
pub(super) struct Referee<'a> {
    pub(super) content: &'a Content,
    pub(super) fighters: &'a mut PerSide<Fighter>,
    pub(super) players: &'a mut PerSide<Player>,
    pub(super) timing: &'a mut Timing,
    pub(super) drama: &'a mut Option<Drama>,
    pub(super) is_match_over: bool,
    /// Why a move ends, if no other takes its place.
    pub(super) reason: MoveEndReason,
    pub(super) performers: PerSide<Performer<'a>>,
    pub(super) changes: PerSide<Changes>,
    pub(super) out: &'a mut Dispatcher,
}

impl Sink for Referee<'_> {
    fn report(&mut self, side: Side, happening: Happening) {
        match happening {
            Happening::Effect(effect) => self.perform(side, effect),
            Happening::Sustained(cue) => {
                self.out.push(Dispatch::Sustain(CueRequest::sound(side, SheetRef::default(), cue)));
            }
            Happening::Visual { id, on } => self.show(side, id, on),
            Happening::MoveStart(LaneId::Action, id) => self.start_move(side, id),
            // `stop_move` gives its notice at once, a step before the move is dropped.
            Happening::MoveEnd(LaneId::Action, id) if !self.fighters[side].stopping => {
                self.changes[side].ended_at = Some(self.out.effects().len());
                self.out.notice(Notice::MoveEnd { side, key: id.into(), reason: self.reason });
            }
            Happening::Contact(contact) => self.make_contact(side, contact),
            Happening::Grapple(_) => self.interrupt(side.opponent()),
            Happening::ThrowDamage(damage) => self.hurt(side.opponent(), damage),
            Happening::Moment(moment) => {
                self.players[side].in_critical_edge |= moment == Moment::CriticalEdge;
                moments::triggers(moment).iter().for_each(|&trigger| self.tell_persona(side, trigger));
                moments::sound(self.content, side, moment, self.out);
            }
            Happening::MissingMove(id) => self.out.ignore(MoveRefusal::NotLoaded(side, id.into())),
            _ => {}
        }
    }

    fn watches(&self) -> bool {
        self.out.questions.is_some()
    }

    fn watch(&mut self, _: Side, call: Call<'_>) -> i16 {
        if let (Request::Question(_), Some(questions)) = (call.request, &mut self.out.questions) {
            questions.asked = questions.asked.saturating_add(1);
            questions.defaulted = questions.defaulted.saturating_add(call.by_default.into());
        }
        call.answer
    }
}

impl Referee<'_> {
    fn perform(&mut self, side: Side, effect: Effect) {
        // The round's end closes all trails itself, and a step later than an effect would.
        if self.reason != MoveEndReason::RoundEnd || !matches!(effect, Effect::TraceOff { .. }) {
            self.performers[side].perform(&effect, &mut self.fighters[side], self.out);
        }
    }

    fn show(&mut self, side: Side, id: u16, on: bool) {
        let is_sustained =
            self.content.moveset(side).is_some_and(|it| it.stopped_visuals().binary_search(&id).is_ok());
        self.out.push(if on {
            Dispatch::StartEffect { side, id, is_sustained }
        } else {
            Dispatch::StopEffect { side, id: Some(id).filter(|id| *id != u16::MAX) }
        });
    }

    fn start_move(&mut self, side: Side, id: MoveId) {
        self.changes[side].is_interrupted = true;
        self.changes[side].ended_at.take().into_iter().for_each(|place| self.out.mark_replaced(place));
        if self.players[side].origin == Origin::PlayThenButton {
            self.players[side].origin = Origin::Scripts;
        }
        self.out.notice(Notice::MoveStart { side, key: id.into() });
    }

    fn make_contact(&mut self, side: Side, Contact { result, damage, hitstop, .. }: Contact) {
        self.out.notice(Notice::Contact { side, result, damage });
        if result == ContactResult::Whiff {
            return;
        }
        self.interrupt(side.opponent());
        self.hurt(side.opponent(), damage);
        if result != ContactResult::Block && std::mem::take(&mut self.players[side].in_critical_edge) {
            self.tell_persona(side, DramaticTrigger::CriticalEdgeHit);
        }
        for side in Side::ALL {
            self.timing.fighters[side].give_hitstop(hitstop);
            self.out.notice(Notice::Hitstop { side, frames: hitstop });
        }
    }

    fn interrupt(&mut self, side: Side) {
        self.changes[side].is_interrupted = true;
        (self.players[side].origin, self.players[side].in_critical_edge) = (Origin::Scripts, false);
    }

    fn hurt(&mut self, side: Side, damage: u16) {
        let fighter = &mut self.fighters[side];
        if damage > 0 && !self.is_match_over && !fighter.is_on(Toggle::Immortality) {
            fighter.lose_life(damage.into());
            self.out.notice(Notice::Life { side, value: fighter.life });
        }
    }

    fn tell_persona(&mut self, side: Side, trigger: DramaticTrigger) {
        if let Some((drama, persona)) = self.drama.as_mut().zip(self.content.persona.as_ref()) {
            drama.voice.notify(persona, DramaticEvent::new(trigger, Some(side), 0));
        }
    }
}
