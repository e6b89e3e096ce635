//! The `slots` and `capsules` comparisons. Each has a `lux` and a `peer` side, which do the same
//! work on the same inputs and give the same answer.

use std::collections::hash_map::Entry;
use std::hint::black_box;

use glam::{Affine3A, Vec3, Vec3A};
use lux_core::BattleRng;
use lux_trace::{BoneId, BoneRemap, BoneTransform, Capsule, Segment, Tag, TraceSlots};
use rustc_hash::FxHashMap;

/// What a modder's own slot would hold: as much as Lux's.
#[derive(Default)]
struct PeerSlot {
    countdown: u8,
    _gate: u8,
    _vectors: [Vec3; 4],
}

/// Sixteen swings, each of which opens three random tags, looks up six and closes the three.
pub struct Slots {
    swings: Vec<([Tag; 3], [Tag; 6])>,
    lux: TraceSlots,
    peer: FxHashMap<Tag, PeerSlot>,
}

impl Slots {
    pub fn new() -> Self {
        let mut random = BattleRng::new(3);
        let mut tag = |_| Tag::new(1 + (random.draw() % 9) as u16).unwrap();
        let swings =
            (0..16).map(|_| (std::array::from_fn(&mut tag), std::array::from_fn(&mut tag))).collect();
        // Room for every tag, so that the map never grows or cleans up while it is timed.
        let peer = FxHashMap::with_capacity_and_hasher(28, Default::default());
        Self { swings, lux: TraceSlots::default(), peer }
    }

    /// How many tags were new, found and closed.
    pub fn lux(&mut self) -> [u32; 3] {
        let [mut new, mut found, mut closed] = [0; 3];
        for (opened, sought) in black_box(&self.swings) {
            for &tag in opened {
                new += u32::from(self.lux.open(tag) == Ok(true));
            }
            for &tag in sought {
                found += self.lux.get(tag).map_or(0, |slot| 1 + u32::from(slot.countdown()));
            }
            for &tag in opened {
                closed += u32::from(self.lux.close(tag));
            }
        }
        [new, found, closed]
    }

    pub fn peer(&mut self) -> [u32; 3] {
        let [mut new, mut found, mut closed] = [0; 3];
        for (opened, sought) in black_box(&self.swings) {
            for &tag in opened {
                if let Entry::Vacant(entry) = self.peer.entry(tag) {
                    entry.insert(PeerSlot::default());
                    new += 1;
                }
            }
            for tag in sought {
                found += self.peer.get(tag).map_or(0, |slot| 1 + u32::from(slot.countdown));
            }
            for tag in opened {
                closed += u32::from(self.peer.remove(tag).is_some());
            }
        }
        [new, found, closed]
    }
}

const CAPSULES: usize = 18;
const BONES: usize = 32;

/// Eighteen capsules on random bones of a random skeleton, taken to world space.
///
/// The peer is the floor: its bone indices are resolved and its offsets scaled beforehand, so it
/// does nothing but the 36 products. Lux remaps each bone id and allows for failure.
pub struct Capsules {
    capsules: [Capsule; CAPSULES],
    remap: BoneRemap,
    skeleton: Vec<BoneTransform>,
    lux: [Segment; CAPSULES],
    ends: [[(usize, Vec3A); 2]; CAPSULES],
    matrices: Vec<Affine3A>,
    peer: [[Vec3A; 2]; CAPSULES],
}

impl Capsules {
    pub fn new() -> Self {
        let mut random = BattleRng::new(4);
        let mut vector = || Vec3A::from([(); 3].map(|()| (random.draw() % 2001) as f32 / 100.0 - 10.0));
        let rows: Vec<_> = (0..BONES).map(|_| [(); 4].map(|()| vector())).collect();
        let ends = [(); CAPSULES]
            .map(|()| [(); 2].map(|()| ((vector().x.abs() * 100.0) as usize % BONES, vector())));

        let id = |index: usize| BoneId((BONES - index) as u8);
        let mut remap = BoneRemap::default();
        (0..BONES).for_each(|index| remap.set(id(index), index as u32));
        let capsule =
            |[a, b]: [(usize, Vec3A); 2]| Capsule::new(Tag::FIRST, id(a.0), a.1.into(), id(b.0), b.1.into());
        let bone = |rows: &[Vec3A; 4]| BoneTransform::from_rows(&rows.map(|row| row.extend(0.0).into()));
        Self {
            capsules: ends.map(|ends| capsule(ends).unwrap()),
            remap,
            skeleton: rows.iter().map(|rows| bone(rows).unwrap()).collect(),
            lux: [Segment::new([0.0; 3], [0.0; 3]).unwrap(); CAPSULES],
            ends: ends.map(|ends| ends.map(|(index, offset)| (index, offset * 10.0))),
            matrices: rows
                .iter()
                .map(|&[x, y, z, position]| Affine3A::from_cols(x, y, z, position))
                .collect(),
            peer: [[Vec3A::ZERO; 2]; CAPSULES],
        }
    }

    /// Every capsule's hilt and tip. All are worked out before this returns.
    pub fn lux(&mut self) -> impl Iterator<Item = [Vec3; 2]> {
        let skeleton = black_box(&self.skeleton[..]);
        for (placed, capsule) in self.lux.iter_mut().zip(&self.capsules) {
            if let Some(segment) = capsule.to_world(&self.remap, skeleton) {
                *placed = segment;
            }
        }
        black_box(&self.lux).iter().map(|segment| [segment.hilt(), segment.tip()])
    }

    pub fn peer(&mut self) -> impl Iterator<Item = [Vec3; 2]> {
        let matrices = black_box(&self.matrices[..]);
        for (placed, [a, b]) in self.peer.iter_mut().zip(&self.ends) {
            *placed = [matrices[a.0].transform_point3a(a.1), matrices[b.0].transform_point3a(b.1)];
        }
        black_box(&self.peer).iter().map(|ends| ends.map(Vec3::from))
    }
}
