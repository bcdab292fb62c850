//! Words that an English question about a fact might use. A fact in any language is indexed with them.

use crate::drafting::topic::Keys;

pub const FOOD: &str = "food eat diet allergy restaurant recipe meal cook dinner";
pub const TASTE: &str = "like prefer preference enjoy favourite recommend";

pub const KEYS: Keys = Keys {
    name: "name called who",
    home: "live home city where address based",
    moving: "moved live work",
    work: "work employer job company",
    age: "age old years born",
    taste: TASTE,
    food: FOOD,
    reply_language: "language reply answer",
};
