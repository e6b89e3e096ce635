//! Splits a command into its words, with no shell.

use std::path::Path;

use anyhow::{Result, bail, ensure};

/// The program and its arguments. Quotes of either kind keep spaces, and a backslash is itself, as in a
/// Windows path. The path of a program that exists needs no quotes.
pub fn split(command: &str) -> Result<Vec<String>> {
    let command = command.trim();
    let ends = command.match_indices(' ').map(|(end, _)| end).chain([command.len()]);
    let words = match ends.rev().map(|end| command.split_at(end)).find(|(path, _)| Path::new(path).is_file())
    {
        Some((program, rest)) => [vec![program.to_owned()], quoted_words(rest)?].concat(),
        None => quoted_words(command)?,
    };
    ensure!(!words.is_empty(), "give the program to run, such as ./gate or \"python3 gate.py\"");
    Ok(words)
}

fn quoted_words(text: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_escaped = |next: &char| match quote {
            None => *next == '"' || (cfg!(unix) && matches!(next, ' ' | '\'')),
            Some(open) => open == '"' && *next == '"',
        };
        match letter {
            '\\' => word.get_or_insert_default().push(letters.next_if(is_escaped).unwrap_or(letter)),
            _ if quote == Some(letter) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    if let Some(open) = quote {
        bail!("a quote is still open; close it with {open}");
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_keep_spaces_and_a_backslash_is_itself() {
        let words = split(r#""C:\My Mods\gate.exe"  --in='a b' \\host\x "say \"hi\"" '' $HOME; *"#).unwrap();
        assert_eq!(
            words,
            [r"C:\My Mods\gate.exe", "--in=a b", r"\\host\x", r#"say "hi""#, "", "$HOME;", "*"]
        );
    }

    #[test]
    fn an_empty_command_and_an_open_quote_are_refused() {
        assert!(split(" ").is_err() && split("gate 'a").is_err());
    }
}
