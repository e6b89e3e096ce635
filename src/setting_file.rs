//! Battle settings as JSON files.
