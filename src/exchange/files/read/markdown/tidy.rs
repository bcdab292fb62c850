//! Rewrites notes as people type them into CommonMark, in stretches that can be parsed one by one.

use crate::{Result, exchange::files::read::text::Text, model::limits};
use regex::Regex;
use std::sync::LazyLock;

/// A stretch ends at the first new block after so many bytes.
const STRETCH: usize = 64 * 1024;
const DEEPEST: usize = 20;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a tested pattern")
}

static BULLET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:[-*+–—−→]|\(?[0-9]{1,3}[.)])(?:\s+|$)|[•◦▪▫‣⁃·●○■□►▸➤・\u{f0b7}]\s*|[0-9]{1,3}、)")
});
static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*_—=] *){3,}$"));
static ONLY_TAGS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:</?(?:details|div|p|br|hr|center|ul|ol)(?: [^>]*)?/?>\s*)+$"));
static BOLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*\*([^*]{1,60}[^*.!?])\*\*:?$"));
/// What CommonMark would swallow: an HTML block, or the definition of a link.
static SWALLOWED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:</?[A-Za-z][-A-Za-z0-9]*(?:[ />]|$)|\[[^\]]+\]:)"));

#[derive(Default)]
pub struct Stretch {
    pub text: String,
    /// For each line, where it starts in `text` and its number in the file.
    starts: Vec<(usize, usize)>,
}

impl Stretch {
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts[..self.starts.partition_point(|(start, _)| *start <= offset)].last().map_or(1, |(_, line)| *line)
    }
}

pub struct Tidy<'a> {
    text: Text<'a>,
    line: usize,
    /// The indent of each open bullet.
    bullets: Vec<usize>,
    /// The marks and the indent of the open code fence.
    fence: Option<(String, usize)>,
    previous: String,
    stretch: Stretch,
}

/// What a line says after its bullet, if it has one.
fn after_bullet(line: &str) -> Option<String> {
    let mut letters = line.chars();
    let rest = match (letters.next()?, letters.next()) {
        ('☐' | '☑' | '☒', _) => line,
        ('[', Some(' ' | 'x' | 'X')) if line[2..].starts_with("] ") => line,
        _ if let Some(bullet) = BULLET.find(line) => &line[bullet.end()..],
        // "-v" is an option, and "*very* good" is emphasis.
        ('-', Some(first))
            if first.is_alphabetic()
                && (!first.is_ascii_lowercase() || letters.next().is_some_and(char::is_alphabetic)) =>
        {
            &line[1..]
        }
        ('*' | '+', Some(first)) if first.is_alphabetic() && !line[1..].contains('*') => &line[1..],
        _ => return None,
    };
    let boxed = |(mark, task): (&str, &str)| Some(format!("{task} {}", rest.strip_prefix(mark)?.trim_start()));
    Some(
        [("☐", "[ ]"), ("[] ", "[ ]"), ("☑", "[x]"), ("☒", "[x]")]
            .into_iter()
            .find_map(boxed)
            .unwrap_or_else(|| rest.to_owned()),
    )
}

fn heading(line: &str) -> Option<String> {
    let words = line.trim_start_matches('#');
    let marks = &line[..line.len() - words.len()];
    // "#garden" is a tag, and "#12" an issue.
    let starts = words.starts_with(|c: char| c.is_whitespace() || c.is_uppercase())
        || words.get(4..5) == Some("-") && words.starts_with("20");
    (marks.len() > 1 || (marks.len() == 1 && starts))
        .then(|| format!("{} {}", &marks[..marks.len().min(6)], words.trim()))
}

fn literal(words: &str) -> String {
    format!("{}{words}", if SWALLOWED.is_match(words) { "\\" } else { "" })
}

impl<'a> Tidy<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, line: 0, bullets: Vec::new(), fence: None, previous: String::new(), stretch: Stretch::default() }
    }

    /// The line as CommonMark, and whether a block at the top level starts with it.
    fn rewrite(&mut self, line: &str) -> (String, bool) {
        let words = line.trim();
        let blanks = &line[..line.len() - line.trim_start().len()];
        let indent: usize = blanks.chars().map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        let margin = |bullets: &[usize]| "  ".repeat(bullets.len());
        if let Some((marks, opened_at)) = &self.fence {
            let cut = line.bytes().take(*opened_at).take_while(u8::is_ascii_whitespace).count();
            let closes = words.starts_with(marks.as_str()) && words.chars().all(|mark| marks.contains(mark));
            self.fence.take_if(|_| closes);
            return (margin(&self.bullets) + if closes { words } else { line[cut..].trim_end() }, false);
        }
        if words.is_empty() || ONLY_TAGS.is_match(words) {
            return (String::new(), false);
        }
        if RULE.is_match(words) {
            // Under a sentence it is a divider, and does not make a heading of it.
            let underlines =
                self.bullets.is_empty() && self.previous.len() <= 60 && !self.previous.ends_with(['.', '!', '?']);
            self.bullets.clear();
            let is_underline = underlines
                && !self.previous.is_empty()
                && !self.previous.starts_with('#')
                && words.starts_with(['-', '=']);
            return (if is_underline { words.replace(' ', "") } else { "\n***".to_owned() }, false);
        }
        let bold = BOLD.captures(words).filter(|_| indent == 0).map(|bold| format!("###### {}", &bold[1]));
        if let Some(heading) =
            bold.or_else(|| heading(words).filter(|_| self.bullets.last().is_none_or(|&open| indent <= open)))
        {
            self.bullets.clear();
            return (heading, true);
        }
        if let Some(rest) = after_bullet(words) {
            self.bullets.retain(|&open| open + 1 < indent);
            self.bullets.truncate(DEEPEST);
            let rewritten = (format!("{}- {}", margin(&self.bullets), literal(&rest)), self.bullets.is_empty());
            self.bullets.push(indent);
            return rewritten;
        }
        let mark = words.chars().next().filter(|mark| matches!(mark, '`' | '~'));
        let marks: String = words.chars().take_while(|&c| Some(c) == mark).collect();
        let fences = marks.len() >= 3 && !words[marks.len()..].contains('`');
        let leads = words.ends_with(':') && words.len() <= 60 && words.starts_with(char::is_uppercase);
        let open = self.bullets.len();
        if self.previous.is_empty() || fences || leads || words.starts_with(['|', '>']) {
            self.bullets.retain(|&open| open < indent);
        }
        self.fence = fences.then_some((marks, blanks.len()));
        let gap = if self.bullets.len() < open { "\n" } else { "" };
        (
            format!("{gap}{}{}", margin(&self.bullets), literal(words)),
            self.bullets.is_empty() && self.previous.is_empty(),
        )
    }

    pub fn stretch(&mut self) -> Result<Option<Stretch>> {
        while let Some(line) = self.text.line()? {
            self.line += 1;
            let (rewritten, starts_block) =
                self.rewrite(&line.replace(['\u{a0}', '\u{202f}'], " ").replace('\u{200b}', ""));
            let size = self.stretch.text.len();
            // What ends in a colon introduces the next block.
            let may_end = starts_block && size > STRETCH && !self.stretch.text.trim_end().ends_with(':');
            let full = (may_end || size > limits::MESSAGE.most).then(|| std::mem::take(&mut self.stretch));
            self.stretch.starts.push((self.stretch.text.len(), self.line));
            self.stretch.text.extend([&rewritten, "\n"]);
            self.previous = rewritten.trim().to_owned();
            if full.is_some() {
                return Ok(full);
            }
        }
        Ok(Some(std::mem::take(&mut self.stretch)).filter(|last| !last.text.is_empty()))
    }

    /// Takes the front matter off the start, if there is any, and gives its lines. `ahead` is the same text again.
    pub fn front_matter(&mut self, mut ahead: Text) -> Result<Vec<String>> {
        static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^["']?[\w-]+["']? ?[:=]"#));
        let (mut passed, mut fence, mut fields) = (0, None, Vec::new());
        while let Some(line) = ahead.line()?.filter(|_| passed < 200) {
            passed += 1;
            match (line.trim(), &fence) {
                ("", _) => {}
                (marks @ ("---" | "+++"), None) => fence = Some(marks.to_owned()),
                (marks, Some(fence)) if (marks == fence || marks == "...") && !fields.is_empty() => {
                    self.line = passed;
                    return (0..passed).try_for_each(|_| self.text.line().map(drop)).map(|()| fields);
                }
                (field, Some(_)) if !fields.is_empty() || FIELD.is_match(field) => fields.push(field.to_owned()),
                _ => break,
            }
        }
        Ok(Vec::new())
    }
}
