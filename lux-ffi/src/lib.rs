//! The C interface of Lux.
