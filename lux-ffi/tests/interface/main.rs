//! The C interface as Rust can see it. `examples/hook` tests it from C and C++.

mod header;
