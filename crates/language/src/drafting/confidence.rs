//! How sure a rule is of its claim, from 0 to 1. All of these were chosen by judgement.

/// The wording gives a value, or the speaker asks to have it remembered.
pub const EXPLICIT: f64 = 0.9;
pub const USUAL: f64 = 0.8;
/// An event or a habit, which loose patterns find.
pub const LOOSE_MATCH: f64 = 0.75;
pub const OPINION: f64 = 0.7;
/// A stored note that no rule fits.
pub const PLAIN_NOTE: f64 = 0.7;
/// A statement in a message that no rule fits.
pub const WEAK: f64 = 0.6;
/// The speaker says "maybe" or "I think".
pub const HEDGED: f64 = 0.55;
