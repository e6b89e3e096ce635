//! Move files.
