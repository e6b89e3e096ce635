//! Soulcalibur VI's config tree, battle setting and launcher.

#![forbid(unsafe_code)]
