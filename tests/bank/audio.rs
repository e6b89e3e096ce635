//! `lux bank check`, `diff` and `list`: whether each cue reaches its audio, in the bank or in an `.awb`.

use std::fs;

use serde_json::{Value, json};

use crate::acb::{BankBuilder, Cell, afs2, hca, list, rows};
use crate::check::{Files, WEAPON, check, folder_with, found};
use crate::common::sample;
use crate::{bank_with, diff};

/// The path of a file beside the bank.
fn beside(name: &str) -> String {
    WEAPON.replace("CS_011_0.acb", name)
}

/// The names of the errors, which must agree with the exit code.
fn errors(modded: Files<'_>, original: Files<'_>) -> Value {
    let run = check(modded, original);
    let errors = found(&run.json(run.code), "error", "finding");
    assert_eq!(run.code, i32::from(errors != json!([])), "{run:?}");
    errors
}

fn streamed() -> BankBuilder {
    bank_with(&[0, 1]).streaming().audio(b"noise")
}

#[test]
fn a_cue_that_reaches_no_audio_is_no_waveform_in_every_command_and_format() {
    for original in [bank_with(&[0, 1]), bank_with(&[0, 1]).old_format()] {
        let wave_gone = original.clone().with("AwbFile", afs2(&[(0, hca(b""))]));
        let link_empty =
            original.clone().with("SynthTable", rows(["ReferenceItems"], [[list(&[1, 0])], [list(&[])]]));
        for modded in [wave_gone, link_empty] {
            for originals in [&[][..], &[(WEAPON, original.build())]] {
                let lines = check(&[(WEAPON, modded.build())], originals).json(1);
                let errors = ["finding", "id"].map(|field| found(&lines, "error", field));
                assert_eq!(errors, [json!(["no_waveform"]), json!([1])]);
            }
            assert_eq!(diff(&original, &modded, &["--json"]).json(1)[0]["change"], "no_waveform");
            let listed = crate::list("a.acb", &modded.build(), &[]).stdout;
            assert!(listed.contains("cue 1 `cue_1` is silent") && !listed.contains("holds all"), "{listed}");
        }
    }
}

#[test]
fn a_zeroed_archive_or_a_wav_in_place_of_hca_is_an_error() {
    let original = bank_with(&[0]);
    for archive in [vec![0; original.awb(0).len()], afs2(&[(0, b"RIFF....WAVE".into())])] {
        let modded = original.clone().with("AwbFile", archive).build();
        assert_eq!(errors(&[(WEAPON, modded)], &[(WEAPON, original.build())]), json!(["no_waveform"]));
    }
}

#[test]
fn a_cue_that_lost_some_of_its_waveforms_is_a_warning() {
    let with = |items| {
        bank_with(&[0, 1]).with("SynthTable", rows(["ReferenceItems"], [[list(items)], [list(&[1, 1])]]))
    };
    let lines = check(&[(WEAPON, with(&[1, 0]).build())], &[(WEAPON, with(&[1, 0, 1, 1]).build())]).json(0);
    assert_eq!(found(&lines, "warning", "finding"), json!(["fewer_waveforms"]));
}

#[test]
fn an_awb_must_have_the_header_that_the_bank_keeps_and_its_size() {
    for bank in [streamed(), streamed().old_format()] {
        let with = |awb| errors(&[(WEAPON, bank.build()), (&beside("CS_011_0.awb"), awb)], &[]);
        let right = bank.awb(0);
        let other = bank.clone().audio(b"another sound").awb(0);
        for wrong in [other, Vec::new(), right[..right.len() - 1].into(), [&right[..], &[0; 99]].concat()] {
            assert_eq!(with(wrong), json!(["wrong_awb"]));
        }
        assert_eq!(with(right), json!([]));
    }
}

#[test]
fn the_waves_of_an_awb_are_judged_too() {
    let mut awb = streamed().awb(0);
    awb[32..].fill(0);
    let files = [(WEAPON, streamed().build()), (&beside("CS_011_0.awb"), awb)];
    assert_eq!(errors(&files, &[]), json!(["no_waveform", "no_waveform"]));
}

#[test]
fn a_stale_md5_is_no_error() {
    let stale = rows(["Name", "Hash"], [[Cell::text("bank"), Cell::Data(vec![0xEE; 16])]]);
    let awb = beside("CS_011_0.awb");
    let modded = [
        (WEAPON, streamed().with("StreamAwbHash", stale).build()),
        (&awb, streamed().audio(b"other").awb(0)),
    ];
    assert_eq!(errors(&modded, &[(WEAPON, streamed().build()), (&awb, streamed().awb(0))]), json!([]));
}

#[test]
fn each_of_two_ports_needs_its_own_awb_and_diff_shows_it() {
    let bank = streamed().ports(&["first", "second"]);
    let [first, second] = ["first.awb", "second.awb"].map(beside);
    let original = [(WEAPON, bank.build()), (&first, bank.awb(0)), (&second, bank.awb(1))];
    let cases = [
        (None, json!(["missing_awb"]), "missing_awb"),
        (Some(bank.awb(0)), json!(["wrong_awb"]), "wrong_awb"),
        (Some(bank.clone().audio(b"other").awb(1)), json!([]), "audio"),
    ];
    for (awb, expected, change) in cases {
        let modded: Vec<_> = original[..2].iter().cloned().chain(awb.map(|awb| (&*second, awb))).collect();
        assert_eq!(errors(&modded, &original), expected);
        let [old, new] = ["game/SoulcaliburVI/Content", "mod"].map(|root| format!("{root}/{WEAPON}"));
        let run = folder_with(&modded, &original).lux(["bank", "diff", &old, &new, "--json"]);
        assert_eq!(run.json(i32::from(change != "audio"))[0]["change"], change);
    }
}

#[test]
fn an_awb_is_named_as_the_original_has_it() {
    let names = ["CS_011_0.awb", "CS_011_0_streamfiles.awb", "CS_011_0_STR.awb"].map(beside);
    let files = |name| [(WEAPON, streamed().build()), (name, streamed().awb(0))];
    for name in &names {
        assert_eq!(errors(&files(&**name), &[]), json!([]));
        for original in &names {
            let expected = if name == original { json!([]) } else { json!(["missing_awb"]) };
            assert_eq!(errors(&files(name), &files(original)), expected, "{name} for {original}");
        }
    }
}

#[test]
fn whether_the_game_streams_a_bank_that_it_did_not_is_not_checked() {
    let modded = [(WEAPON, streamed().build()), (&beside("CS_011_0.awb"), streamed().awb(0))];
    let lines = check(&modded, &[(WEAPON, bank_with(&[0, 1]).build())]).json(0);
    assert!(found(&lines, "not_checked", "message").to_string().contains("the original streams nothing"));
}

#[test]
fn an_awb_without_its_bank_is_held_to_the_games_bank() {
    let awb = beside("CS_011_0.awb");
    let original = [(WEAPON, streamed().build()), (&awb, streamed().awb(0))];
    let with = |audio| errors(&[(&awb, streamed().audio(audio).awb(0))], &original);
    assert_eq!([with(b"other"), with(b"a longer sound")], [json!([]), json!(["wrong_awb"])]);
}

/// The `.awb` that a sample bank's last `AFS2` header asks for, with `audio` in each wave.
fn awb_for(bank: &[u8], audio: u8) -> Vec<u8> {
    let header = &bank[bank.windows(4).rposition(|bytes| bytes == b"AFS2").unwrap()..];
    let word = |at: usize| u32::from_le_bytes(header[at..at + 4].try_into().unwrap()) as usize;
    let offsets: Vec<_> = (0..=word(8)).map(|index| word(16 + 2 * word(8) + 4 * index)).collect();
    let mut awb = header[..offsets[0]].to_vec();
    for end in &offsets[1..] {
        awb.resize(awb.len().next_multiple_of(32), 0);
        awb.extend(hca(b""));
        awb.resize(*end, audio);
    }
    awb
}

#[test]
#[ignore = "needs LUX_SAMPLES"]
fn every_sample_bank_passes_against_itself_with_other_audio_in_it() {
    let expected: Value = serde_json::from_slice(&fs::read(sample("acb/expected.json")).unwrap()).unwrap();
    for (name, facts) in expected.as_object().unwrap() {
        let old = fs::read(sample(&format!("acb/{name}"))).unwrap();
        let mut new = old.clone();
        // Past the header of the first wave inside the bank. `stream_only.acb` has none.
        if name != "stream_only.acb" {
            let archive = old.windows(4).position(|bytes| bytes == b"AFS2").unwrap();
            new[archive + 400..][..500].iter_mut().for_each(|byte| *byte ^= 0x55);
        }
        let awb = beside("CS_011_0.awb");
        let files = |bank: &[u8], audio| {
            let streams = (facts["streams"] == true).then(|| (&*awb, awb_for(bank, audio)));
            [(WEAPON, bank.to_vec())].into_iter().chain(streams).collect::<Vec<_>>()
        };
        let lines = check(&files(&new, 2), &files(&old, 1)).json(0);
        let findings: Vec<_> = lines.iter().map(|line| &line["finding"]).collect();
        assert_eq!(findings, ["loaded", "cues_kept", "not_checked"], "{name}");
    }
}
