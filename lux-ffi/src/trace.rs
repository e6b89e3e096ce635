//! Trace slots and the capsule transform.

use std::mem::MaybeUninit;

use lux_trace::{BoneTransform, Capsule, CapsuleRecord, MAX_SLOTS, Segment, SlotRecord, Tag, TraceSlots};

use crate::memory::{self, Buffer};
use crate::status::{LuxError, LuxStatus, Outcome, construct, give, guard, in_range, need};

/// The most slots of one fighter: one for each tag from 1 to 9.
pub const LUX_MAX_SLOTS: usize = 9;

const _: () = assert!(LUX_MAX_SLOTS == MAX_SLOTS);

/// The game's `FMatrix`, for row vectors: three axes, then the translation in centimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxMatrix {
    /// The fourth column is not read.
    pub rows: [[f32; 4]; 4],
}

/// A capsule in Unreal's world, in centimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxBlade {
    /// The capsule's tag.
    pub tag: u8,
    /// End A.
    pub hilt: [f32; 3],
    /// End B.
    pub tip: [f32; 3],
}

impl LuxBlade {
    #[inline]
    fn new(tag: Tag, segment: Segment) -> Self {
        Self { tag: tag.get(), hilt: segment.hilt().into(), tip: segment.tip().into() }
    }
}

/// One open slot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxSlot {
    /// The last good position, which is all zeros until the gate first opens.
    pub blade: LuxBlade,
    /// Whether the gate is open or the six-frame grace still runs.
    pub live: bool,
}

/// One fighter's open tags.
#[derive(Debug)]
pub struct LuxTraceSlots(TraceSlots);

#[inline]
fn checked(tag: u8) -> Outcome<Tag> {
    in_range(Tag::new(tag.into()))
}

/// Where a capsule, of tag 1 to 63, is when its two bones have these matrices. No number may be NaN or
/// pass 1e6 in magnitude.
#[unsafe(no_mangle)]
pub extern "C" fn lux_capsule_to_world(
    capsule: Option<&CapsuleRecord>,
    bone_a: Option<&LuxMatrix>,
    bone_b: Option<&LuxMatrix>,
    blade: Option<&mut MaybeUninit<LuxBlade>>,
) -> LuxStatus {
    give(blade, || {
        let capsule = in_range(Capsule::try_from(need(capsule)?))?;
        let bone_a = in_range(BoneTransform::from_rows(&need(bone_a)?.rows))?;
        let bone_b = in_range(BoneTransform::from_rows(&need(bone_b)?.rows))?;
        Ok(LuxBlade::new(capsule.tag(), capsule.place(&bone_a, &bone_b)))
    })
}

/// Makes a set of slots with none open. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_new(
    slots: Option<&mut MaybeUninit<*mut LuxTraceSlots>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(slots, error, || Ok(LuxTraceSlots(TraceSlots::default())))
}

/// Frees a set of slots.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_free(slots: Option<Box<LuxTraceSlots>>) {
    drop(slots);
}

/// Makes one set equal to another, to take or restore a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_copy(
    to: Option<&mut LuxTraceSlots>,
    from: Option<&LuxTraceSlots>,
) -> LuxStatus {
    guard(|| {
        need(to)?.0 = need(from)?.0;
        Ok(())
    })
}

/// Opens a tag from 1 to 9. Reopening changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_open(slots: Option<&mut LuxTraceSlots>, tag: u8) -> LuxStatus {
    guard(|| in_range(need(slots)?.0.open(checked(tag)?)).map(drop))
}

/// Closes a tag at once, or all of them for tag 0. A tag that is not open is `LUX_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_close(slots: Option<&mut LuxTraceSlots>, tag: u8) -> LuxStatus {
    guard(|| {
        let slots = &mut need(slots)?.0;
        if tag == 0 {
            slots.close_all();
        } else if !slots.close(checked(tag)?) {
            return Err(LuxStatus::NotFound);
        }
        Ok(())
    })
}

/// Refreshes each open slot from the first blade with its tag. A slot without one has its gate closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_trace_slots_refresh(
    slots: Option<&mut LuxTraceSlots>,
    blades: *const LuxBlade,
    count: usize,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (slots, blades) = (need(slots)?, unsafe { memory::array(blades, count) }?);
        let mut by_tag = [None; LUX_MAX_SLOTS + 1];
        for blade in blades {
            if let Some(first @ None) = by_tag.get_mut(usize::from(blade.tag)) {
                *first = Some(in_range(Segment::new(blade.hilt, blade.tip))?);
            }
        }
        slots.0.refresh(|tag| by_tag[usize::from(tag.get())]);
        Ok(())
    })
}

/// A tag's slot, or `LUX_STATUS_NOT_FOUND` if it is not open.
#[unsafe(no_mangle)]
pub extern "C" fn lux_trace_slots_get(
    slots: Option<&LuxTraceSlots>,
    tag: u8,
    slot: Option<&mut MaybeUninit<LuxSlot>>,
) -> LuxStatus {
    give(slot, || {
        let slot = need(slots)?.0.get(checked(tag)?).ok_or(LuxStatus::NotFound)?;
        let nowhere = LuxBlade { tag, hilt: [0.0; 3], tip: [0.0; 3] };
        let blade = slot.segment().map_or(nowhere, |segment| LuxBlade::new(slot.tag(), segment));
        Ok(LuxSlot { blade, live: slot.is_live() })
    })
}

/// The open slots as the game would hold them, in its order. `LUX_MAX_SLOTS` records always suffice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_trace_slots_records(
    slots: Option<&LuxTraceSlots>,
    records: *mut SlotRecord,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { Buffer::new(records, capacity, count) }?.fill(need(slots)?.0.records()))
}
