//! A fighter's columns, which `page/model.js` reads.

use lux_core::{Frame, Side};
use lux_emu::{Battle, Content, Dispatch, MoveKey, Notice};
use lux_moves::{ContactResult, Pad};
use serde::Serialize;

use super::move_names::{self, MoveName};
use super::series::{Numbering, Series};
use super::traces::TraceTracks;

/// A fighter on one frame, in what a rollback can prove wrong.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moment {
    /// The running move, and the frame that started it.
    play: Option<(MoveKey, Frame)>,
    pad: Pad,
    contact: Option<(ContactResult, u16)>,
    life: f32,
    dilation: f32,
    in_hitstop: bool,
    /// A battle only knows of hitstop on its next frame.
    is_hitstop_next: bool,
}

impl Moment {
    /// The fighter as a battle has it, with no past.
    pub fn of(side: Side, battle: &Battle) -> Self {
        let fighter = battle.fighter(side);
        Self {
            pad: battle.fight().map_or(Pad::NEUTRAL, |fight| fight[side].pad()),
            life: fighter.life(),
            dilation: fighter.dilation().get(),
            is_hitstop_next: battle.timing().fighters[side].hitstop_left() > 0,
            ..Self::default()
        }
    }

    /// The moment after this one, from the step that ran its frame.
    pub fn next(self, own: Side, frame: Frame, battle: &Battle, effects: &[Dispatch]) -> Self {
        let (mut play, mut contact) = (self.play, None);
        for effect in effects {
            match *effect {
                Dispatch::Notice(Notice::MoveStart { side, .. }) if side == own => play = None,
                Dispatch::Notice(Notice::Contact { side, result, damage }) if side == own => {
                    contact = Some((result, damage));
                }
                _ => {}
            }
        }
        let running = battle.fighter(own).running_move();
        let play = running.map(|(key, _)| play.filter(|play| play.0 == key).unwrap_or((key, frame)));
        Self { play, contact, in_hitstop: self.is_hitstop_next, ..Self::of(own, battle) }
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FighterTracks {
    side: Side,
    character: Option<String>,
    move_names: Vec<MoveName>,
    /// The true move, and then the one that was shown if that is another. Each is a place in
    /// `move_names` plus 2, or 1 for no move, and the frame that started it.
    moves: Series<u32, 2>,
    wrong_moves: Series<u32, 2>,
    pad_names: Numbering<Pad>,
    /// The same for the pad, as a place in `pad_names` plus 1.
    pads: Series<u32, 1>,
    wrong_pads: Series<u32, 1>,
    /// A row for each: a [`ContactResult`], and the damage.
    contacts: Series<u16, 2>,
    /// The value's bits.
    life: Series<u32, 1>,
    /// The dilation's bits, and whether hitstop is the cause.
    time: Series<u32, 2>,
    /// The value's bits.
    palette: Series<u32, 1>,
    pub tags: TraceTracks,
    #[serde(skip)]
    move_keys: Numbering<MoveKey>,
}

impl FighterTracks {
    pub fn new(side: Side, content: &Content) -> Self {
        let (move_names, moves, wrong_moves, pad_names, pads, wrong_pads) = Default::default();
        let (contacts, life, time, palette, tags, move_keys) = Default::default();
        let character = content.character(side).map(|character| character.to_string());
        Self {
            side,
            character,
            move_names,
            moves,
            wrong_moves,
            pad_names,
            pads,
            wrong_pads,
            contacts,
            life,
            time,
            palette,
            tags,
            move_keys,
        }
    }

    /// Records what is only ever drawn as it was shown.
    pub fn sample(&mut self, tick: u32, battle: &Battle) {
        let fighter = battle.fighter(self.side);
        self.palette.set(tick, [(fighter.palette().value() + 0.0).to_bits()]);
        self.tags.sample(tick, fighter.traces());
    }

    /// Records a tick's frame as it ran last, and where it was shown otherwise.
    pub fn compare(&mut self, tick: u32, truth: Moment, shown: Moment) {
        let mut play =
            |moment: Moment| moment.play.map_or([1, 0], |(key, start)| [self.move_keys.of(key) + 2, start.0]);
        self.moves.set(tick, play(truth));
        self.wrong_moves.set(tick, if shown.play == truth.play { [0; 2] } else { play(shown) });
        let mut pad = |moment: Moment| [self.pad_names.of(moment.pad) + 1];
        self.pads.set(tick, pad(truth));
        self.wrong_pads.set(tick, if shown.pad == truth.pad { [0] } else { pad(shown) });
        self.life.set(tick, [truth.life.to_bits()]);
        self.time.set(tick, [truth.dilation.to_bits(), truth.in_hitstop.into()]);
    }

    /// Records a frame's contact, if it has one. A tick can run any number of frames.
    pub fn add_contact(&mut self, tick: u32, truth: Moment) {
        if let Some((result, damage)) = truth.contact {
            self.contacts.push(tick, [result as u16, damage]);
        }
    }

    pub fn name_moves(&mut self, content: &Content) {
        self.move_names = move_names::of(self.move_keys.items(), self.side, content);
    }
}
