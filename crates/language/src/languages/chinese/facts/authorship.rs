//! Whether a Chinese sentence is the speaker's own, or brings in a quotation, fiction or text to be worked on.

use crate::script::is_dense;
use crate::tables::Authorship;

/// Judges any sentence in a dense script.
pub fn authorship(sentence: &str, asks_rework: fn(&str) -> bool) -> Option<Authorship> {
    if !sentence.contains(is_dense) {
        return None;
    }
    let label = sentence.split_once(['：', ':']).map(|(label, _)| label);
    // "我喜欢看小说" and "我是翻译" ask for nothing.
    let request = !sentence.starts_with('我') || label.is_some() || sentence.contains(['帮', '请']);
    let standing = ["以后", "今后", "记住"].iter().any(|word| sentence.contains(word));
    let head = sentence.split(['，', ',']).next().unwrap_or_default();
    Some(match label {
        _ if request && !standing && asks_rework(label.unwrap_or(head)) => Authorship::OthersFromHere,
        _ if ["尊敬的", "亲爱的", "你现在是", "你是一"].iter().any(|start| sentence.starts_with(start)) => {
            Authorship::OthersFromHere
        }
        Some(label) if label.ends_with(['说', '道', '写']) => Authorship::OthersToLineEnd,
        _ => Authorship::Own,
    })
}
