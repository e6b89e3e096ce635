//! CRI cue sheets.
