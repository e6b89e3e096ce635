//! Checks of a sound mod's folder.
