//! What the battle's hash covers.
//!
//! Users pin hashes, so a battle that an earlier release could run keeps its hash for ever. The fields
//! below therefore stay, in this order. A new field, which the patterns will not let anyone forget, goes
//! last as an [`IfGiven`] that is absent wherever it is not in use.

use serde::Serialize;

use super::Battle;
use super::fighter::Fighter;
use crate::content::fingerprint::IfGiven;

pub(super) fn covered(battle: &Battle) -> impl Serialize {
    let Battle { frame, timing, fighters, clocks, axes, photography, finish_blow, winner, drama, rng, live } =
        battle;
    let fighters = [&fighters.p1, &fighters.p2].map(of_fighter);
    (
        frame,
        timing,
        fighters,
        clocks,
        axes,
        photography,
        finish_blow,
        winner,
        drama,
        rng,
        IfGiven(live.as_ref()),
    )
}

fn of_fighter(fighter: &Fighter) -> impl Serialize {
    let Fighter {
        running,
        scripted: _,
        staged,
        stopping,
        post_attack_delay,
        dilation,
        animation,
        palette,
        last_pick,
        traces,
        life,
        wins,
        toggles,
    } = fighter;
    let of_move = (running, staged, stopping, post_attack_delay);
    (of_move, dilation, animation, palette, last_pick, traces, life, wins, toggles)
}
