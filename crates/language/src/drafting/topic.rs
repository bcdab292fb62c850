//! The matters that every language has rules for, so that each has one subject in all of them.

use crate::table::table;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Name,
    Nickname,
    Home,
    Employer,
    /// To a new home or a new employer.
    Move,
    Title,
    Age,
    Likes,
    Dislikes,
    Allergy,
    Diet,
    ReplyLanguage,
}

table! {
    /// For each topic, a list of words that a question about it might use. They are indexed with the claim.
    Keys {
        name: &'static str,
        home: &'static str,
        moving: &'static str,
        work: &'static str,
        age: &'static str,
        taste: &'static str,
        food: &'static str,
        reply_language: &'static str,
    }
}

impl Keys {
    pub fn of(&self, topic: Topic) -> &'static str {
        match topic {
            Topic::Name | Topic::Nickname => self.name,
            Topic::Home => self.home,
            Topic::Move => self.moving,
            Topic::Employer | Topic::Title => self.work,
            Topic::Age => self.age,
            Topic::Likes | Topic::Dislikes => self.taste,
            Topic::Allergy | Topic::Diet => self.food,
            Topic::ReplyLanguage => self.reply_language,
        }
    }
}
