use lux_core::Dilation;
use serde::{Deserialize, Serialize, Serializer};
use tinyvec::ArrayVec;

use crate::limits::MAX_TRAILS;
use crate::tag::{Tag, TraceError};
use crate::trail::Trail;

/// At most one trail for each part, in order of tag.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<Trail>")]
pub(crate) struct Trails(ArrayVec<[Trail; MAX_TRAILS]>);

impl Trails {
    pub fn as_slice(&self) -> &[Trail] {
        &self.0
    }

    pub fn as_mut_slice(&mut self) -> &mut [Trail] {
        &mut self.0
    }

    /// Adds a trail, in place of the one that its part has.
    pub fn insert(&mut self, trail: Trail) -> Result<(), TraceError> {
        match self.0.binary_search_by_key(&trail.tag(), Trail::tag) {
            Ok(place) => self.0[place] = trail,
            Err(_) if self.0.len() == MAX_TRAILS => return Err(TraceError::TooManyTrails(trail.tag())),
            Err(place) => self.0.insert(place, trail),
        }
        Ok(())
    }

    /// Ages every trail, and removes and reports those that have faded away.
    #[inline(always)]
    pub fn advance(&mut self, dilation: Dilation, mut ended: impl FnMut(Tag)) {
        let mut place = 0;
        while let Some(trail) = self.0.get_mut(place) {
            if trail.advance(dilation) {
                place += 1;
            } else {
                ended(self.0.remove(place).tag());
            }
        }
    }
}

impl Serialize for Trails {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

impl TryFrom<Vec<Trail>> for Trails {
    type Error = &'static str;

    fn try_from(saved: Vec<Trail>) -> Result<Self, Self::Error> {
        let mut loaded = Self::default();
        let all_taken = saved.iter().all(|trail| trail.is_sound() && loaded.insert(*trail).is_ok());
        if all_taken && loaded.as_slice() == saved {
            Ok(loaded)
        } else {
            Err("the trails are too many or out of order, or one has an age out of range")
        }
    }
}
