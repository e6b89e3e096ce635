//! The game's own move files.

use std::path::PathBuf;

use lux_moves::{FormatError, MoveFile};

const FIGHTERS: [&str; 6] = ["2b", "ivy", "mitsurugi", "nightmare", "taki", "voldo"];

fn sample(name: &str) -> PathBuf {
    let folder = std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files");
    PathBuf::from(folder).join("khd").join(name)
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn a_sample_cut_anywhere_is_refused() {
    for fighter in FIGHTERS {
        let bytes = std::fs::read(sample(&format!("{fighter}.khd"))).unwrap();
        // Cuts in the last few scripts are the hard ones to notice. The very last byte may be a return
        // that nothing reaches, and without it the file is still whole.
        for size in (4..bytes.len()).step_by(9973).chain(bytes.len() - 1000..bytes.len() - 1) {
            let error = MoveFile::parse(bytes[..size].to_vec()).err();
            assert!(matches!(error, Some(FormatError::CutOff { .. })), "{fighter} cut to {size}");
        }
    }
}
