//! The table as a C header.

use super::{IMAGE_BASE, Kind, Status, Symbol};

/// A header for C99 and C++ with one macro for each of `symbols`.
///
/// The macros start with `SC6_RVA_`, `SC6_OFFSET_`, `SC6_VTABLE_` or `SC6_SIZE_`. That of a stale symbol
/// ends with `_STALE`, so that nobody uses one by accident.
pub fn c_header<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> String {
    let definitions: String = symbols.into_iter().map(definition).collect();
    format!(
        "/* Soulcalibur VI's addresses, offsets and sizes, from the SC6 Modding Docs and sc6-rollback. Made by Lux.\n \
         * They describe one Steam build, and Lux has checked none of them against the game.\n \
         * Add an RVA to the address at which the executable is loaded. */\n\n\
         #ifndef SC6_SYMBOLS_H\n#define SC6_SYMBOLS_H\n\n#include <stdint.h>\n\n\
         /* An RVA plus this is the address that a disassembler shows. */\n\
         #define SC6_IMAGE_BASE UINT64_C({IMAGE_BASE:#X})\n{definitions}\n#endif\n"
    )
}

fn definition(symbol: &Symbol) -> String {
    let (prefix, name) = match symbol.kind {
        Kind::Code | Kind::Data => ("RVA", symbol.full_name()),
        Kind::Field => ("OFFSET", symbol.full_name()),
        Kind::Vtable => ("VTABLE", symbol.full_name()),
        Kind::Size => ("SIZE", symbol.owner.unwrap_or(symbol.name).into()),
    };
    let name = name.replace("::", "_").replace('.', "_");
    let suffix = if symbol.status == Status::Stale { "_STALE" } else { "" };
    let address = symbol.va().map(|va| format!("{va:#X}: ")).unwrap_or_default();
    let doubt =
        if symbol.status == Status::Documented { String::new() } else { format!(" ({})", symbol.status) };
    let Symbol { note, value, .. } = symbol;
    format!("\n/* {address}{note}{doubt} */\n#define SC6_{prefix}_{name}{suffix} UINT32_C({value:#X})\n")
}
