//! What modders ask of a move file. Each tool rests on a survey.

mod alignment;
pub mod check;
pub mod cues;
pub mod diff;
pub mod script;
pub mod subject;
pub mod timeline;
