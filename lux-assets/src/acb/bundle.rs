//! A bank with the `.awb` files that it streams from.

use std::io;
use std::path::Path;

use super::archive::ArchiveFault;
use super::bank::Bank;
use super::error::{BankError, OpenError};
use crate::files;
use crate::stored::{Stored, file_name, same_bytes, stem};

/// What CRI's tools put after the name of a bank to name its `.awb`.
const SUFFIXES: [&str; 3] = ["", "_streamfiles", "_STR"];

/// A bank whose cues are followed into the `.awb` files beside it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bundle {
    /// The bank. Its cues have the faults of their streamed waves too.
    pub bank: Bank,
    /// Each file that the bank streams from.
    pub awbs: Vec<Awb>,
    file: Stored,
    stem: String,
}

/// A file that a bank streams from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Awb {
    /// The name that it has, or should have.
    pub name: String,
    /// The number by which the bank knows it.
    pub port: usize,
    /// Whether it is there, and is the bank's.
    pub state: AwbState,
    file: Option<Stored>,
}

/// Whether the game could stream from an [`Awb`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AwbState {
    /// It has the header that the bank keeps, and the size.
    Fits,
    /// There is no such file.
    Absent,
    /// It is damaged, or another bank's.
    Wrong(ArchiveFault),
}

/// How the sound data of two banks compares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AudioComparison {
    /// Every byte is the same.
    Same,
    /// Some byte differs.
    Different,
    /// What is there is the same, but an `.awb` is absent.
    StreamsAbsent,
}

impl Bundle {
    /// Reads a bank as [`Bank::open`] does, and finds its `.awb` files in any letter case.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let beside = |name: &str| {
            Some(files::resolve(path.parent()?, name)).filter(|path| path.is_file()).map(Stored::OnDisk)
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::gather(Bank::open(path)?, Stored::OnDisk(path.into()), &name, None, beside)
    }

    /// `beside` finds a file by its name. Where `original` has a port's file, only that name will do.
    pub(crate) fn gather(
        mut bank: Bank,
        file: Stored,
        name: &str,
        original: Option<&Self>,
        mut beside: impl FnMut(&str) -> Option<Stored>,
    ) -> Result<Self, OpenError> {
        let (stem, mut awbs) = (stem(name), Vec::new());
        for (number, port) in bank.ports.iter().enumerate().filter(|(_, port)| port.is_used) {
            let mut names = match original.and_then(|original| original.awb_name(number, stem)) {
                Some(name) => vec![name],
                None => usual_names(&bank, number, stem),
            };
            let found = names.iter().enumerate().find_map(|(index, name)| Some((index, beside(name)?)));
            let (index, file) = found.unzip();
            let state = match &file {
                Some(file) => {
                    let fault = file.open().and_then(|mut reader| port.judge(&mut reader, &mut bank.cues));
                    fault.map_err(unreadable(file))?.map_or(AwbState::Fits, AwbState::Wrong)
                }
                None => AwbState::Absent,
            };
            awbs.push(Awb { name: names.swap_remove(index.unwrap_or(0)), port: number, state, file });
        }
        Ok(Self { bank, awbs, file, stem: stem.into() })
    }

    /// The paths that the bank of the `.awb` at `path` may have.
    pub(crate) fn bank_paths(path: &str) -> impl Iterator<Item = String> {
        SUFFIXES.into_iter().filter_map(|suffix| Some(format!("{}.acb", stem(path).strip_suffix(suffix)?)))
    }

    /// The file of this port, if the bank streams from it.
    pub fn awb(&self, port: usize) -> Option<&Awb> {
        self.awbs.binary_search_by_key(&port, |awb| awb.port).ok().map(|index| &self.awbs[index])
    }

    /// The name that a port's file has here, as it would be for a bank named `stem`.
    fn awb_name(&self, port: usize, stem: &str) -> Option<String> {
        let name = &self.awb(port).filter(|awb| awb.file.is_some())?.name;
        Some(name.strip_prefix(&self.stem).map_or_else(|| name.clone(), |suffix| format!("{stem}{suffix}")))
    }

    /// Compares the sound data, inside the banks and streamed. It stops at the first difference.
    pub fn compare_audio(&self, other: &Self) -> Result<AudioComparison, OpenError> {
        let inside = [self, other].map(|bundle| (&bundle.file, bundle.bank.archive.clone()));
        let compare =
            || if same_bytes(inside)? { self.compare_awbs(other) } else { Ok(AudioComparison::Different) };
        compare().map_err(unreadable(&self.file))
    }

    /// Whether the bank's file is that of `other`, and so is each `.awb`.
    pub(crate) fn is_copy_of(&self, other: &Self) -> Result<bool, OpenError> {
        let compare =
            || Ok(self.file.equals(&other.file)? && self.compare_awbs(other)? == AudioComparison::Same);
        compare().map_err(unreadable(&self.file))
    }

    fn compare_awbs(&self, other: &Self) -> io::Result<AudioComparison> {
        if !self.awbs.iter().map(|awb| awb.port).eq(other.awbs.iter().map(|awb| awb.port)) {
            return Ok(AudioComparison::Different);
        }
        let mut comparison = AudioComparison::Same;
        for (own, other) in self.awbs.iter().zip(&other.awbs) {
            match (&own.file, &other.file) {
                (Some(own), Some(other)) if own.equals(other)? => {}
                (Some(_), Some(_)) => return Ok(AudioComparison::Different),
                _ => comparison = AudioComparison::StreamsAbsent,
            }
        }
        Ok(comparison)
    }
}

/// The names that a port's file may have, with the likeliest first. One file goes by the bank's own name,
/// which a modder changes, and several go by the names in the bank.
fn usual_names(bank: &Bank, port: usize, stem: &str) -> Vec<String> {
    let recorded = bank.ports[port].name.as_deref().filter(|_| bank.ports.len() > 1).map(file_name);
    let is_recorded =
        || bank.ports.iter().flat_map(|port| &port.name).any(|it| it.eq_ignore_ascii_case(stem));
    let own = (recorded.is_none() || (port == 0 && !is_recorded())).then_some(stem);
    recorded
        .into_iter()
        .chain(own)
        .flat_map(|name| SUFFIXES.map(|suffix| format!("{name}{suffix}.awb")))
        .collect()
}

fn unreadable(file: &Stored) -> impl Fn(io::Error) -> OpenError {
    |error| BankError::from(error).at(&file.path())
}
