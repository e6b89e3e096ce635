//! The table of addresses and offsets, and `lux symbols`.

mod common;

use std::collections::BTreeSet;
use std::process::Command;

use common::{Folder, lux};
use lux_core::Gate;
use lux_core::symbols::{self, Kind, Status, Symbol};
use serde_json::json;

fn names(query: &str) -> Vec<String> {
    symbols::search(query).into_iter().map(Symbol::full_name).collect()
}

#[test]
fn the_gates_sites_are_those_in_the_table() {
    for gate in Gate::ALL {
        let sites: BTreeSet<_> =
            symbols::all().filter(|symbol| symbol.gate == Some(gate)).filter_map(Symbol::va).collect();
        assert_eq!(sites, gate.sites().iter().copied().collect(), "{gate}");
    }
}

#[test]
fn the_actor_gate_has_its_seven_sites_and_the_round_timers_is_disputed() {
    for (site, address, status) in [
        ("11", "0x1403F8410", "documented"),
        ("20", "0x1403FBDF0", "documented"),
        ("21", "0x1403FBF30", "documented"),
        ("21b", "0x140437590", "disputed"),
        ("22", "0x1403D0590", "documented"),
        ("22b", "0x1404865B0", "documented"),
        ("22c", "0x140486C60", "documented"),
    ] {
        let found = &lux(["symbols", address, "--json"]).json(0)[0];
        assert_eq!([&found["gate"], &found["status"]], ["actor", status], "{site}");
        assert!(found["note"].as_str().unwrap().starts_with(&format!("Site {site}.")), "{found}");
    }
    assert_eq!(names("ActorTickGate").len(), 7);
}

#[test]
fn the_dispatchers_pointer_and_vtable_are_reported() {
    let found = lux(["symbols", "VfxDispatcher", "--status", "reported", "--json"]).json(0);
    let addresses: BTreeSet<_> = found.iter().filter_map(|symbol| symbol["va"].as_str()).collect();
    assert_eq!(addresses, ["0x14470D188", "0x14337C4F8"].into());
}

#[test]
fn the_slow_motion_selector_is_said_to_be_a_float() {
    assert!(symbols::search("chara+0x3510")[0].note.starts_with("A float."));
}

#[test]
fn every_symbol_is_found_by_its_own_name_and_number() {
    for symbol in symbols::all() {
        assert_eq!(symbols::search(&symbol.full_name())[0], symbol);
        let numbers = match symbol.owner {
            Some(owner) => [format!("{owner}+{:#x}", symbol.value), format!("{:#x}", symbol.value)],
            None => [format!("{:#x}", symbol.va().unwrap()), format!("{:#x}", symbol.rva().unwrap())],
        };
        assert!(numbers.iter().all(|number| symbols::search(number).contains(&symbol)), "{symbol:?}");
    }
}

#[test]
fn no_address_is_listed_twice() {
    let mut seen = BTreeSet::new();
    assert!(symbols::all().filter_map(Symbol::rva).all(|rva| seen.insert(rva)));
}

#[test]
fn two_fields_at_one_offset_are_marked() {
    let fields: Vec<_> = symbols::all().filter(|symbol| symbol.kind == Kind::Field).collect();
    let mut unmarked = BTreeSet::new();
    for field in fields.iter().filter(|field| field.status == Status::Documented) {
        assert!(unmarked.insert((field.owner, field.value)), "{field:?}");
    }
    let at_0x3a8 = symbols::search("BM+0x3A8");
    assert_eq!(at_0x3a8.iter().map(|field| field.status).collect::<Vec<_>>(), [Status::Conflict; 2]);
}

#[test]
fn the_position_query_and_the_old_move_provider_are_stale() {
    for query in ["0x1408D0BB0", "0x1403F4960", "0x14045FC70", "0x140467FE0", "chara+0x1438"] {
        assert_eq!(symbols::search(query)[0].status, Status::Stale, "{query}");
    }
}

#[test]
fn an_address_is_found_however_a_tool_writes_it() {
    for query in [
        "0x1403110B0",
        "0X3110b0",
        "1403110b0",
        "3110B0h",
        "00000001`403110b0",
        "3215536",
        "SoulcaliburVI.exe+3110B0",
        "SoulcaliburVI+0x3110B0",
        "game.exe+3110B0",
        "0x140311000 + 0xB0",
    ] {
        assert_eq!(names(query), ["LuxAudio_FireSoundCue_ViaVfxDispatcher"], "{query}");
    }
}

#[test]
fn an_offset_is_found_in_every_owner_or_in_one() {
    assert_eq!(names("+0x398"), ["ALuxBattleManager::NumPlayerCharas", "ALuxTraceManager::EffectSlotA"]);
    assert_eq!(names("traceMgr+0x398"), ["ALuxTraceManager::EffectSlotA"]);
    assert_eq!(names("vmCtx + 0xCF0"), ["FLuxMoveCommandPlayer::nPostATKRemainingDelayFrames"]);
}

#[test]
fn a_name_is_found_by_any_part_in_any_case_or_by_its_other_name() {
    assert_eq!(names("fire-sound-cue"), ["LuxAudio_FireSoundCue_ViaVfxDispatcher"]);
    assert_eq!(names("launcher endless"), ["ULuxUIBattleLauncher::SetEndlessMode"]);
    assert_eq!(names("ALuxTraceManager_Active_Impl"), ["ALuxTraceManager::Active_Impl"]);
    assert_eq!(names("WorldTickGate"), ["LuxBattle_PerFrameTick"]);
    assert_eq!(names("060"), ["LuxActor_InitCharacterVoice_Char060_AudioMaps"]);
}

#[test]
fn notes_are_searched_when_no_name_matches() {
    assert_eq!(names("foley"), ["LuxAudio_LookupStageMaterialSoundTable"]);
    assert!(names("0x2A").is_empty() && names("::").is_empty());
}

#[test]
fn the_command_gives_an_address_as_va_and_rva() {
    let found = lux(["symbols", "PerFrameTick", "--json"]).json(0);
    let fields = ["name", "va", "rva", "offset", "gate", "status"].map(|field| &found[0][field]);
    assert_eq!(
        json!(fields),
        json!(["LuxBattle_PerFrameTick", "0x1402DBC60", "0x2DBC60", null, "world", "documented"])
    );
    let table = lux(["symbols", "PerFrameTick"]).stdout;
    assert!(table.lines().nth(1).unwrap().starts_with("0x1402DBC60  0x2DBC60"), "{table}");
}

#[test]
fn the_command_gives_offsets_and_sizes_no_address() {
    let found = lux(["symbols", "FActiveAttackSlot", "--json"]).json(0);
    let fields = |index: usize| json!(["va", "rva", "offset", "size"].map(|field| &found[index][field]));
    assert_eq!(fields(6), json!([null, null, "0x38", null]));
    assert_eq!(fields(9), json!([null, null, null, "0x44"]));
}

#[test]
fn with_no_query_the_command_lists_everything_or_one_status() {
    assert_eq!(lux(["symbols", "--json"]).json(0).len(), symbols::all().count());
    let stale = lux(["symbols", "--json", "--status", "stale"]).json(0);
    assert!(!stale.is_empty() && stale.iter().all(|symbol| symbol["status"] == "stale"));
}

#[test]
fn a_query_that_finds_nothing_is_refused_with_the_nearest() {
    lux(["symbols", "FireSondCue"]).assert_refused(&["did you mean `FireSoundCue`"]);
    lux(["symbols", "0x1403110C2"]).assert_refused(&["0x12 past `LuxAudio_FireSoundCue_ViaVfxDispatcher`"]);
}

#[test]
fn the_header_has_one_macro_for_each_symbol() {
    let header = lux(["symbols", "--header"]).stdout;
    let macros: BTreeSet<_> =
        header.lines().filter_map(|line| line.strip_prefix("#define ")?.split(' ').next()).collect();
    // The include guard and the image base are the other two.
    assert_eq!(macros.len(), symbols::all().count() + 2);
    assert!(macros.contains("SC6_RVA_ALuxTraceManager_GetTracePosition_Impl_STALE"));
    assert!(macros.iter().all(|name| !name.contains("__")), "C++ reserves such names");
    assert_eq!(lux(["symbols", "--header", "--json"]).json(0), [json!({ "header": header })]);
}

#[test]
#[cfg_attr(not(unix), ignore = "needs cc")]
fn the_header_compiles_without_warnings_as_c99_and_cpp17() {
    let folder = Folder::new();
    folder.write("sc6.h", folder.lux(["symbols", "--header"]).stdout);
    let source = folder.write(
        "use.c",
        r#"#include "sc6.h"
           #include "sc6.h"
           #if SC6_IMAGE_BASE + SC6_RVA_LuxAudio_FireSoundCue_ViaVfxDispatcher != 0x1403110B0 \
               || SC6_OFFSET_ALuxBattleChara_AudioFlags != 0x394 || SC6_SIZE_FLuxCapsule != 0x50 \
               || SC6_VTABLE_UAtomComponent_SetActive != 0xA08
           #error
           #endif
        "#,
    );
    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++17"]] {
        let flags = ["-Wall", "-Wextra", "-Wundef", "-pedantic", "-Werror", "-fsyntax-only"];
        let run = Command::new("cc").args(language).args(flags).arg(&source).output().expect("cc");
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    }
}
