//! Which sentences of a message are the speaker's own: not code, quotation, fiction or text to be worked on.

use super::{
    pattern::{Set, fits},
    words::{self, Word},
};
use crate::text::{passages::sentences, terms::is_dense};
use std::ops::Range;

/// Of a huge message only this many bytes are read, at the start and at the end.
const HEAD: usize = 4096;
const TAIL: usize = 2048;
const MOST_WORDS: usize = 150;

pub struct Sentence {
    pub bytes: Range<usize>,
    pub words: Vec<Word>,
}

static REWORK: Set = Set::new(
    "translate rewrite reword rephrase paraphrase proofread summarize summarise edit correct fix improve polish \
     shorten simplify revise review check analyze analyse classify continue complete expand convert format grade \
     extract solve traduce traduis traduire übersetze corrige korrigiere resume résume",
);
/// Before a colon, these announce the speaker's own words.
static LABELS: Set = Set::new(
    "remember note fyi btw ps p.s correction update todo to-do reminder context background me myself news thing \
     rule rules preference preferences decision important also actually edit mind record reference forward on \
     future fact facts way question know forget decided instruction instructions",
);
const DENSE_PAYLOAD: &str = "翻译 翻譯 改写 润色 校对 扮演 假装 假设你 假设我 想象 故事 小说 作文 续写 下面这 以下内容 以下文 造句 \
    翻訳 英訳 添削 ロールプレイ 번역 역할극";

enum Frame {
    Own,
    /// Somebody else speaks, to the end of the line.
    Line,
    /// All that follows is material.
    Rest,
    /// All that came before was.
    Before,
}

fn dense_frame(sentence: &str) -> Frame {
    let label = sentence.split_once(['：', ':']).map(|(label, _)| label);
    // "我喜欢看小说" and "我是翻译" ask for nothing.
    let request = !sentence.starts_with('我') || label.is_some() || sentence.contains(['帮', '请']);
    let standing = ["以后", "今后", "记住"].iter().any(|word| sentence.contains(word));
    let head = sentence.split(['，', ',']).next().unwrap_or_default();
    match label {
        _ if request && !standing && DENSE_PAYLOAD.split(' ').any(|word| label.unwrap_or(head).contains(word)) => {
            Frame::Rest
        }
        _ if ["尊敬的", "亲爱的", "你现在是", "你是一"].iter().any(|start| sentence.starts_with(start)) => {
            Frame::Rest
        }
        Some(label) if label.ends_with(['说', '道', '写']) => Frame::Line,
        _ => Frame::Own,
    }
}

fn is_fiction(words: &[Word]) -> bool {
    fits!(
        words,
        ".. roleplay|role-play|role_play|roleplaying|hypothetically|in_character|thought_experiment ..",
        "@FILLER? ,? now|let_us|can_you|just? pretend|imagine|suppose|assume|act_as|act_like|play_the|play_a ..",
        "let us say ..",
        ".. you to act|pretend|play ..",
        "in this|my|the|our story|scenario|game|novel|scene|campaign|dream ..",
        "you are a|an|now ..",
        ".. write|tell|create|make|compose|generate me|up? a|an short? story|poem|song|scene|dialogue|monologue|rap ..",
    )
}

fn frame(sentence: &str, words: &[Word], ends_line: bool) -> Frame {
    if sentence.contains(is_dense) {
        return dense_frame(sentence);
    }
    let colon = words.iter().position(|word| word.is(":"));
    let head = &words[..colon.unwrap_or(words.len())];
    let asked = |at: usize| at == 0 || super::pattern::among(&words[at - 1].text, "please you me to and now , pls");
    let reworks = head.iter().enumerate().any(|(at, word)| REWORK.has(word) && asked(at));
    let own_label = head.last().is_some_and(|word| LABELS.has(word)) && (!reworks || head.len() == 1);
    let bare = ends_line && !sentence.ends_with(['.', '?', '!']);
    if is_fiction(head) || fits!(words, "dear|to_whom ..", "subject|from|to|question|q|text|input|prompt : ..") {
        return Frame::Rest;
    }
    match colon {
        _ if reworks && fits!(head, ".. above ..") => Frame::Before,
        Some(_) if own_label || fits!(head, ".. remember|note this|that|these|the_following") => Frame::Own,
        Some(_) if reworks => Frame::Rest,
        Some(_)
            if fits!(head, "i|we|my|our ..")
                && !fits!(head, ".. @REPORTING|@TASK|this|following|sent|email|letter|bio|post|story|quote ..") =>
        {
            Frame::Own
        }
        Some(_) if head.len() <= 2 && !fits!(head, ".. @REPORTING|write|draft|example") => Frame::Line,
        Some(_) => Frame::Rest,
        None if fits!(head, "@FILLER? ,? just|only? kidding|joking|jk ..") => Frame::Before,
        None if reworks && (bare || fits!(head, ".. following|below ..", ".. this|these @TASK|email|letter|bio?")) => {
            Frame::Rest
        }
        None if fits!(head, "here|below|this is a|an|the|my .. email|letter|message|text|draft|essay|post|bio ..") => {
            Frame::Rest
        }
        None => Frame::Own,
    }
}

fn is_code(line: &str) -> bool {
    let trimmed = line.trim();
    let symbols = trimmed.bytes().filter(|byte| b"{}=<>|\\;$".contains(byte)).count();
    line.starts_with("    ")
        || line.starts_with('\t')
        || ["//", "/*", "#", ">", "$ ", "-- ", "|", "<", "{"].iter().any(|start| trimmed.starts_with(start))
        || trimmed.ends_with(['{', '}'])
        || trimmed.ends_with(");")
        || (symbols > 2 && symbols * 12 > trimmed.len())
}

/// A quiz's statements are nobody's, and a signed letter is not addressed to us.
fn is_form(line: &str) -> bool {
    let start: String = line.trim_start().chars().take(24).flat_map(char::to_lowercase).collect();
    let quiz = ["select one", "true or false", "true/false", "choose the correct", "fill in the blank"];
    let signed = ["sincerely", "yours sincerely", "yours faithfully", "best regards", "kind regards", "regards,"];
    let parting = ["best,", "cheers,", "love,", "warmly,", "best wishes,"].contains(&start.trim_end());
    parting || quiz.iter().chain(&signed).any(|form| start.starts_with(form))
}

pub fn is_quoting(mut open: bool, sentence: &str) -> bool {
    let mut previous = ' ';
    for c in sentence.chars() {
        match c {
            '“' | '「' | '«' | '『' => open = true,
            '”' | '」' | '»' | '』' => open = false,
            // After a digit it means inches.
            '"' if open || !previous.is_ascii_digit() => open = !open,
            _ => {}
        }
        previous = c;
    }
    open
}

pub fn own_sentences(text: &str) -> Vec<Sentence> {
    let (mut own, mut end, mut fenced, mut quoted) = (Vec::new(), 0, false, false);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(TAIL));
    let head = text.floor_char_boundary(HEAD);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let fences = line.matches("```").count() + line.matches("\"\"\"").count() + line.matches("~~~").count();
        let skipped = fenced || (start >= head && end <= tail);
        fenced ^= fences % 2 == 1;
        if skipped {
            continue;
        }
        if is_form(line) {
            return Vec::new();
        }
        let end = ["```", "\"\"\""].iter().filter_map(|fence| line.find(fence)).min().map_or(end, |at| start + at);
        if is_code(&text[start..end]) {
            continue;
        }
        let ranges = readable(text, start..end, head..tail);
        for (index, bytes) in ranges.iter().cloned().enumerate() {
            let sentence = &text[bytes.clone()];
            let inside = quoted;
            quoted = is_quoting(quoted, sentence);
            if inside {
                continue;
            }
            let mut words = words::split(text, bytes.clone());
            let endless = words.len() > MOST_WORDS;
            words.truncate(MOST_WORDS);
            match frame(sentence, &words, index + 1 == ranges.len()) {
                Frame::Own if endless => {}
                Frame::Own => own.push(Sentence { bytes, words }),
                Frame::Line => break,
                Frame::Before => own.clear(),
                Frame::Rest => {
                    // "I'm a nurse, so check this: …" still says something of its own.
                    if fits!(&words, "i|my ..") && !is_fiction(&words) {
                        words.truncate(words.iter().position(|word| word.is(":")).unwrap_or(words.len()));
                        own.push(Sentence { bytes, words });
                    }
                    return own;
                }
            }
        }
    }
    own
}

/// The whole sentences of `line` outside `gap`.
fn readable(text: &str, line: Range<usize>, gap: Range<usize>) -> Vec<Range<usize>> {
    let of = |part: Range<usize>| -> Vec<Range<usize>> {
        let found = sentences(text.get(part.clone()).unwrap_or_default());
        found.into_iter().map(|range| part.start + range.start..part.start + range.end).collect()
    };
    if gap.is_empty() || line.end <= gap.start || line.start >= gap.end {
        return of(line);
    }
    let mut ranges = of(line.start..gap.start);
    ranges.pop();
    ranges.extend(of(gap.end..line.end).into_iter().skip(1));
    ranges
}
