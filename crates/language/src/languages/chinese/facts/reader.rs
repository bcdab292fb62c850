//! A sentence is read clause by clause. A subject, once said, holds for the clauses after it.

use super::{phrase::ADVERBS, predicates, statements};
use crate::script::is_dense;
use crate::{
    drafting::{draft::Draft, findings::Findings},
    languages::english::facts::opens_in_english,
    matching::{
        affixes::{contains_any, range_in, strip_end, strip_start, trim_start},
        quotes,
        words::Sentence,
    },
};
use std::ops::Range;

const LEAD_INS: &str = "顺便说一下|顺便说一句|顺便提一下|顺便|对了|其实|另外|还有|而且|并且|不过|但是|可是|所以|因为|由于|然后|\
    说实话|老实说|更正一下|更正|你好|您好|哦|嗯|但|：|:";
const REMEMBER: &str = "请你记住|请记住|帮我记住|帮我记一下|你要记住|记住|记一下|請記住|記住";
const CONDITIONS: &str = "如果|假如|要是|假设|假設|万一|倘若|若是|就算|即使|比如|例如";
const QUESTIONS: &str =
    "吗|嗎|什么|什麼|怎么|怎麼|怎样|如何|哪|是否|是不是|多少|几岁|为啥|谁|誰|能不能|有没有|要不要|该不该|还是说";
const REPORTS: &str = "他说|她说|们说|人说|友说|听说|据说|说过|说道|梦见|梦到|以为|开玩笑";
const HEDGES: &str = "可能|好像|大概|也许|似乎|应该是";
/// Each relative under the role that English gives them.
const KIN: [(&str, &str); 17] = [
    ("partner", "老婆|妻子|太太|老公|丈夫|先生|爱人|女朋友|男朋友|女友|男友"),
    ("mother", "妈妈|媽媽|母亲|妈"),
    ("father", "爸爸|父亲|爸"),
    ("sister", "姐姐|妹妹|姐|妹"),
    ("brother", "哥哥|弟弟|哥|弟"),
    ("son", "儿子|兒子"),
    ("daughter", "女儿|女兒"),
    ("child", "孩子|宝宝"),
    ("parents", "父母"),
    ("grandmother", "奶奶|外婆|姥姥"),
    ("grandfather", "爷爷|外公|姥爷"),
    ("boss", "老板|上司|领导"),
    ("colleague", "同事"),
    ("friend", "好朋友|朋友|同学|室友"),
    ("dentist", "牙医"),
    ("cat", "猫咪|猫|貓"),
    ("dog", "狗狗|狗"),
];

#[derive(Clone, Copy)]
struct Subject<'a> {
    written: &'a str,
    /// The role and its word, unless it is the speaker.
    kin: Option<(&'static str, &'a str)>,
}

fn subject(clause: &str, note: bool) -> Option<(Subject<'_>, &str)> {
    let rest =
        strip_start(clause, "我们|我們|咱们|我|本人").or(strip_start(clause, "该用户|用户|用戶").filter(|_| note))?;
    let owned = trim_start(rest, "家的|家|的");
    let kin = KIN.iter().find_map(|(role, words)| Some((*role, strip_start(owned, words)?)));
    let (kin, rest) = kin.map_or((None, rest), |(role, rest)| (Some((role, &owned[..owned.len() - rest.len()])), rest));
    Some((Subject { written: &clause[..clause.len() - rest.len()], kin }, rest.trim_start()))
}

/// A date may stand before the subject: "昨天我…".
fn split_time(clause: &str) -> &str {
    let at = clause.char_indices().take(8).find(|(_, c)| *c == '我').map_or(0, |(at, _)| at);
    let timely = contains_any(&clause[..at], "天|周|月|年|星期|最近|现在|目前|平时|以前")
        && !contains_any(&clause[..at], "给|帮|让|对|跟|叫|醒");
    if timely { &clause[at..] } else { clause }
}

/// Takes any sentence in a dense script that does not start as English.
pub fn read(sentence: &Sentence, out: &mut Findings) -> bool {
    let is_chinese = out.text[sentence.bytes.clone()].contains(is_dense) && !opens_in_english(&sentence.words);
    if is_chinese {
        read_clauses(sentence.bytes.clone(), out);
    }
    is_chinese
}

fn read_clauses(sentence: Range<usize>, out: &mut Findings) {
    let text = out.text;
    let mut carried = None::<Subject>;
    let mut asked = false;
    let mut lasting = false;
    let mut quoted = false;
    for piece in text[sentence].split_inclusive(['，', ',', '；', ';', '。', '！', '!', '？', '?']) {
        let inside = quoted;
        quoted = quotes::is_open_after(quoted, piece);
        let whole = piece.trim().trim_end_matches(['，', ',', '；', ';', '。', '！', '!', '.', '~', '～']);
        let mut clause = trim_start(whole, LEAD_INS);
        if let Some(rest) = strip_start(clause, REMEMBER) {
            (clause, asked) = (trim_start(rest, LEAD_INS), true);
        }
        if strip_start(trim_start(clause, "我|那"), CONDITIONS).is_some()
            || contains_any(clause, REPORTS)
            || clause.ends_with("的话")
        {
            return;
        }
        lasting |= strip_start(trim_start(clause, "请|你"), statements::FROM_NOW_ON).is_some();
        let question = contains_any(clause, QUESTIONS) || strip_end(clause, "？|?|呢").is_some();
        if inside || question || clause.is_empty() || clause.len() > 600 {
            continue;
        }
        let dated = split_time(clause);
        let own = subject(dated, out.note);
        carried = own.map(|(subject, _)| subject).or(carried);
        let rest = own.map_or(clause, |(_, rest)| rest).trim_end_matches(['啊', '呀', '哦', '啦', '哈', '吧']);
        let front = &clause[..clause.len() - dated.len()];
        let said =
            carried.and_then(|subject| personal(subject, front, rest, out).filter(|_| own.is_some() || !lasting));
        let lead = carried.filter(|_| own.is_none() && said.is_some()).map_or("", |subject| subject.written);
        let draft = said
            .or_else(|| statements::order(clause, lasting || asked, out))
            .or_else(|| statements::thing(clause, asked || out.note));
        match draft {
            Some(draft) if contains_any(clause, HEDGES) => out.add(draft.hedged(), lead, range_in(text, clause)),
            Some(draft) => out.add(draft, lead, range_in(text, clause)),
            // An unread clause may have brought in another subject.
            None if own.is_none() => carried = None,
            None => {}
        }
    }
}

fn personal(subject: Subject, front: &str, rest: &str, message: &Findings) -> Option<Draft> {
    let rest = trim_start(rest, ADVERBS);
    let former = strip_start(rest, "以前|之前|曾经|曾經|原来|过去|小时候");
    let rest = former.map_or(rest, |rest| trim_start(rest, ADVERBS));
    if let Some(draft) = subject.kin.and_then(|(role, word)| statements::relative(role, word, rest)) {
        return Some(draft);
    }
    let draft = predicates::read(front, rest, message)?;
    let draft = if former.is_some() || front.contains("以前") { draft.ended() } else { draft };
    Some(match subject.kin {
        Some(("friend" | "colleague", word)) => Draft { value: None, ..draft }.about(word, None),
        // 姐姐 and 妹妹 are two people.
        Some((role, word)) if word.starts_with(['妹', '弟']) => draft.about(&format!("younger {role}"), Some(word)),
        Some((role, word)) => draft.about(role, Some(word)),
        None => draft,
    })
}
