//! The first stage of a step: its inputs.

use lux_audio_sim::DramaticEvent;
use lux_core::OutOfRange;

use super::{Battle, Dispatch, Dispatcher, Ignored, Input, Notice};
use crate::content::Content;

impl Battle {
    pub(super) fn apply(&mut self, content: &Content, input: &Input, out: &mut Dispatcher) {
        if let Err(why) = self.try_apply(content, *input, out) {
            out.ignore(why);
        }
    }

    fn try_apply(&mut self, content: &Content, input: Input, out: &mut Dispatcher) -> Result<(), Ignored> {
        let (timing, routing) = (&mut self.timing, &content.routing);
        let mut play = |request| out.push(Dispatch::Play(request));
        match input {
            Input::Play { side, key } => self.play_now(content, side, key, out)?,
            Input::Stop { side } => self.stop_now(content, side, out),
            Input::Dilation { side, scale } => timing.fighters[side].scale = scale,
            Input::Hitstop { side, frames } => {
                timing.fighters[side].give_hitstop(frames);
                out.notice(Notice::Hitstop { side, frames });
            }
            Input::VmFreeze { on } => timing.vm_freeze = on,
            Input::ExclusiveTime { side } => timing.exclusive = side,
            Input::FighterTiming { side, state, mode_cell, slow_motion } => {
                let fighter = &mut timing.fighters[side];
                fighter.state = state.unwrap_or(fighter.state);
                fighter.mode_cell = mode_cell.unwrap_or(fighter.mode_cell);
                fighter.slow_motion_selector =
                    slow_motion.map_or(fighter.slow_motion_selector, |on| -i32::from(on));
            }
            Input::TimeFactors { blend_weight, base_alpha, cap } => {
                timing.blend_weight = blend_weight.unwrap_or(timing.blend_weight);
                timing.base_alpha = base_alpha.unwrap_or(timing.base_alpha);
                timing.cap = cap.or(timing.cap);
            }
            Input::TraceGate { side, open } => self.fighters[side].traces.set_gate(open),
            Input::TraceVisible { side, on } => self.fighters[side].traces.set_visible(on),
            Input::Damage { side, amount } => self.damage(side, OutOfRange::check_from(0.0, amount)?, out)?,
            Input::Toggle { side, name, on } => self.fighters[side].toggles[name as usize] = on,
            Input::Axis { axis, value } => self.axes.hold(axis, OutOfRange::check(value)?),
            Input::AxisInhibit { axis, on } => self.axes.inhibit(axis, on),
            Input::RankedVoice { side, pool } => out.push(Dispatch::Ranked(side, pool)),
            Input::DramaticTrigger { trigger, side, value } => {
                if !self.tell_persona(content, DramaticEvent::new(trigger, side, value)) {
                    return Err(Ignored::NoDramaticLine);
                }
            }
            Input::Enshutsu { side, pose, anim_type } => {
                play(routing.enshutsu(side, content.character(side), pose, anim_type, &mut self.rng)?);
            }
            Input::CreationVoice { side, cue } => play(routing.creation(side, cue)?),
            Input::PartSound { side, on } => routing.part_sounds(side, on)?.into_iter().for_each(play),
            Input::PartBreak { side, on } => routing.part_breaks(side, on)?.into_iter().for_each(play),
            Input::Foley { side, material, on } => play(routing.foley(side, material, on)?),
            Input::Pad { side, keys } => self.player(side)?.hold(keys),
            Input::Command { side, notation } => {
                let presses = content.presses(side, notation).ok_or(Ignored::NoMoveFile(side))?;
                self.player(side)?.press(presses);
            }
            Input::Contact { side, result } => self.player(side)?.rule = Some(result),
            Input::Ambience { on } => {
                let dispatch = if on { Dispatch::Play } else { Dispatch::Stop };
                routing.ambience()?.into_iter().for_each(|request| out.push(dispatch(request)));
            }
        }
        Ok(())
    }
}
