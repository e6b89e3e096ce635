//! Finding symbols by what a modder has at hand: part of a name, or a number from a debugger.

use super::{IMAGE_BASE, Symbol, all};

/// The symbols that `query` names: those whose whole name it is, and then in the table's order.
///
/// - Words are looked for in names, whatever their case and punctuation, and failing that in notes.
/// - A number is a VA, an RVA, an offset or a size. It is hex, and without a leading 0 it may be decimal too.
/// - `0x1403E1FC0+0x2A` and `SoulcaliburVI.exe+3110B0` are addresses, and `chara+0x394` and `+0x394`
///   are offsets in the owners whose names hold the part before the sign.
pub fn search(query: &str) -> Vec<&'static Symbol> {
    let query = Query::parse(query);
    let is_named = |symbol: &&Symbol| query.has_number_of(symbol) || query.has_name_of(symbol);
    let mut found: Vec<_> = all().filter(is_named).collect();
    if found.is_empty() {
        found.extend(all().filter(|symbol| query.is_in(symbol.note)));
    }
    let whole = query.words.concat();
    found.sort_by_key(|symbol| letters(symbol.name) != whole && letters(&symbol.full_name()) != whole);
    found
}

/// For an address, the symbol that starts closest below it and the distance from there. The pages give
/// no lengths, so the address may well be in some other function.
pub fn nearest_below(query: &str) -> Option<(&'static Symbol, u32)> {
    let rva = *Query::parse(query).rvas.first()?;
    all().filter_map(|symbol| Some((symbol, rva.checked_sub(symbol.rva()?)?))).min_by_key(|&(_, past)| past)
}

#[derive(Default)]
struct Query {
    words: Vec<String>,
    rvas: Vec<u32>,
    offsets: Vec<u64>,
    owner: String,
}

impl Query {
    fn parse(text: &str) -> Self {
        let Some((base, offset)) = text.rsplit_once('+') else {
            let numbers = readings(text);
            let mut words: Vec<_> = text.split_whitespace().map(letters).collect();
            // `0x50` is a number, while `acb` and `060` are parts of names as well.
            if !numbers.is_empty() && letters(text).starts_with("0x") {
                words.clear();
            }
            return Self { words, rvas: rvas(&numbers, 0), offsets: numbers, owner: String::new() };
        };
        let offsets = readings(offset);
        match (letters(base).as_str(), readings(base).first()) {
            (_, Some(&address)) => Self { rvas: rvas(&offsets, address), ..Self::default() },
            (module, _) if module.starts_with("soulcalibur") || module.ends_with("exe") => {
                Self { rvas: rvas(&offsets, 0), ..Self::default() }
            }
            (owner, _) => Self { offsets, owner: spelt_out(owner).into(), ..Self::default() },
        }
    }

    fn has_number_of(&self, symbol: &Symbol) -> bool {
        match symbol.owner {
            None => self.rvas.contains(&symbol.value),
            Some(owner) => {
                self.offsets.contains(&symbol.value.into()) && letters(owner).contains(&self.owner)
            }
        }
    }

    fn has_name_of(&self, symbol: &Symbol) -> bool {
        self.is_in(&symbol.full_name()) || symbol.alias.is_some_and(|alias| self.is_in(alias))
    }

    fn is_in(&self, text: &str) -> bool {
        let text = letters(text);
        self.words.iter().any(|word| !word.is_empty()) && self.words.iter().all(|word| text.contains(word))
    }
}

/// The owner that one of the pages' abbreviations stands for.
fn spelt_out(owner: &str) -> &str {
    match owner {
        "bm" => "battlemanager",
        "tracemgr" => "tracemanager",
        "vmctx" => "fluxmovecommandplayer",
        _ => owner,
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What `text` can mean as a number, hex first. Debuggers write ``00000001`403110b0`` and `3110B0h`.
fn readings(text: &str) -> Vec<u64> {
    let text = text.trim().to_ascii_lowercase().replace(['`', '_'], "");
    let hex = text.strip_prefix("0x").or_else(|| text.strip_suffix('h')).unwrap_or(&text);
    let decimal = text.parse().ok().filter(|_| !text.starts_with('0'));
    u64::from_str_radix(hex, 16).into_iter().chain(decimal).collect()
}

/// Each number past `base`, taken as a VA if it is large enough and otherwise as an RVA.
fn rvas(numbers: &[u64], base: u64) -> Vec<u32> {
    let relative = |address: u64| u32::try_from(address.checked_sub(IMAGE_BASE).unwrap_or(address)).ok();
    numbers.iter().filter_map(|number| relative(number.checked_add(base)?)).collect()
}
