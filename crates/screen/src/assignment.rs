//! The value assigned to a label in a config file, a command line, a query string, markup or code.

use crate::{
    label::{Demand, Label},
    prose,
    shape::{
        self, has_digit, has_lower, has_upper, is_description, is_expression, is_ordinary, is_placeholder, is_random,
    },
    span::{self, head, is_blank, is_line_end, is_name, run, skip, starts_with_any_case, tail},
    words::{CODE, CONTINUATIONS, FLAG_NOUNS, UNITS},
};
use std::ops::Range;

/// Longer ones first. A comparison with a literal gives the secret away as an assignment does.
const OPERATORS: [&str; 12] = ["===", "!==", "==", "!=", ":=", "=>", "?=", "=", ":", "：", "＝", "%3D"];

pub fn value(text: &str, name: Range<usize>, label: Label) -> Option<Range<usize>> {
    let closed = skip(text, name.end, |c| matches!(c, '"' | '\'' | '`' | '\\' | ']' | '*' | '”' | '」' | '】'));
    let at = skip(text, closed, is_blank);
    let rest = &text[at..];
    if let Some(start) = value_field(text, at) {
        return assigned(text, name, start, label);
    }
    if let Some(operator) = OPERATORS.iter().find(|operator| rest.starts_with(**operator)) {
        return if rest.starts_with("::") { None } else { assigned(text, name, at + operator.len(), label) };
    }
    let (before, written) = (&text[..name.start], &text[name.clone()]);
    let is_spaced = at > name.end && closed == name.end;
    match rest.chars().next()? {
        '>' if before.ends_with(['<', ':']) => {
            let inner = run(head(&rest[1..], 256), |c| c != '<' && c != '\n');
            (rest[1 + inner.len()..].starts_with("</") && label.is_literal(inner)).then(|| at + 1..at + 1 + inner.len())
        }
        '(' if written.starts_with("set") || written.starts_with("with") => literal(text, at + 1, label),
        // As in `define("DB_PASSWORD", "…")`, but not a list of names.
        ',' if closed > name.end && before.trim_end_matches(['"', '\'']).ends_with('(') => {
            span::quoted(text, skip(text, at + 1, is_blank)).filter(|value| label.is_evident(&text[value.clone()]))
        }
        '|' if at > name.end && before.trim_end_matches([' ', '*', '`']).ends_with('|') => {
            let cell = span::value(text, skip(text, at + 1, is_blank));
            let word = &text[cell.clone()];
            (label.is_evident(word) && (label.takes_words() || is_random(word))).then_some(cell)
        }
        '-' | '<' | '[' => None,
        _ if is_spaced && (written.starts_with('-') || before.ends_with("ENV ")) => {
            let value = span::value(text, at);
            let word = &text[value.clone()];
            let is_usage = !has_lower(word) && !has_digit(word);
            (label.is_literal(word) && !is_usage && !is_ordinary(word) && !is_flag_noun(word)).then_some(value)
        }
        _ => None,
    }
}

fn is_flag_noun(word: &str) -> bool {
    FLAG_NOUNS.has(word.trim_end_matches('s'))
}

/// Where the value starts in `name: API_KEY, value: …`, in its YAML, JSON and XML spellings.
fn value_field(text: &str, at: usize) -> Option<usize> {
    let field = skip(text, at, |c| c.is_ascii_whitespace() || matches!(c, ',' | '"' | '\\'));
    starts_with_any_case(&text[field..], "value").then_some(())?;
    let operator = skip(text, field + "value".len(), |c| matches!(c, '"' | '\\'));
    text[operator..].starts_with([':', '=']).then_some(operator + 1)
}

fn literal(text: &str, at: usize, label: Label) -> Option<Range<usize>> {
    span::quoted(text, at).filter(|value| {
        let value = &text[value.clone()];
        // In `"password: " + input + "."` the quote after the label closes a string.
        let is_between_strings =
            value.starts_with([' ', ')', ',', ';']) || value.trim_end().ends_with('+') && value.starts_with('+');
        !is_between_strings && label.is_string(value)
    })
}

/// The value after an operator that ends at `after`.
fn assigned(text: &str, name: Range<usize>, after: usize, label: Label) -> Option<Range<usize>> {
    let bold = if text[after..].starts_with("** ") { 2 } else { 0 };
    let at = skip(text, after + bold, is_blank);
    let rest = &text[at..];
    if let Some(value) = span::quoted(text, at) {
        let is_command = text[..at].ends_with('=') && rest.starts_with('`') && text[value].contains(' ');
        return literal(text, at, label).filter(|_| !is_command);
    }
    if rest.starts_with(['\n', '\r', '|', '>']) {
        return on_next_line(text, at, label).filter(|_| !text[..after].ends_with('='));
    }
    if let Some(default) = after_type(text, at) {
        return literal(text, default, label);
    }
    if let Demand::Digits(..) = label.demand {
        return prose::digits(text, at, label);
    }
    let mut value = span::bare(text, at);
    if text[..name.start].ends_with(['?', '&']) {
        value.end = at + run(&text[value.clone()], |c| c != '&' && c != '#').len();
    }
    let bare = Bare {
        before: &text[..name.start],
        name: &text[name.clone()],
        operator: &text[name.end..at],
        word: &text[value.clone()],
        following: &text[value.end..],
    };
    if label.takes_words()
        && !bare.is_shell()
        && let Some(len) = prose::phrase(rest, label)
    {
        return Some(at..at + len);
    }
    (bare.is_secret(label) && !bare.is_stand_in(rest)).then_some(value)
}

/// An assignment without quotes, where a secret and the name of a variable look much alike.
struct Bare<'a> {
    before: &'a str,
    name: &'a str,
    /// With the blanks around it.
    operator: &'a str,
    word: &'a str,
    following: &'a str,
}

impl Bare<'_> {
    /// `name=value`, but not as an argument of a call.
    fn is_shell(&self) -> bool {
        matches!(self.operator, "=" | "%3D") && !self.following.starts_with([',', ')']) && !self.before.ends_with('(')
    }

    fn is_environment(&self) -> bool {
        self.is_shell() && !has_lower(self.name)
    }

    fn is_secret(&self, label: Label) -> bool {
        let word = self.word;
        if label.is_evident(word) {
            let is_measure = shape::is_number(word) && UNITS.has(prose::next_word(self.following));
            let is_test_report =
                self.name == "PASS" && self.operator.starts_with(':') && starts_with_any_case(word, "test");
            !is_measure && !is_test_report && !self.is_name_in_code()
        } else if label.demand == Demand::Random {
            // In an address, even what looks like a hash is a key.
            self.before.ends_with(['?', '&']) && word.len() >= 20 && !word.contains(['-', '/', '.']) && is_random(word)
        } else if self.is_shell() {
            label.is_literal(word) && (self.is_environment() || !(names_secret(word) || word == self.name))
        } else {
            self.stands_alone()
                && !self.is_reference()
                && (word == "secret" || !is_ordinary(word) && !is_description(word))
                && label.is_literal(word)
        }
    }

    fn is_stand_in(&self, rest: &str) -> bool {
        // In the environment a dot is only a character.
        let is_plain = self.is_environment() && !self.word.contains(['(', '[']) && !self.word.contains("env");
        self.following.starts_with("...")
            || self.following.starts_with('…')
            || is_placeholder(self.word)
            || (!is_plain && is_expression(rest))
    }

    /// A name with a digit in it, such as `password2` or `X509Credential`, where code would have one.
    fn is_name_in_code(&self) -> bool {
        let word = self.word;
        let is_code =
            [",", ";", ")", " |"].iter().any(|end| self.following.starts_with(end)) || self.operator.contains("==");
        let is_long_name = word.len() >= 12 && has_upper(word) && has_lower(word) && word.ends_with(char::is_lowercase);
        is_code
            && !self.is_shell()
            && (is_variable(word) || (is_long_name && word.chars().all(is_name) && !is_random(word)))
    }

    /// Whether the word is all there is to the value: it ends its line, its field or its clause.
    fn stands_alone(&self) -> bool {
        let line = span::run_back(tail(self.before, 80), |c| c != '\n');
        let rest = self.following.trim_start_matches([',', '.']);
        let next = prose::next_word(rest);
        let is_field = !next.is_empty() && head(rest, 32).trim_start()[next.len()..].starts_with(':');
        let goes_on = (is_field || CONTINUATIONS.has(next)) && !line.contains(['{', '(']) && !has_upper(self.word);
        let is_cjk = self.following.starts_with(|c| c > '\u{3000}');
        goes_on || is_cjk || (!self.following.starts_with(',') && is_line_end(rest))
    }

    /// Whether a word without digits is a variable, a type or part of a longer name.
    fn is_reference(&self) -> bool {
        let word = self.word;
        let is_declared = ["const ", "let ", "var ", ".", ", "].iter().any(|keyword| self.before.ends_with(keyword));
        let is_type = ["Str", "String", "Type", "Field", "Hash", "Input"].iter().any(|ending| word.ends_with(ending));
        (self.operator.starts_with(" =") && (is_declared || word.contains('_')))
            || (self.operator == ":" && self.before.ends_with(['"', '\'']))
            || (has_lower(self.name) && names_secret(word))
            || (self.operator.starts_with(" =") && word == "secret")
            || (word.starts_with(char::is_lowercase) && has_upper(word) && self.name.contains("Key"))
            || is_type
    }
}

/// A name such as `password2` or `arg1`.
fn is_variable(word: &str) -> bool {
    let stem = word.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(word);
    CODE.has(stem) || (!has_digit(stem) && names_secret(stem))
}

/// A variable such as `db_password` or `userToken`.
fn names_secret(word: &str) -> bool {
    word.chars().all(is_name) && (word.contains('_') || has_upper(word) || word.len() <= 5) && Label::of(word).is_some()
}

/// Where the default starts in `password: str = "…"`.
fn after_type(text: &str, at: usize) -> Option<usize> {
    let end = skip(text, at, |c| is_name(c) || "&[]<>?".contains(c));
    (end > at && text[end..].starts_with(" = ")).then_some(end + 3)
}

/// A YAML block scalar, or a value alone on the line under its label.
fn on_next_line(text: &str, at: usize, label: Label) -> Option<Range<usize>> {
    let line_end = skip(text, at, |c| matches!(c, '|' | '>' | '-' | '\r'));
    text[line_end..].starts_with('\n').then_some(())?;
    let start = skip(text, line_end, |c| c.is_whitespace() || c == '`');
    let value = span::value(text, start);
    let word = &text[value.clone()];
    let is_block = text[at..].starts_with(['|', '>']);
    let is_secret =
        if is_block { label.is_literal(word) } else { label.is_evident(word) && !is_expression(&text[start..]) };
    (is_secret && (word.len() > 64 || is_line_end(&text[value.end..]))).then_some(value)
}
