//! What a query is after, as far as its wording tells.

use crate::{
    ports::Millis,
    text::{
        cues::{Cues, has_word, is_first_person},
        dates::{self, Tense},
        terms::{Grain, Term, Token, terms, tokens},
    },
    time,
};
use jiff::tz::TimeZone;
use std::{
    collections::HashSet,
    ops::{Range, RangeInclusive},
    sync::LazyLock,
};

/// The most terms that are looked up. A longer query keeps its first and last ones.
const MOST_TERMS: usize = 64;

/// Words that shape a question and say nothing of its subject.
const FRAMING: &str = "kind type sort mention many tell remind remember recall know wonder think say told said talk discuss \
previous earlier conversation chat give";

/// Words that keep a conversation going. A prompt with no others needs no memory.
const FILLER: &str = "ok okay k kk yes yeah yep yup nope nah sure fine thanks thank thx ty cheers welcome sorry hi hello hey \
bye goodbye good great nice cool awesome perfect excellent wonderful amazing lovely brilliant wow oh ah hmm hm lol haha \
lmao oops morning afternoon evening night sounds looks seems works right alright correct exactly agreed indeed true got \
makes sense understood noted see later go ahead continue proceed carry keep going try retry run redo repeat stop wait \
cancel never mind nevermind next now then one time lot well much way idea job work help helpful appreciate worries problem \
thing things stuff still anyway maybe yet got gotcha fair enough love like shorter longer \
gracias vale sí merci oui danke ja nein obrigado спасибо да нет хорошо привет";
const DENSE_FILLER: [&str; 26] = [
    "谢谢",
    "多谢",
    "好的",
    "好吧",
    "可以",
    "继续",
    "明白",
    "知道了",
    "收到",
    "没问题",
    "你好",
    "早上好",
    "晚安",
    "再见",
    "再试一次",
    "哈",
    "嗯",
    "好",
    "对",
    "はい",
    "了解",
    "네",
    "응",
    "고마워",
    "감사합니다",
    "안녕",
];

const ARITHMETIC: &str = "times plus minus divided multiplied multiply divide percent squared cubed square root power sum calculate compute equals x";
const PAST: &str = "did was were had used before previous previously formerly former earlier originally history ever ago 以前 之前 曾经 过去 原来 昔 예전";
const PRESENT: &str = "now currently current still nowadays 现在 目前 지금";
const ADVICE: &str = "recommend recommendation recommendations suggest suggestion suggestions ideas tips advice options should best 推荐 建议 おすすめ 추천";
/// What somebody who asks for advice may once have said.
const TASTES: &str = "prefer preference dislike avoid hate allergic aversion refuse";

pub struct Intent {
    /// What to look for, each with the share of its weight that it keeps.
    pub tokens: Vec<(Token, f32)>,
    /// Terms that help a passage but are not missed in one.
    pub extras: Vec<Term>,
    /// The text to embed.
    pub meaning: String,
    /// The times that it names.
    pub periods: Vec<Range<Millis>>,
    /// The same as dates, written YYYY-MM-DD.
    pub days: Vec<RangeInclusive<String>>,
    /// The speakers that it asks about.
    pub speakers: Vec<Term>,
    /// What a message that answers it will show: a time, a number or a name.
    pub expects: Option<Cues>,
    /// It asks about what was, so what has been superseded may be the answer.
    pub past: bool,
    /// It asks what the assistant said.
    pub asks_assistant: bool,
    /// It speaks of the asker, somebody in the chat or the past, so memory may well hold the answer.
    pub personal: bool,
    /// It is an acknowledgement, a greeting or a sum.
    pub idle: bool,
}

fn term_set(words: &str) -> HashSet<Term> {
    terms(words).into_iter().collect()
}

pub fn is_idle(lower: &str) -> bool {
    static WORDS: LazyLock<[HashSet<Term>; 2]> = LazyLock::new(|| [term_set(FILLER), term_set(ARITHMETIC)]);
    let [filler, arithmetic] = &*WORDS;
    let rest = DENSE_FILLER.iter().fold(lower.to_owned(), |text, word| text.replace(word, " "));
    let mut words = tokens(&rest);
    words.retain(|token| token.grain != Grain::Piece);
    let has_operator = words.iter().any(|token| arithmetic.contains(&token.term));
    words.retain(|token| !filler.contains(&token.term));
    let numbers = words.iter().filter(|token| token.word.starts_with(|c: char| c.is_ascii_digit())).count();
    let operators = words.iter().filter(|token| arithmetic.contains(&token.term)).count();
    let sum = numbers > 0
        && numbers + operators == words.len()
        && (has_operator || lower.contains(['+', '*', '×', '÷', '=', '^']));
    // "Where do I work?" is all filler words, and still a question.
    let asks = has_word(lower, "what where when who which why") && is_first_person(lower);
    sum || (words.is_empty() && !asks)
}

fn has_phrase(lower: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| lower.contains(phrase))
}

fn expects(lower: &str) -> Option<Cues> {
    const WHEN: [&str; 10] = [
        "how long",
        "what year",
        "which year",
        "what month",
        "which month",
        "what date",
        "什么时候",
        "多久",
        "いつ",
        "언제",
    ];
    const NAMED: &str = "where who which name names city cities country countries state states place places book books movie movies game games band bands";
    if lower.starts_with("when") || has_phrase(lower, &WHEN) {
        return Some(Cues::DATED);
    }
    let counts = has_phrase(lower, &["how many", "how much", "how old", "how often", "多少"]);
    counts.then_some(Cues::COUNTS).or(has_word(lower, NAMED).then_some(Cues::NAMES))
}

fn asks_assistant(lower: &str) -> bool {
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let past = |verb: &str| {
        (verb.ends_with("ed") && verb != "need")
            || ["said", "told", "gave", "wrote", "made", "sent", "found"].contains(&verb)
    };
    words.windows(2).any(|pair| (pair[0] == "you" && past(pair[1])) || pair == ["did", "you"])
        || has_phrase(
            lower,
            &["our previous", "our last", "our earlier", "你说", "你之前", "你推荐过", "你曾", "你给我"],
        )
}

/// Whether a prompt leans on the one before it, as "and her brother?" does.
pub fn is_follow_up(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let opens = ["and ", "what about", "how about", "also ", "but ", "那", "还有", "じゃあ", "그럼"]
        .iter()
        .any(|start| lower.starts_with(start));
    let points = has_word(&lower, "he she her his him they them their it its that those there 他 她 它 呢");
    (opens || points)
        && !is_idle(&lower)
        && tokens(text).iter().filter(|token| token.grain != Grain::Piece).count() <= 4
}

/// `text` as its subject would have said it, which is how it was stored.
fn in_own_words(text: &str, names: &[&Token]) -> String {
    let swap = |part: &str| {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
        let named = names.iter().any(|name| name.word == word || name.word == word.trim_end_matches("'s"));
        let own = if word.ends_with("'s") || word.ends_with("’s") { "my" } else { "I" };
        if named { format!("{own}{}", &part[word.len()..]) } else { part.to_owned() }
    };
    text.split_inclusive(' ').map(swap).collect()
}

impl Intent {
    /// `speakers` are those terms of `text` that name somebody who has spoken in the scopes searched.
    pub fn read(text: &str, previous: Option<&str>, speakers: &HashSet<Term>, now: Millis, zone: &TimeZone) -> Self {
        static SETS: LazyLock<[HashSet<Term>; 2]> = LazyLock::new(|| [term_set(FRAMING), term_set(TASTES)]);
        let [framing, tastes] = &*SETS;
        let (lower, today) = (text.to_lowercase(), time::date(now, zone));
        let mut mentions = dates::find(text, today, Tense::Past);
        let dated: HashSet<Term> = mentions.iter().flat_map(|mention| terms(&text[mention.bytes.clone()])).collect();
        if let [from, to] = &mut mentions[..]
            && has_word(&lower, "between from")
        {
            (from.first, from.last) = (from.first.min(to.first), from.last.max(to.last));
        }

        let mut own = tokens(text);
        if own.len() > MOST_TERMS {
            own.drain(MOST_TERMS / 2..own.len() - MOST_TERMS / 2);
        }
        // "Mark" is a name; "mark" is one only for those who type no capitals.
        let is_name = |token: &Token| {
            speakers.contains(&token.term) && (!token.word.starts_with(char::is_lowercase) || lower == text)
        };
        let names: Vec<&Token> = own.iter().filter(|token| is_name(token)).collect();
        let share = |token: &Token| match token.grain {
            _ if is_name(token) => 0.1,
            _ if dated.contains(&token.term) || framing.contains(&token.term) => 0.2,
            Grain::Word => 1.0,
            Grain::Pair => 0.7,
            Grain::Piece => 0.4,
        };
        let borrowed = previous
            .map(tokens)
            .unwrap_or_default()
            .into_iter()
            .filter(|token| own.iter().all(|o| o.term != token.term));
        let borrowed = borrowed.take(16).map(|token| (token.clone(), 0.5 * share(&token)));
        let together = names.windows(2).any(|pair| text.contains(&format!("{} and {}", pair[0].word, pair[1].word)));
        // A date is matched by the calendar. To the embedder it only resembles other dates.
        let (mut undated, mut copied) = (String::new(), 0);
        for mention in &mentions {
            undated.push_str(&text[copied..mention.bytes.start]);
            copied = mention.bytes.end;
        }
        undated.push_str(&text[copied..]);
        let undated = if terms(&undated).is_empty() { text.to_owned() } else { undated };
        let advice = has_word(&lower, ADVICE);
        let asks_assistant = asks_assistant(&lower);
        // "Give me" and "tell me" only address the assistant.
        let about_self = is_first_person(&lower.replace(" me ", " ").replace("给我", "").replace("帮我", ""));
        let recalls = has_word(&lower, "remember remind recall earlier previously 记得 之前 上次");
        Self {
            tokens: own.iter().map(|token| (token.clone(), share(token))).chain(borrowed).collect(),
            extras: tastes.iter().copied().filter(|_| advice).collect(),
            meaning: previous
                .into_iter()
                .chain([in_own_words(&undated, &names).as_str()])
                .collect::<Vec<_>>()
                .join(" "),
            periods: mentions.iter().filter_map(|mention| time::days(mention.first, mention.last, zone)).collect(),
            days: mentions.iter().map(|mention| mention.first.to_string()..=mention.last.to_string()).collect(),
            // In "what did Ines tell Tomas?" the second is only the listener.
            speakers: names.iter().take(if together { names.len() } else { 1 }).map(|name| name.term).collect(),
            past: (has_word(&lower, PAST) || mentions.iter().any(|mention| mention.last < today))
                && !has_word(&lower, PRESENT),
            expects: expects(&lower),
            personal: about_self || advice || recalls || asks_assistant || !names.is_empty() || previous.is_some(),
            asks_assistant,
            idle: is_idle(&lower),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acknowledgements_and_sums_are_idle() {
        for text in
            ["", "ok", "Thanks a lot!", "sounds good, do that", "👍", "what is 17 times 3?", "12*12", "好的，谢谢"]
        {
            assert!(is_idle(&text.to_lowercase()), "{text}");
        }
        for text in ["8080", "猫", "where do I work?", "ok, and the tyre size?", "我喜欢什么"] {
            assert!(!is_idle(&text.to_lowercase()), "{text}");
        }
    }

    #[test]
    fn only_a_short_prompt_that_points_back_is_a_follow_up() {
        assert!(is_follow_up("and her brother?") && is_follow_up("where does he live?"));
        assert!(!is_follow_up("what tyre size is my bike?") && !is_follow_up("try it again"));
    }
}
