//! Poses from glTF.
