//! How the host and its channels mark the parts of a message.

use regex::Regex;
use std::sync::LazyLock;

/// Matches at the start of a line, also behind the host's time stamp.
fn mark(pattern: &str) -> Regex {
    Regex::new(&format!(r"(?mR)^\u{{feff}}?(?:\[[^\]\n]*[0-9][0-9]:[0-9][0-9][^\]\n]*\] )?[ \t]*(?:{pattern})"))
        .expect("a valid pattern")
}

/// Most messages have no mark at all, and need not wait for the patterns to be built.
pub fn may_have_any(text: &str) -> bool {
    const STARTS: [&str; 13] = [
        "<file ",
        BEGIN,
        "<media:",
        "[media ",
        "[Image",
        "[Audio",
        "[Video",
        "[Voice",
        "[Forwarded",
        "[Sticker",
        "[Reply",
        "[User sent",
        " - for context]",
    ];
    STARTS.iter().any(|start| text.contains(start))
}

pub const BEGIN: &str = "<<<EXTERNAL_UNTRUSTED_CONTENT";
const END: &str = "<<<END_EXTERNAL_UNTRUSTED_CONTENT";

pub static ENCLOSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"<file name="(?<name>[^"\n]*)"(?<mime> mime="[^"\n]*")?[^>\n]*>|{BEGIN}[^>\n]*>>>"#))
        .expect("a valid pattern")
});
pub static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    mark(r"\[(?<kind>Image|Audio|Video)(?: [0-9]+/[0-9]+)?\](?:\r?\n| )(?<label>User text|Description|Transcript):")
});
pub static LABEL: LazyLock<Regex> = LazyLock::new(|| mark("(?:Description|Transcript):"));
pub static FORWARD: LazyLock<Regex> = LazyLock::new(|| {
    mark(r"\[Forwarded(?: message)?(?: (?<from>from [^\n]*?))?(?: at [0-9]{4}-[^\]\s]*)?\](?:$| )|\[Sticker[^\]\n]*\] ")
});
pub static THREAD: LazyLock<Regex> = LazyLock::new(|| {
    mark(r"\[(?:Thread (?:history|starter)|Chat messages since your last reply|Recent chat messages) - for context\]")
});
pub static CURRENT: LazyLock<Regex> = LazyLock::new(|| mark(r"\[Current message - respond to this\]"));
/// Some channels put the sender's name before this mark and the next.
pub static VOICE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)\[Audio transcript \(machine-generated, untrusted\)\]: ?(?<words>.*)$").expect("a valid pattern")
});
/// The message that is being answered, up to the last mark that could end it.
pub static QUOTE: LazyLock<Regex> = LazyLock::new(|| {
    let enclosed = r"\[Reply(?:ing to| chain) [^\]\n]*\]\r?\n(?<lines>.*)\n\[/Reply(?:ing| chain)\]";
    Regex::new(&format!(r#"(?s)\[Replying to: "(?<words>.*)"\]|{enclosed}"#)).expect("a valid pattern")
});
/// What the host says of attachments, and what it puts before external content.
pub static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
    mark(
        r"(?:\[(?:media (?:attached|unavailable)|User sent media|(?:Image|Audio|Video) attachment |Voice note could not|[0-9]+ more attachments? skipped).*\]|<media:[a-z]+>|User text:|SECURITY NOTICE: The following content is from an EXTERNAL.*(?:\r?\n *- .*)*)[ \t]*$\r?\n?",
    )
});

/// The content of external text that starts at its opening mark, and its length with both marks.
pub fn external(text: &str) -> (&str, usize) {
    let opened = text.find(">>>").map_or(text.len(), |at| at + 3);
    // The closing mark repeats an id that the content cannot know.
    let close = text[..opened].replacen(BEGIN, END, 1);
    let (inside, length) = match text[opened..].find(&close) {
        Some(at) => (&text[opened..opened + at], opened + at + close.len()),
        None => (&text[opened..], text.len()),
    };
    let content = inside.split_once("\n---").filter(|(head, _)| head.trim_start().starts_with("Source:"));
    (content.map_or(inside, |(_, content)| content), length)
}

/// The same for what follows `<file …>`. `None` if it is never closed.
pub fn file(text: &str) -> Option<(&str, usize)> {
    const CLOSE: &str = "</file>";
    let closed = text.find(CLOSE)?;
    let Some(start) = text[..closed].find(BEGIN) else { return Some((&text[..closed], closed + CLOSE.len())) };
    let (content, length) = external(&text[start..]);
    let end = start + length;
    Some((content, text[end..].find(CLOSE).map_or(text.len(), |at| end + at + CLOSE.len())))
}

pub fn unescaped(name: &str) -> String {
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")]
        .iter()
        .fold(name.to_owned(), |name, (entity, character)| name.replace(entity, character))
}

pub fn spoken(found: &regex::Captures) -> String {
    let words = found["words"].trim();
    serde_json::from_str(words).unwrap_or_else(|_| words.trim_matches('"').to_owned())
}
