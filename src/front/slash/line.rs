//! Reading a command as it is typed in a chat.

use super::Command;
use crate::{Error, Result, model::limits};
use clap::Parser;
use language::text;

/// Flags without a value, which MemoryRelay also let be followed by `true` or `false`.
const SWITCHES: [&str; 2] = ["--active", "--ai-enhanced"];
/// Any other word after `/forget` is one to look for, whatever it starts with.
const FORGET_FLAGS: [&str; 5] = ["--about", "--conversation", "--period", "--yes", "--dry-run"];

/// Splits at spaces, except within quotes. A quote opens only at the start of a word or a value and
/// closes only at the end of one, so that an apostrophe is a letter.
fn words(line: &str) -> Vec<String> {
    let line = line.replace(['“', '”', '„'], "\"").replace('‘', "'");
    let (mut words, mut rest) = (Vec::new(), line.trim());
    while !rest.is_empty() {
        let bare = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        let flag = &bare[..bare.find('=').filter(|_| bare.starts_with("--")).map_or(0, |at| at + 1)];
        let (word, after) = match quoted(&rest[flag.len()..]) {
            Some((inner, after)) => (format!("{flag}{inner}"), after),
            // Phones turn `--` into a dash.
            None => match bare.strip_prefix(['—', '–']).filter(|name| name.starts_with(char::is_alphabetic)) {
                Some(name) => (format!("--{name}"), &rest[bare.len()..]),
                None => (bare.to_owned(), &rest[bare.len()..]),
            },
        };
        match (words.last().is_some_and(|last: &String| SWITCHES.contains(&last.as_str())), word.as_str()) {
            (true, "true") => {}
            (true, "false") => drop(words.pop()),
            _ => words.push(word),
        }
        rest = after.trim_start();
    }
    words
}

/// What stands in the quotes that `text` starts with, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 2_000;
    let closers: &[char] = match text.chars().next()? {
        '"' => &['"'],
        '\'' => &['\'', '’'],
        _ => return None,
    };
    let text = &text[1..];
    let ends = text[..text.floor_char_boundary(LONGEST)].match_indices(closers);
    let mut parts = ends.map(|(at, quote)| (&text[..at], &text[at + quote.len()..]));
    parts.find(|(_, after)| after.chars().next().is_none_or(char::is_whitespace))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// The arguments of the commands that end in a person's own words, which stay exactly as typed.
fn prose(command: &str, rest: &str) -> Option<Vec<String>> {
    let (id, text) = match command {
        _ if rest == "--help" => return None,
        "forget"
            if words(rest).iter().any(|word| FORGET_FLAGS.iter().any(|flag| word.split('=').next() == Some(flag))) =>
        {
            return None;
        }
        "remember" | "forget" => ("", rest),
        "memory-correct" => first_word(rest),
        _ => return None,
    };
    Some(["--", id, text].into_iter().filter(|part| !part.is_empty()).map(str::to_owned).collect())
}

fn flags_and_words(rest: &str) -> Vec<String> {
    let mut words = words(rest);
    // No command has short flags, so `-j8` is a word of the query. The space hides it from the parser.
    for word in words.iter_mut().filter(|word| {
        word.starts_with('-')
            && (!word.starts_with("--") || word.split('=').next().is_some_and(|name| name.contains(' ')))
    }) {
        word.insert(0, ' ');
    }
    words
}

pub fn parse(line: &str) -> Result<Command> {
    limits::QUERY.check(line.len())?;
    let (name, rest) = first_word(line.trim().trim_start_matches('/'));
    // Telegram's menu has underscores, and in a group it adds the bot's name.
    let name = name.split('@').next().unwrap_or_default().replace('_', "-").to_lowercase();
    let words = [vec![name.clone()], prose(&name, rest).unwrap_or_else(|| flags_and_words(rest))].concat();
    let explain = |error: clap::Error| {
        let lines: Vec<String> = error.to_string().lines().map(|line| text::clip(&text::one_line(line), 200)).collect();
        Error::input(lines.join("\n").trim_start_matches("error: ").replace("Usage: ", "Usage: /").trim())
    };
    Command::try_parse_from(words).map_err(explain)
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn quotes_group_words_and_apostrophes_do_not() {
        for (line, expected) in [
            ("a \"b c\" 'd e' “f g” ‘h i’", &["a", "b c", "d e", "f g", "h i"][..]),
            ("Ines's dog's 'tis 5\" nail", &["Ines's", "dog's", "'tis", "5\"", "nail"]),
            ("'it's mine' --project=\"my app\"", &["it's mine", "--project=my app"]),
            ("this — that —limit 2", &["this", "—", "that", "--limit", "2"]),
            ("--active true --ai-enhanced false x", &["--active", "x"]),
        ] {
            assert_eq!(words(line), expected, "{line}");
        }
    }
}
