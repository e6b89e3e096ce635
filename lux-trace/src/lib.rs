//! Soulcalibur VI's weapon traces: slots, capsules, poses and trails.

#![forbid(unsafe_code)]
