//! What must give no claim.

use super::*;

#[track_caller]
fn silent(texts: &[&str]) {
    check(brief, &texts.iter().map(|text| (*text, "")).collect::<Vec<_>>());
}

#[test]
fn requests_and_passing_states_are_not_facts() {
    silent(&[
        "Send me the weekly report.",
        "Please refactor this function.",
        "Pass me the mustard please.",
        "Please zip the report for me",
        "Answer in French",
        "I am not sure that works.",
        "I'm getting an error",
        "I need a function that sorts",
        "I have a dataframe",
        "I like it",
        "I love the colours",
        "I'm at home now",
        "I'm at the airport now",
        "I'm 5 minutes late",
        "I'm Starving",
        "I left Bob a message",
        "I moved to the next step",
        "I work at night",
        "my phone is dead",
        "The server is down",
        "Never mind",
        "Never give up!",
        "call me tomorrow",
        "Remember, anything is possible",
    ]);
}

#[test]
fn questions_and_suppositions_are_not_facts() {
    silent(&[
        "Should I prefer tabs or spaces?",
        "do i live in leeds",
        "I live in Leeds?",
        "Should I say I'm vegan and I live in Leeds?",
        "what if I lived in Oslo?",
        "If I take the offer, I work at Alder",
        "I wish I lived in Oslo",
        "I work at Alder. Just kidding.",
        "I would love to work at Alder",
        "I don't think I like tea",
    ]);
}

#[test]
fn the_words_of_others_are_not_the_speakers() {
    silent(&[
        "He said \"I live in Rome. I work at Fiat.\"",
        "My friend thinks I live in Oslo",
        "She wrote, I am allergic to cats",
        "Bob: I live in Rome. I like tea.",
        "> I live in Rome",
        "write a story where I am a pilot",
        "Let's roleplay. I am a pilot. I live in Oslo.",
        "Translate this: I live in Paris. I am a pilot.",
        "Translate into French\nI live in Paris",
        "I live in Paris.\n\nProofread the above.",
        "I got this email: I work at Alder. I live in Rome.",
        "Dear Ms Vale,\nI work at Alder.",
        "Hi John,\nI work at Alder.\nBest,\nMary",
        "```\nI live in Rome\n```",
        "// always use tabs",
    ]);
}

#[test]
fn general_knowledge_and_masked_values_are_not_facts() {
    silent(&[
        "Paris is the capital of France",
        "The process is called osmosis",
        "Tofu is vegan",
        "The server is called a host.\n\nSelect one:\nTrue\nFalse",
        "my password is [REDACTED:password]",
        "remember that my pin is [REDACTED:pin]",
    ]);
}

#[test]
fn what_tells_nothing_without_the_conversation_is_not_a_fact() {
    silent(&[
        "I bought this lamp yesterday",
        "Last week I did something new",
        "I had a rough day yesterday",
        "I was exhausted yesterday",
        "I'm a massive fan",
        "I appreciate all the effort",
        "I'm working on some stuff",
        "I'd prefer to leave early",
        "I'm interested in sofas, what is good?",
        "We agreed on a date",
        "I won!",
        "They cheer me up and always make me laugh",
        "We go twice a week",
        "Gardening plays a big part",
        "I'd rather not discuss work right now",
        "I'm not against taking the train",
        "I need something for my classes on Mondays",
        "Don't forget to have fun",
        "I'm trying to plan meals for the next week",
        "Remember that being kind is important",
    ]);
}
