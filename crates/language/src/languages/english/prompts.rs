//! How English prompts are worded.

use crate::tables::Prompts;

pub const PROMPTS: Prompts = Prompts {
    framing: "kind type sort mention many tell remind remember recall know wonder think say told said talk discuss \
        previous earlier conversation chat give",
    filler: "ok okay k kk yes yeah yep yup nope nah sure fine thanks thank thx ty cheers welcome sorry hi hello hey \
        bye goodbye good great nice cool awesome perfect excellent wonderful amazing lovely brilliant wow oh ah hmm \
        hm lol haha lmao oops morning afternoon evening night sounds looks seems works right alright correct \
        exactly agreed indeed true got makes sense understood noted see later go ahead continue proceed carry keep \
        going try retry run redo repeat stop wait cancel never mind nevermind next now then one time lot well much \
        way idea job work help helpful appreciate worries problem thing things stuff still anyway maybe yet got \
        gotcha fair enough love like shorter longer",
    arithmetic: "times plus minus divided multiplied multiply divide percent squared cubed square root power sum \
        calculate compute equals x",
    question_words: "what where when who which why",
    past: "did was were had used before previous previously formerly former earlier originally history ever ago",
    present: "now currently current still nowadays",
    earlier_value: "before previous previously earlier former formerly used first originally old",
    advice: "recommend recommendation recommendations suggest suggestion suggestions ideas tips advice options \
        should best",
    recalling: "remember remind recall earlier previously",
    when_openings: "when",
    asks_time: "how long|what year|which year|what month|which month|what date",
    asks_number: "how many|how much|how old|how often",
    asks_name: "where who which name names called",
    asks_assistant_rule: Some(asks_what_you_did),
    asks_solution: "how did i|how did we|what worked|what fixed",
    asks_to_continue: "go on|carry on|continue|keep going|where were we|what's next|what next",
    follow_up_openings: "and |what about|how about|also |but ",
    back_references: "he she her his him they them their it its that those there",
    addressing: &[(" me ", " ")],
    date_range: "between from",
    and: "and",
    in_first_person: Some(in_first_person),
    ..Prompts::EMPTY
};

/// "You suggested", "did you".
fn asks_what_you_did(lower: &str) -> bool {
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let past = |verb: &str| {
        (verb.ends_with("ed") && verb != "need")
            || ["said", "told", "gave", "wrote", "made", "sent", "found"].contains(&verb)
    };
    words.windows(2).any(|pair| (pair[0] == "you" && past(pair[1])) || pair == ["did", "you"])
}

fn in_first_person(text: &str, names: &[&str]) -> String {
    let swap = |part: &str| {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
        let named = names.iter().any(|&name| name == word || name == word.trim_end_matches("'s"));
        let own = if word.ends_with("'s") || word.ends_with("’s") { "my" } else { "I" };
        if named { format!("{own}{}", &part[word.len()..]) } else { part.to_owned() }
    };
    text.split_inclusive(' ').map(swap).collect()
}
