//! The native half of the Python package `lux_emu`. It converts arguments and results, and leaves all
//! else to the libraries. A doc comment on an exported item is its Python docstring.

#![forbid(unsafe_code)]
#![expect(missing_debug_implementations, reason = "only Python sees these types, by their `repr`")]

mod arguments;
mod banks;
mod capsule;
mod config;
mod document;
mod emulator;
mod error;
mod events;
mod long_call;
mod move_file;
mod results;
mod scenario;
mod trial;

/// The native half of `lux_emu`.
#[pyo3::pymodule]
mod _lux {
    #[pymodule_export]
    use crate::banks::{Bank, check_mod, voice_bank_paths, weapon_bank_path};
    #[pymodule_export]
    use crate::capsule::{BoneTransform, place_capsule};
    #[pymodule_export]
    use crate::config::Config;
    #[pymodule_export]
    use crate::emulator::Emulator;
    #[pymodule_export]
    use crate::events::Events;
    #[pymodule_export]
    use crate::move_file::MoveFile;
    #[pymodule_export]
    use crate::trial::Trial;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
