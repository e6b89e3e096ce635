//! The way from the live types to the frozen ones, which later versions write.

use std::sync::atomic::Ordering;

use lux_audio_sim::{PaletteTween, TweenRecord};
use lux_core::{Dilation, Frame, PerSide, Tick};

use super::{Axes, Battle, Drama, Fighter, Palette, RunningMove, Staged, State, Timing, if_any};
use crate::battle as live;
use crate::host::pacing::Pacing;
use crate::host::save::state::through_serde;

impl State {
    /// `None` only if another crate's type no longer has the form that was frozen.
    pub(in crate::host::save) fn freeze<'a>(
        tick: Tick,
        frontier: Frame,
        Pacing { governor, slot, rollback_due }: &Pacing,
        battle: &live::Battle,
        snapshots: impl Iterator<Item = &'a live::Battle>,
    ) -> Option<Self> {
        Some(Self {
            tick: tick.0,
            frontier: frontier.0,
            governor: through_serde(governor)?,
            credits: slot.load(Ordering::Relaxed),
            rollback_due: *rollback_due,
            battle: Battle::freeze(battle)?,
            snapshots: snapshots.map(Battle::freeze).collect::<Option<_>>()?,
        })
    }
}

impl Battle {
    fn freeze(battle: &live::Battle) -> Option<Self> {
        let live::Battle {
            frame,
            timing,
            fighters,
            clocks: live::Clocks { round_timer, system_timer, replay_cursor },
            axes: live::Axes { held, inhibited, all_inhibited, values, accumulators, at_rest },
            photography,
            finish_blow,
            winner,
            drama,
            rng,
            live: _,
        } = *battle;
        Some(Self {
            frame: frame.0,
            timing: Timing::freeze(timing)?,
            fighters: [Fighter::freeze(&fighters.p1)?, Fighter::freeze(&fighters.p2)?],
            round_timer,
            system_timer,
            replay_cursor,
            axes: Axes { held, inhibited, all_inhibited, values, accumulators, at_rest },
            photography_allowed: photography.allowed,
            photography_saved: photography.saved,
            finish_blow,
            winner: winner.map(|winner| winner as u32),
            drama: if_any(drama, |live::Drama { voice, seconds, life: PerSide { p1, p2 } }| {
                Some(Drama { voice: through_serde(&voice)?, seconds, life: [p1, p2] })
            })?,
            rng: through_serde(&rng)?,
        })
    }
}

impl Timing {
    fn freeze(timing: lux_core::Timing) -> Option<Self> {
        let lux_core::Timing { fighters, exclusive, vm_freeze, blend_weight, base_alpha, cap } = timing;
        Some(Self {
            fighters: through_serde(&fighters)?,
            exclusive: exclusive.map(|side| side as u32),
            vm_freeze,
            blend_weight: blend_weight.get(),
            base_alpha: base_alpha.get(),
            cap: cap.map(Dilation::get),
        })
    }
}

impl Fighter {
    fn freeze(fighter: &live::Fighter) -> Option<Self> {
        let live::Fighter {
            running,
            scripted: _,
            staged,
            stopping,
            post_attack_delay,
            dilation,
            animation,
            palette: PaletteTween { record, fraction },
            last_pick,
            ref traces,
            life,
            wins,
            toggles,
        } = *fighter;
        let TweenRecord { palette_id, frames_left, value, target, delta } = record;
        Some(Self {
            running: running.map(|live::RunningMove { key, scheduler }| RunningMove {
                key: key.0,
                clock: scheduler.clock().0,
                fired: scheduler.fired(),
                started: scheduler.has_started(),
            }),
            staged: staged.map(|staged| match staged {
                live::StagedCommand::Play(key) => Staged::Play(key.0),
                live::StagedCommand::Stop => Staged::Stop,
            }),
            stopping,
            post_attack_delay,
            dilation: dilation.get(),
            animation: animation.0,
            palette: Palette { palette_id, frames_left, value, target, delta, fraction },
            last_pick: last_pick.0,
            traces: through_serde(traces)?,
            life,
            wins,
            toggles,
        })
    }
}
