//! The cue ledger.
