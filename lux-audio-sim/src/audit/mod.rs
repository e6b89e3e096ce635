//! The audit of what was heard.
