use lux_core::{DilatedTime, Dilation, OutOfRange};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::kind::TrailKind;
use crate::records::ActiveParamRecord;
use crate::rig::Rig;
use crate::slots::TraceSlots;
use crate::tag::{Tag, TraceError};
use crate::track::Moment;
use crate::trail::{InactiveType, Trail};
use crate::trails::Trails;

/// One fighter's slots and trails: the `ALuxTraceManager` at `chara+0x458`.
///
/// In each step, open and close tags first and then call [`Self::step`] once.
#[doc(alias = "ALuxTraceManager", alias = "ULuxTraceComponent")]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TraceManager {
    slots: TraceSlots,
    trails: Trails,
    gate_open: bool,
    visible: bool,
    #[serde(deserialize_with = "load_last_input")]
    last_input: [f32; 2],
}

impl TraceManager {
    /// Opens a trail and, for tags 1 to 9, a slot: `ALuxTraceManager_Active_Impl` at `0x1408CD940`.
    ///
    /// A slot that is open stays as it is, while the part's trail starts afresh. `kind` is a
    /// [`TrailKind`] by number, `Auto` by default. After `life` dilated frames the trail closes
    /// itself and leaves the slot open. Each error says what was opened in spite of it.
    #[doc(alias = "Active", alias = "ALuxTraceManager_Active_Impl", alias = "ActivateTrace")]
    pub fn open(&mut self, tag: u16, kind: Option<u16>, life: Option<u16>) -> Result<(), TraceError> {
        let tag = Tag::new(tag)?;
        if tag.slot_number().is_some() {
            self.slots.open(tag)?;
        }
        let known = |kind: u16| TrailKind::from_index(kind.into()).ok_or(TraceError::BadKind(kind));
        let kind = kind.map_or(Ok(TrailKind::Auto), known);
        if kind != Ok(TrailKind::None) {
            self.trails.insert(Trail::new(tag, kind.unwrap_or(TrailKind::Auto), life))?;
        }
        kind.map(drop)
    }

    /// [`Self::open`] from the game's parameter, of which only the tag is read.
    pub fn activate(&mut self, param: &ActiveParamRecord) -> Result<(), TraceError> {
        self.open(param.attack_tag.into(), None, None)
    }

    /// Removes a tag's slot and closes its trail, or all of them for tag 0, and says whether anything
    /// was open: `ALuxTraceManager_Inactive_Impl` at `0x1408D1420`.
    #[doc(alias = "Inactive", alias = "ALuxTraceManager_Inactive_Impl")]
    pub fn close(&mut self, tag: u16, how: InactiveType) -> Result<bool, TraceError> {
        if tag == 0 {
            return Ok(self.close_all(how, true));
        }
        let tag = Tag::new(tag)?;
        let trail = self.trails.as_mut_slice().iter_mut().find(|trail| trail.tag() == tag);
        Ok(trail.is_some_and(|trail| trail.close(how, true)) | self.slots.close(tag))
    }

    /// Closes every tag after this step's [`Self::step`], as the end of a round does. The trails
    /// fade as if they had closed before it.
    pub fn end_round(&mut self) {
        self.close_all(InactiveType::Standard, false);
    }

    fn close_all(&mut self, how: InactiveType, before_refresh: bool) -> bool {
        let mut any_open = !self.slots.is_empty();
        self.slots.close_all();
        for trail in self.trails.as_mut_slice() {
            any_open |= trail.close(how, before_refresh);
        }
        any_open
    }

    /// Refreshes the slots from the rig at the fighter's animation clock, and ages the trails by its
    /// dilation. Each trail that is now gone goes to `trail_ended`, in order of tag.
    #[inline(always)]
    pub fn step(&mut self, rig: &Rig, clock: DilatedTime, dilation: Dilation, trail_ended: impl FnMut(Tag)) {
        if !self.slots.is_empty() {
            self.refresh(rig, clock.into());
        }
        self.trails.advance(dilation, trail_ended);
    }

    fn refresh(&mut self, rig: &Rig, moment: Moment) {
        if self.gate_open {
            self.slots.refresh(|tag| rig.locate_slot(tag, moment));
        } else {
            self.slots.refresh(|_| None);
        }
    }

    /// The open slots.
    pub fn slots(&self) -> &TraceSlots {
        &self.slots
    }

    /// The trails, open or fading, in order of tag.
    pub fn trails(&self) -> &[Trail] {
        self.trails.as_slice()
    }

    /// The trails that would be drawn: none while the side is hidden.
    pub fn visible_trails(&self) -> &[Trail] {
        if self.visible { self.trails() } else { &[] }
    }

    /// Shows or hides this side's trails, which go on ageing: `ALuxTraceManager_SetSideActive` at
    /// `0x1408D5AB0`.
    #[doc(alias = "ALuxTraceManager_SetSideActive")]
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    /// Opens or closes the host's gate over all this side's slots, later ones too. It starts open.
    pub fn set_gate(&mut self, open: bool) {
        self.gate_open = open;
    }

    /// Stores two values and does nothing else, as `Update_Impl` does at `ULuxTraceComponent+0x444`
    /// and `+0x448`.
    #[doc(alias = "Update_Impl")]
    pub fn update(&mut self, x: f32, y: f32) -> Result<(), OutOfRange> {
        self.last_input = checked([x, y])?;
        Ok(())
    }

    /// What [`Self::update`] last stored.
    #[doc(alias = "LastInputX", alias = "LastInputY")]
    pub fn last_input(&self) -> [f32; 2] {
        self.last_input
    }
}

impl Default for TraceManager {
    fn default() -> Self {
        Self {
            slots: TraceSlots::default(),
            trails: Trails::default(),
            gate_open: true,
            visible: true,
            last_input: [0.0; 2],
        }
    }
}

fn checked([x, y]: [f32; 2]) -> Result<[f32; 2], OutOfRange> {
    Ok([OutOfRange::check(x)?, OutOfRange::check(y)?])
}

fn load_last_input<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 2], D::Error> {
    checked(Deserialize::deserialize(deserializer)?).map_err(de::Error::custom)
}
