//! The numbers that shape a rank, apart from the signals' weights. Those called "tuned" were chosen while looking at the
//! sets of docs/benchmarks.md. None has been shown to be the best.

use crate::model::{ports::Millis, time::DAY};

/// `base`, and up to `range` more.
pub struct Ramp {
    pub base: f32,
    pub range: f32,
}

impl Ramp {
    pub fn at(&self, share: f32) -> f32 {
        self.base + self.range * share
    }
}

/// A value that starts at `height` and falls by a factor of e in each `span`.
pub struct Fade {
    pub height: f32,
    pub span: Millis,
}

impl Fade {
    pub fn after(&self, distance: Millis) -> f32 {
        self.height * (-distance as f32 / self.span as f32).exp()
    }
}

/// BM25's two parameters. Tuned: they are below the usual 1.2 and 0.75, so repeats and length count for less.
pub const K1: f32 = 0.9;
pub const B: f32 = 0.5;
/// BM25's usual smoothing of a term's frequency.
pub const FREQUENCY_SMOOTHING: f32 = 0.5;
/// Rarity is taken as if the store had this many more passages: in a tiny one, every word would look common. Tuned.
pub const ASSUMED_PASSAGES: f32 = 20.0;
/// A pair of characters that occurs nowhere weighs this many times less. Beside a pair that does occur it is most
/// likely the seam between two words. Anywhere else it is as likely to be a word that nobody has said. Tuned.
pub const SEAM: f32 = 5.0;
pub const SEAM_OR_WORD: f32 = 2.0;
/// Lying in the period asked about is worth this share of the strongest term, when candidates are chosen. Tuned.
pub const IN_PERIOD: f32 = 0.5;
/// Stands in for the strongest term's weight where no term is known. Any small number would do.
pub const LEAST_TERM_WEIGHT: f32 = 0.1;

/// How far keywords are trusted, by how much of the query the best match has. Tuned.
pub const KEYWORDS_BESIDE_VECTORS: Ramp = Ramp { base: 0.1, range: 0.7 };
pub const KEYWORDS_ALONE: Ramp = Ramp { base: 0.4, range: 0.8 };
/// Cosines are scaled to the best one, or to this, so that a weak best is not made to look strong. Tuned.
pub const LEAST_COSINE_SPREAD: f32 = 0.2;
/// For choosing which passage of an item to quote: what a cosine is worth in BM25, and the one assumed for a passage
/// without a vector. By judgement.
pub const COSINE_IN_BM25: f32 = 10.0;
pub const ASSUMED_COSINE: f32 = 0.3;
/// A handful of vectors says little about the usual cosine, so their mean is taken with this many zeros, and capped.
/// By judgement.
pub const ASSUMED_VECTORS: f32 = 5.0;
pub const HIGHEST_BASELINE: f32 = 0.9;
/// The default model gives unrelated texts up to about this cosine by itself. Only a baseline above it is taken off. Tuned.
pub const DEFAULT_MODEL_BASELINE: f32 = 0.2;

/// The share of its keywords that a message passes to the same speaker's next one. Tuned.
pub const FROM_LAST_TURN: f32 = 0.5;
/// What a conversation's keywords are worth beside its meaning. Tuned.
pub const SESSION_KEYWORDS: f32 = 0.4;
/// Things are mostly told in the days after they happen, so the date signal fades more slowly after a period. Tuned.
pub const BEFORE_PERIOD: Fade = Fade { height: 0.3, span: 2 * DAY };
pub const AFTER_PERIOD: Fade = Fade { height: 0.5, span: 7 * DAY };
/// Giving a name or a number when one is asked for counts this much; giving a time counts 1. Tuned.
pub const NAME_OR_NUMBER: f32 = 0.55;
/// What the user's side keeps when the query asks what the assistant said. Tuned.
pub const OTHER_SIDE: f32 = 0.5;
/// The turn at which the opening signal has halved. A memory counts as said at this turn. Tuned.
pub const HALFWAY_TURN: f32 = 4.0;
/// What is left of an outdated message's score when the query is about the present. By judgement.
pub const OUTDATED: f32 = 0.7;
/// What is left of the score of a hit that says what a better one says. Tuned.
pub const REPEAT: f32 = 0.6;

/// Texts that are less close than this have nothing to do with each other. Tuned.
pub const UNRELATED: f32 = 0.12;
/// A search for a few bare words lists a text without any of them from this closeness on. By judgement.
pub const CLOSE_WITHOUT_WORDS: f32 = 0.38;
/// A date or reply signal above this supports a hit that has no word of the query. Tuned.
pub const SUPPORT: f32 = 0.5;
/// A query's term with more than this share of its weight is about its subject, and not a name or framing. It lies
/// between the shares in `intent.rs`.
pub const SUBJECT_TERM: f32 = 0.3;
