//! Rewrites notes as people type them into CommonMark, in stretches that can be parsed one by one.

use super::lines;
use crate::{
    Result,
    exchange::files::read::{pattern, text::Text},
    model::limits,
};
use regex::Regex;
use screen::Screen;
use std::sync::LazyLock;

/// A stretch ends at the first new block after so many bytes.
const STRETCH: usize = 64 * 1024;
const DEEPEST: usize = 20;

static BULLET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:[-*+–—−→]|\(?[0-9]{1,3}[.)])(?:\s+|$)|[•◦▪▫‣⁃·●○■□►▸➤・\u{f0b7}]\s*|[0-9]{1,3}、)")
});
static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*_—=] *){3,}$"));
static ONLY_TAGS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:</?(?:details|div|p|br|hr|center|ul|ol)(?: [^>]*)?/?>\s*)+$"));
static BOLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*\*([^*]{1,60}[^*.!?])\*\*:?$"));
/// What CommonMark would swallow: an HTML block, or the definition of a link.
static SWALLOWED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:</?[A-Za-z][-A-Za-z0-9]*(?:[ />]|$)|\[[^\]]+\]:)"));

/// How a list of memories starts that was copied from a chat with the fence around it.
static LISTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*] |[0-9]+\. )?\[[^\]:]{1,30}\](?: [-–—]|\.) "));
/// What a terminal's colours leave in a text that is saved from it.
static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;]*m"));
static TABLE_RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[-: ]*-[-: ]*\|[-:| ]*$"));

/// A line as CommonMark.
struct Row {
    text: String,
    /// Its number in the file.
    line: usize,
    /// It belongs to a paragraph outside any list.
    plain: bool,
}

#[derive(Default)]
pub struct Stretch {
    pub text: String,
    /// For each line, where it starts in `text` and its number in the file.
    starts: Vec<(usize, usize)>,
}

impl Stretch {
    fn push(&mut self, mark: &str, text: &str, line: usize) {
        self.starts.push((self.text.len(), line));
        self.text.extend([mark, text, "\n"]);
    }

    /// Gives a block of its own to each line that is a note of its own.
    fn push_paragraph(&mut self, rows: &[Row], screen: &Screen) {
        let whole = rows.iter().map(|row| row.text.trim()).collect::<Vec<_>>().join("\n");
        // A secret may take several lines, and would pass the screen in pieces.
        let whole = screen.text(&whole);
        let texts: Vec<&str> = whole.lines().collect();
        let mut is_led = false;
        for (n, (text, starts)) in texts.iter().zip(lines::starts(&texts)).enumerate() {
            let leads = starts && text.trim_end_matches('*').ends_with([':', '：']);
            let mark = match starts {
                _ if n == 0 && !rows[0].text.starts_with('\n') => "",
                true if is_led && !leads => "- ",
                true => "\n",
                false => "",
            };
            is_led |= leads;
            self.push(mark, text, rows[n.min(rows.len() - 1)].line);
        }
    }

    fn of(rows: &[Row], screen: &Screen) -> Self {
        let mut stretch = Self::default();
        for rows in rows.chunk_by(|a, b| a.plain && b.plain) {
            match rows.len() > 1 && !rows.iter().any(|row| TABLE_RULE.is_match(&row.text)) {
                true => stretch.push_paragraph(rows, screen),
                false => rows.iter().for_each(|row| stretch.push("", &row.text, row.line)),
            }
        }
        stretch
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.starts[..self.starts.partition_point(|(start, _)| *start <= offset)].last().map_or(1, |(_, line)| *line)
    }
}

pub struct Tidy<'a> {
    text: Text<'a>,
    screen: &'a Screen,
    line: usize,
    /// The indent of each open bullet.
    bullets: Vec<usize>,
    /// The marks and the indent of the open code fence.
    fence: Option<(String, usize)>,
    /// The marks of an open fence that holds notes, not code.
    wrapper: Option<String>,
    previous: String,
    rows: Vec<Row>,
    /// The bytes in `rows`.
    size: usize,
    /// See `Row::plain`, of the last line.
    plain: bool,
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
    pub fn new(text: Text<'a>, screen: &'a Screen) -> Self {
        let (bullets, previous, rows) = Default::default();
        Self { text, screen, line: 0, bullets, fence: None, wrapper: None, previous, rows, size: 0, plain: false }
    }

    /// Takes back the fence that the last line opened, if `words` show that it holds notes.
    fn unfence(&mut self, words: &str) {
        let Some((marks, _)) = self.fence.as_ref().filter(|_| self.bullets.is_empty()) else { return };
        let is_text = |name| ["", "text", "txt", "plaintext", "md", "markdown"].contains(&name);
        if !self.previous.strip_prefix(marks.as_str()).is_some_and(is_text) {
            return;
        }
        let is_first = self.rows.iter().rev().skip(1).all(|row| row.text.is_empty());
        let starts_notes =
            || words.starts_with("**") || words.starts_with("##") || BULLET.is_match(words) || lines::is_dated(words);
        if LISTED.is_match(words) || (is_first && starts_notes()) {
            self.wrapper = self.fence.take().map(|(marks, _)| marks);
            self.previous.clear();
            if let Some(opening) = self.rows.last_mut() {
                opening.text.clear();
            }
        }
    }

    /// The line as CommonMark, and whether a block at the top level starts with it.
    fn rewrite(&mut self, line: &str) -> (String, bool) {
        let words = line.trim();
        self.plain = false;
        self.unfence(words);
        let blanks = &line[..line.len() - line.trim_start().len()];
        let indent: usize = blanks.chars().map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        let margin = |bullets: &[usize]| "  ".repeat(bullets.len());
        if let Some((marks, opened_at)) = &self.fence {
            let cut = line.bytes().take(*opened_at).take_while(u8::is_ascii_whitespace).count();
            let closes = words.starts_with(marks.as_str()) && words.chars().all(|mark| marks.contains(mark));
            self.fence.take_if(|_| closes);
            return (margin(&self.bullets) + if closes { words } else { line[cut..].trim_end() }, false);
        }
        // Hermes puts a section sign between its notes.
        let unwraps = self.wrapper.take_if(|marks| marks == words).is_some();
        if unwraps || words.is_empty() || words == "§" || ONLY_TAGS.is_match(words) {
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
        let (comments, is_marked) = (words.starts_with("<!--"), fences || words.starts_with(['|', '>']));
        let is_next = || open > 0 && lines::follows_bullet(&self.previous, words);
        if self.previous.is_empty() || is_marked || comments || leads || is_next() {
            self.bullets.retain(|&open| open < indent);
        }
        self.fence = fences.then_some((marks, blanks.len()));
        self.plain = self.bullets.is_empty() && !is_marked && !comments;
        let gap = if self.bullets.len() < open && !comments { "\n" } else { "" };
        (
            format!("{gap}{}{}", margin(&self.bullets), literal(words)),
            self.bullets.is_empty() && self.previous.is_empty(),
        )
    }

    pub fn stretch(&mut self) -> Result<Option<Stretch>> {
        while let Some(line) = self.text.line()? {
            self.line += 1;
            let (rewritten, starts_block) = self
                .rewrite(&COLOUR.replace_all(&line, "").replace(['\u{a0}', '\u{202f}'], " ").replace('\u{200b}', ""));
            // What ends in a colon introduces the next block, and a comment may mark it.
            let introduces = || {
                let last = self.rows.iter().rfind(|row| !row.text.is_empty());
                last.is_some_and(|row| row.text.ends_with(':') || row.text.ends_with("-->"))
            };
            let may_end =
                self.size > STRETCH && (starts_block || (self.plain && lines::is_dated(&rewritten))) && !introduces();
            let full = (may_end || self.size > limits::MESSAGE.most).then(|| self.take());
            self.size += rewritten.len() + 1;
            self.previous = rewritten.trim().to_owned();
            self.rows.push(Row { text: rewritten, line: self.line, plain: self.plain });
            if full.is_some() {
                return Ok(full);
            }
        }
        Ok(Some(self.take()).filter(|last| !last.text.is_empty()))
    }

    fn take(&mut self) -> Stretch {
        self.size = 0;
        Stretch::of(&std::mem::take(&mut self.rows), self.screen)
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
