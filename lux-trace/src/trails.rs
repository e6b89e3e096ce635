use std::fmt;

use lux_core::Dilation;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Tag, TraceError, Trail, TrailKind};

/// The most trails of one fighter, fading ones included.
pub const MAX_TRAILS: usize = 16;

/// At most one trail for each part, in order of tag.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Trail>")]
pub(crate) struct Trails {
    trails: [Trail; MAX_TRAILS],
    len: u8,
}

impl Trails {
    #[inline]
    pub fn as_slice(&self) -> &[Trail] {
        &self.trails[..self.len.into()]
    }

    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [Trail] {
        &mut self.trails[..self.len.into()]
    }

    /// Adds a trail, in place of the one that its part has.
    #[inline]
    pub fn insert(&mut self, trail: Trail) -> Result<(), TraceError> {
        let len = usize::from(self.len);
        let place = self.as_slice().iter().take_while(|other| other.tag() < trail.tag()).count();
        if self.as_slice().get(place).is_none_or(|other| other.tag() != trail.tag()) {
            if len == MAX_TRAILS {
                return Err(TraceError::TooManyTrails(trail.tag()));
            }
            self.trails.copy_within(place..len, place + 1);
            self.len += 1;
        }
        self.trails[place] = trail;
        Ok(())
    }

    /// Ages every trail, and removes and reports those that have faded away.
    #[inline(always)]
    pub fn advance(&mut self, dilation: Dilation, mut ended: impl FnMut(Tag)) {
        let mut gone = 0_u32;
        for (place, trail) in self.as_mut_slice().iter_mut().enumerate() {
            if !trail.advance(dilation) {
                ended(trail.tag());
                gone |= 1 << place;
            }
        }
        if gone != 0 {
            self.remove(gone);
        }
    }

    /// Removes the trails at the places whose bits are set.
    #[cold]
    fn remove(&mut self, gone: u32) {
        for place in (0..usize::from(self.len)).rev().filter(|place| gone & (1 << place) != 0) {
            self.as_mut_slice().copy_within(place + 1.., place);
            self.len -= 1;
        }
    }
}

impl Default for Trails {
    fn default() -> Self {
        Self { trails: [Trail::new(Tag::FIRST, TrailKind::None, None); MAX_TRAILS], len: 0 }
    }
}

impl PartialEq for Trails {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl fmt::Debug for Trails {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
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
