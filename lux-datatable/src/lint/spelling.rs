//! Tells a slip of the hand or the memory from a different word. `LifeMin` is no slip for `LifeMax`.

/// No slip for a known key is longer, which bounds the cost of a comparison.
const LONGEST: usize = 32;
/// A shorter key is one edit from too many real words.
const SHORTEST_FOR_ONE_EDIT: usize = 5;
const SHORTEST_FOR_TWO_LETTERS: usize = 7;

/// What people add to a name without changing what they mean by it.
const PREFIXES: [&str; 7] = ["", "b", "is", "set", "use", "enable", "num"];
const SUFFIXES: [&str; 8] = ["", "mode", "flag", "enabled", "count", "limit", "seconds", "settings"];

/// A key's letters and digits in lower case.
pub struct Spelling {
    letters: Vec<u8>,
    /// A bit for each letter that it has, which rules out most keys without a comparison of text.
    alphabet: u64,
}

impl Spelling {
    pub fn of(key: &str) -> Option<Self> {
        let letters = key.bytes().filter(|byte| !byte.is_ascii_punctuation() && !byte.is_ascii_whitespace());
        let letters: Vec<_> =
            (key.len() <= LONGEST).then(|| letters.map(|byte| byte.to_ascii_lowercase()).collect())?;
        Some(Self { alphabet: letters.iter().fold(0, |bits, letter| bits | 1 << (letter % 64)), letters })
    }

    pub fn is_slip_for(&self, known: &Self) -> bool {
        // No slip drops more than two letters.
        if (known.alphabet & !self.alphabet).count_ones() > 2 {
            return false;
        }
        let (written, known) = (&self.letters, &known.letters);
        let (short, long) = if written.len() < known.len() { (written, known) } else { (known, written) };
        let is_typo = match long.len() - short.len() {
            0 | 1 => known.len() >= SHORTEST_FOR_ONE_EDIT && is_one_edit(short, long),
            2 => known.len() >= SHORTEST_FOR_TWO_LETTERS && is_subsequence(short, long),
            _ => false,
        };
        is_typo || is_padded(written, known) || is_turned_round(written, known)
    }
}

/// One letter added or changed, or two neighbours swapped.
fn is_one_edit(short: &[u8], long: &[u8]) -> bool {
    let same = short.iter().zip(long).take_while(|(a, b)| a == b).count();
    match (&short[same..], &long[same..]) {
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other) => true,
        (rest, [_, other @ ..]) => rest == other || rest.get(1..) == Some(other),
        (_, []) => true,
    }
}

fn is_subsequence(short: &[u8], long: &[u8]) -> bool {
    let mut long = long.iter();
    short.iter().all(|letter| long.any(|other| other == letter))
}

/// `EndlessMode` or `bEndless` for `Endless`, and `RoundCount` for `Rounds`.
fn is_padded(written: &[u8], known: &[u8]) -> bool {
    let stem = known.strip_suffix(b"s").unwrap_or(known);
    PREFIXES
        .iter()
        .filter_map(|prefix| written.strip_prefix(prefix.as_bytes()))
        .flat_map(|rest| [rest.strip_prefix(known), rest.strip_prefix(stem)])
        .flatten()
        .any(|rest| SUFFIXES.iter().any(|suffix| suffix.as_bytes() == rest))
}

/// `MaxLife` for `LifeMax`.
fn is_turned_round(written: &[u8], known: &[u8]) -> bool {
    written.len() == known.len()
        && (1..known.len()).any(|cut| written.starts_with(&known[cut..]) && written.ends_with(&known[..cut]))
}
