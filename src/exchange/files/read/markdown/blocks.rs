//! The blocks of a stretch of Markdown as plain text: one for each bullet, paragraph, table row and code block.

use language::text;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use std::ops::Range;

/// So many characters of an outer bullet go with each inner one.
const LABEL: usize = 120;

#[derive(Default)]
pub struct Item {
    /// The outer bullets, and the words that introduce its list.
    pub within: Vec<String>,
    pub text: String,
    /// A mark beside it says that it no longer holds.
    pub past: bool,
    /// The words that give its day, if a mark has them.
    pub day: Option<String>,
}

pub enum Block {
    Heading(HeadingLevel, String),
    Text(Item),
    /// One that lies within a block comes before it.
    Comment {
        text: String,
        /// It stands right under a line, with a gap after it.
        trails: bool,
    },
    Skipped(&'static str),
}

#[derive(Default)]
struct Walk<'a> {
    source: &'a str,
    /// Each with its offset.
    blocks: Vec<(usize, Block)>,
    text: String,
    start: Option<usize>,
    /// What each open bullet says.
    bullets: Vec<String>,
    /// Whether the last block is a paragraph that ends in a colon.
    leads: bool,
    lead: Option<String>,
    links: Vec<(usize, String)>,
    columns: Vec<String>,
    cells: Vec<String>,
}

/// The text as the context of others, and whether that leaves nothing of it to keep.
fn label(text: &str) -> (String, bool) {
    // Cut between words, since half a secret would pass the screen.
    let line = text::one_line(text);
    let end = line.char_indices().nth(LABEL).map_or(line.len(), |(most, _)| line[..most].rfind(' ').unwrap_or(0));
    (line[..end].trim_end_matches([':', '：', '.']).to_owned(), end == line.len() && line.ends_with([':', '：']))
}

impl Walk<'_> {
    fn write(&mut self, words: &str, at: usize) {
        self.start.get_or_insert(at);
        self.text.push_str(words);
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.text).trim().to_owned()
    }

    fn flush(&mut self) {
        let (text, start) = (self.take(), self.start.take().unwrap_or_default());
        if !text.is_empty() {
            self.leads = self.bullets.is_empty() && text.ends_with([':', '：']);
            let within = self.lead.iter().chain(&self.bullets).filter(|label| !label.is_empty()).cloned().collect();
            self.blocks.push((start, Block::Text(Item { within, text, ..Item::default() })));
        }
    }

    /// What has been written is context for the list, table or code that starts here.
    fn introduce(&mut self) {
        let own = !self.bullets.is_empty() && !self.text.trim().is_empty();
        self.flush();
        let leads = std::mem::take(&mut self.leads) || own;
        let Some((_, Block::Text(Item { text, .. }))) = self.blocks.last().filter(|_| leads) else { return };
        let (label, spent) = label(text);
        self.blocks.truncate(self.blocks.len() - usize::from(spent));
        match self.bullets.last_mut() {
            Some(bullet) => *bullet = label,
            None => self.lead = Some(label),
        }
    }

    fn conclude(&mut self) {
        if self.bullets.is_empty() {
            self.flush();
            self.lead = None;
        }
    }

    /// Marks of emphasis go, unless they are part of a name or a sum: `__init__`, `2*3*4`.
    fn emphasis(&mut self, bytes: Range<usize>, width: usize) {
        let whole = &self.source[bytes.clone()];
        let within_word = self.source[..bytes.start].ends_with(|c: char| c.is_ascii_alphanumeric());
        if within_word
            || (whole.starts_with("__") && whole.bytes().all(|byte| byte == b'_' || byte.is_ascii_lowercase()))
        {
            self.write(whole.get(..width).unwrap_or_default(), bytes.start);
        }
    }

    fn row(&mut self) {
        let cell =
            |(column, cell): (&String, String)| if column.is_empty() { cell } else { format!("{column}: {cell}") };
        let cells = self.columns.iter().zip(std::mem::take(&mut self.cells)).filter(|(_, cell)| !cell.is_empty());
        self.text = cells.map(cell).collect::<Vec<_>>().join("; ");
        self.flush();
    }

    fn comment(&mut self, at: usize) {
        let (before, source) = self.source.split_at(at);
        let (mut text, mut after) = source.split_once("-->").unwrap_or_default();
        // The host puts several on a line.
        while let Some(end) = after.find("-->").filter(|_| after.trim_start_matches(' ').starts_with("<!--")) {
            (text, after) = (&source[..source.len() - after.len() + end], &after[end + "-->".len()..]);
        }
        let mut lines = after.lines();
        let rest = lines.next().unwrap_or_default();
        let is_alone = self.bullets.is_empty() && rest.is_empty();
        let trails = is_alone && !before.ends_with("\n\n") && lines.next().is_none_or(str::is_empty);
        self.blocks.push((at, Block::Comment { text: text.to_owned(), trails }));
        if !rest.is_empty() {
            self.write(rest, at);
        }
    }

    fn event(&mut self, event: Event, bytes: Range<usize>) {
        let at = bytes.start;
        match event {
            // The first backslash of `\\server` is no escape.
            Event::Text(words) if words.starts_with('\\') && self.source[..at].ends_with('\\') => {
                self.write(&format!("\\{words}"), at)
            }
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {
                self.blocks.push((at, Block::Comment { text: tag.into_string(), trails: false }))
            }
            Event::Text(words) | Event::InlineHtml(words) => self.write(&words, at),
            Event::Code(code) => self.write(&format!("`{code}`"), at),
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::TaskListMarker(done) => self.write(if done { "Done: " } else { "To do: " }, at),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.emphasis(bytes, 1),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.emphasis(bytes, 2),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.links.push((self.text.len(), dest_url.into_string()))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((_, url)) = self.links.pop().filter(|(from, url)| self.text.get(*from..) != Some(url)) {
                    self.write(&format!(" ({url})"), at);
                }
            }
            Event::Start(Tag::HtmlBlock) if self.source[bytes.clone()].contains("-->") => self.comment(at),
            Event::Start(Tag::HtmlBlock) => self.write(&self.source[bytes], at),
            Event::Start(Tag::List(_) | Tag::Table(_)) => self.introduce(),
            Event::Start(Tag::Item) => self.bullets.push(String::new()),
            Event::End(TagEnd::Item) => {
                let own = self.bullets.pop();
                self.flush();
                self.leads &= own.is_none();
            }
            Event::Start(Tag::CodeBlock(_)) => {
                if self.bullets.is_empty() {
                    self.introduce();
                }
                self.text = self.take();
                self.write("\n```\n", at);
            }
            Event::End(TagEnd::CodeBlock) => {
                self.text.push_str("```\n");
                self.conclude();
            }
            Event::End(TagEnd::TableCell) => {
                let cell = self.take();
                self.cells.push(cell);
            }
            Event::End(TagEnd::TableHead) => (self.columns, self.start) = (std::mem::take(&mut self.cells), None),
            Event::End(TagEnd::TableRow) => self.row(),
            Event::End(TagEnd::Heading(level)) if self.bullets.is_empty() => {
                let heading = Block::Heading(level, self.take());
                self.blocks.push((at, heading));
                (self.start, self.leads) = (None, false);
            }
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::HtmlBlock | TagEnd::List(_) | TagEnd::Table,
            ) => {
                self.text.push(' ');
                self.conclude();
            }
            _ => {}
        }
    }
}

/// Each block comes with its offset in `source`.
pub fn blocks(source: &str) -> Vec<(usize, Block)> {
    let mut walk = Walk { source, ..Walk::default() };
    for (event, bytes) in Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS).into_offset_iter()
    {
        walk.event(event, bytes);
    }
    walk.blocks
}
