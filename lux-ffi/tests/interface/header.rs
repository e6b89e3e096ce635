use std::path::Path;

/// The C interface, and the files of the game's records that it passes on.
const SOURCES: [&str; 3] = ["src/lib.rs", "../lux-audio-sim/src/tween.rs", "../lux-trace/src/records.rs"];

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let bindings = SOURCES.iter().fold(builder, |builder, source| builder.with_src(root.join(source)));
    let mut generated = Vec::new();
    bindings.generate().unwrap().write(&mut generated);

    let header = root.join("include/lux.h");
    if std::env::var_os("LUX_BLESS").is_some() {
        std::fs::write(&header, &generated).unwrap();
    }
    let is_current = std::fs::read(header).unwrap() == generated;
    assert!(is_current, "include/lux.h is stale; run `LUX_BLESS=1 cargo test -p lux-ffi header`");
}
