//! The way from a cue request to a voice.
