//! Random late and wrong inputs.
