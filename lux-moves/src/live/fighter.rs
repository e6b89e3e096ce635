//! All that one fighter's scripts remember.

use bytemuck::{Pod, Zeroable};

use super::flags::{self, Flags};
use super::history::History;
use super::lane::{Lane, LaneId, NO_MOVE, Transition};
use crate::attack::Attack;
use crate::machine::SHARED_VARIABLES;
use crate::move_id::MoveId;
use crate::pad::Pad;
use crate::stored::stored_as_bytes;

pub(super) const CELLS: usize = 80;
pub(super) const GAUGES: usize = 18;
/// The cell that holds the posture, where 1 is standing.
pub(super) const POSTURE_CELL: i16 = 0;
/// The cell that says in which state the move ends, and its bit for a state of the move's own.
const ENDING_CELL: i16 = 0x29;
const SPECIAL_ENDING: i16 = 0x80;
/// The shared variable that holds how many of a move's last frames the fighter is free in.
const FREE_FRAMES: usize = 0;
pub(super) const NO_CUE: u16 = 0xFFFF;

/// A number that scripts keep for the game's display.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gauge {
    /// Up to [`Self::FULL`]. Half of that pays for a soul charge or a critical edge.
    Soul = 0,
    /// From [`Self::FULL`] down to a guard crush.
    Guard = 2,
    /// The frames of soul charge that are left.
    SoulCharge = 10,
}

impl Gauge {
    /// A full soul or guard gauge.
    pub const FULL: i16 = 240;
}

/// An effect that waits for a frame of its lane. No effect reads more words than it keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Scheduled {
    pub frame: i16,
    /// Counted from 1; 0 marks a free entry.
    pub lane: u8,
    pub count: u8,
    pub words: [i16; 6],
}

/// One fighter's live state. It is plain data, and serializes as its bytes.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fighter {
    pub(super) flags: Flags,
    /// The flags as this step began, and those that changed during the one before.
    pub(super) earlier_flags: Flags,
    pub(super) risen: Flags,
    pub(super) fallen: Flags,
    /// The flags as the last move on lane 1 ended.
    pub(super) last_moves_flags: Flags,
    pub(super) lanes: [Lane; 3],
    /// The frames for which a reaction still holds it.
    pub(super) stun: f32,
    /// What scripts multiply its time by, and for how many more steps; 0 is until further notice.
    pub(super) pace: f32,
    pub(super) pace_steps: u16,
    /// The frames of running since the last footstep.
    pub(super) stride: u16,
    pub(super) variables: [i16; SHARED_VARIABLES],
    pub(super) cells: [i16; CELLS],
    pub(super) earlier_cells: [i16; CELLS],
    pub(super) gauges: [i16; GAUGES],
    pub(super) scheduled: [Scheduled; 16],
    /// A bit for each of those that has fired.
    pub(super) fired: u16,
    /// The row of lane 1's move, while [`flags::ATTACKING`] is set; afterwards the last such row.
    pub(super) attack: Attack,
    pub(super) variant: i16,
    /// The whole damage of its throw, and how much of that is dealt.
    pub(super) throw_damage: u16,
    pub(super) throw_dealt: u16,
    /// A move that its opponent has put it in, which starts once the scripts have run.
    pub(super) imposed: u16,
    /// The sustained sounds that are playing, or [`NO_CUE`].
    pub(super) sustained: [u16; 5],
    pub(super) history: History,
    pub(super) back_turned: u8,
    /// Whether its last attack was a counter hit.
    pub(super) countered: u8,
    /// Whether it has been in move 0 since the round began.
    pub(super) begun: u16,
}

stored_as_bytes!(Fighter);

impl Default for Fighter {
    fn default() -> Self {
        let mut fighter = Self {
            lanes: [Lane::IDLE; _],
            pace: 1.0,
            imposed: NO_MOVE,
            sustained: [NO_CUE; _],
            history: History::AT_REST,
            ..Self::zeroed()
        };
        fighter.cells[POSTURE_CELL as usize] = 1;
        fighter.set_gauge(Gauge::Guard, Gauge::FULL);
        fighter
    }
}

impl Fighter {
    /// The move on a lane.
    pub fn move_on(&self, lane: LaneId) -> Option<MoveId> {
        self.lane(lane).current()
    }

    /// The frame on which that move's script will run next.
    pub fn frame_on(&self, lane: LaneId) -> Option<f32> {
        self.move_on(lane).map(|_| self.lane(lane).frame)
    }

    /// The frame on which it ran last, or else the one at which it was entered.
    pub fn last_frame_on(&self, lane: LaneId) -> Option<f32> {
        self.move_on(lane).map(|_| self.lane(lane).previous.max(self.lane(lane).entry_frame))
    }

    /// The move that is queued on a lane.
    pub fn queued_on(&self, lane: LaneId) -> Option<MoveId> {
        Some(&self.lane(lane).queued).filter(|it| it.exists()).map(|it| MoveId(it.target))
    }

    /// The attack row of its present move.
    pub fn attack(&self) -> Option<Attack> {
        self.flags.has(flags::ATTACKING).then_some(self.attack)
    }

    /// Whether lane 1 is idle, or has reached the frames in which the fighter is free again.
    pub fn has_recovered(&self) -> bool {
        let lane = self.lane(LaneId::Action);
        lane.current().is_none() || lane.frame >= lane.length - f32::from(self.variables[FREE_FRAMES])
    }

    /// Whether lane 1's move leads to something other than standing or crouching, such as a stance.
    pub fn is_in_a_stance(&self) -> bool {
        self.move_on(LaneId::Action).is_some() && self.cell(ENDING_CELL) & SPECIAL_ENDING != 0
    }

    /// Whether it stands still in move 0, with nothing else running.
    pub fn is_idle(&self) -> bool {
        self.lanes.map(|lane| lane.id) == [0, NO_MOVE, NO_MOVE]
    }

    /// Whether it faces away from its opponent.
    pub fn is_back_turned(&self) -> bool {
        self.back_turned != 0
    }

    /// Turns it away from its opponent, or towards it, at once.
    pub fn set_back_turned(&mut self, turned: bool) {
        self.back_turned = turned.into();
    }

    /// The pad of its last step.
    pub fn pad(&self) -> Pad {
        self.history.pad
    }

    /// A gauge's value.
    pub fn gauge(&self, gauge: Gauge) -> i16 {
        self.gauges[gauge as usize]
    }

    /// Fills or drains a gauge.
    pub fn set_gauge(&mut self, gauge: Gauge, value: i16) {
        self.gauges[gauge as usize] = value;
    }

    /// Whether one of the scripts' flags is set.
    pub fn flag(&self, flag: i16) -> bool {
        self.flags.has(flag)
    }

    /// One of the scripts' cells, or 0 if there is none of that number.
    pub fn cell(&self, cell: i16) -> i16 {
        word(&self.cells, cell)
    }

    /// The scripts' shared variables.
    pub fn variables(&self) -> &[i16] {
        &self.variables
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[i16] {
        bytemuck::must_cast_slice(std::slice::from_ref(self))
    }

    pub(super) fn lane(&self, lane: LaneId) -> &Lane {
        &self.lanes[lane as usize]
    }

    pub(super) fn lane_mut(&mut self, lane: LaneId) -> &mut Lane {
        &mut self.lanes[lane as usize]
    }

    /// The lane whose frames a script on `lane` can name too.
    pub(super) fn beside(&self, lane: LaneId) -> &Lane {
        self.lane(if lane == LaneId::Stance { LaneId::Action } else { LaneId::Stance })
    }

    pub(super) fn is_due(&self, transition: &Transition) -> bool {
        let source = self.lane(transition.source());
        transition.exists() && (source.current().is_none() || source.whole_frame() >= transition.threshold)
    }

    pub(super) fn begin_step(&mut self, pad: Pad) {
        self.history.push(pad);
        self.risen = self.flags.without(self.earlier_flags);
        self.fallen = self.earlier_flags.without(self.flags);
        (self.earlier_flags, self.earlier_cells) = (self.flags, self.cells);
    }

    pub(super) fn advance(&mut self, dilation: f32) {
        let time = dilation * self.pace;
        self.lanes.iter_mut().for_each(|lane| lane.advance(time));
        self.stun = (self.stun - time).max(0.0);
        if self.pace_steps == 1 {
            self.pace = 1.0;
        }
        self.pace_steps = self.pace_steps.saturating_sub(1);
    }
}

/// The word at an index that a script gave, or 0.
pub(super) fn word(words: &[i16], index: i16) -> i16 {
    words.get(usize::from(index.cast_unsigned())).copied().unwrap_or(0)
}

/// Writes at an index that a script gave, if there is such a word.
pub(super) fn set_word(words: &mut [i16], index: i16, value: i16) {
    if let Some(word) = words.get_mut(usize::from(index.cast_unsigned())) {
        *word = value;
    }
}
