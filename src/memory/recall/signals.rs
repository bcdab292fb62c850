//! The signals that a rank is the sum of. To add one, give it a line here and a value in `score.rs`.
//! `reasons.rs` puts them in words.

#[derive(Clone, Copy, PartialEq)]
pub enum Measures {
    /// How well it matches the query.
    Relevance,
    /// Which kind of message tends to be worth recalling. It counts only as far as the message is relevant.
    Prior,
}

pub struct Declared {
    pub signal: Signal,
    pub name: &'static str,
    pub measures: Measures,
    pub weight: f32,
}

macro_rules! signals {
    ($($variant:ident: $name:literal, $measures:ident, $weight:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Signal { $($variant),* }

        pub const SIGNALS: &[Declared] =
            &[$(Declared { signal: Signal::$variant, name: $name, measures: Measures::$measures, weight: $weight }),*];
    };
}

// The weights were tuned on the sets of docs/benchmarks.md, which also gives what each signal is worth.
signals! {
    Keywords: "keywords", Relevance, 3.0;
    Meaning: "meaning", Relevance, 2.2;
    Reply: "reply", Relevance, 0.45;
    Nearby: "nearby", Relevance, 1.5;
    Thread: "thread", Relevance, 1.4;
    Session: "session", Relevance, 1.7;
    Linked: "linked", Relevance, 0.25;
    Date: "date", Relevance, 3.3;
    Speaker: "speaker", Prior, 2.2;
    Role: "role", Prior, 2.7;
    Personal: "personal", Prior, 1.2;
    Opening: "opening", Prior, 1.8;
    Answer: "answer", Prior, 2.0;
    Importance: "importance", Prior, 4.0;
}

impl Signal {
    pub fn weight(self) -> f32 {
        SIGNALS[self as usize].weight
    }
}

/// What each signal adds to one rank.
#[derive(Clone, Copy, Default)]
pub struct Signals([f32; SIGNALS.len()]);

/// The relevance at which the priors count in full. Tuned with the weights.
const FULLY_RELEVANT: f32 = 3.0;

impl Signals {
    /// Weighs the measured values.
    pub fn of(values: impl IntoIterator<Item = (Signal, f32)>) -> Self {
        let mut signals = Self::default();
        for (signal, value) in values {
            signals.0[signal as usize] = signal.weight() * value;
        }
        let relevance =
            signals.iter().filter(|(signal, _)| signal.measures == Measures::Relevance).map(|(_, value)| value);
        let share = (relevance.sum::<f32>() / FULLY_RELEVANT).min(1.0);
        let priors = SIGNALS.iter().zip(&mut signals.0).filter(|(signal, _)| signal.measures == Measures::Prior);
        priors.for_each(|(_, value)| *value *= share);
        signals
    }

    pub fn get(&self, signal: Signal) -> f32 {
        self.0[signal as usize]
    }

    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Declared, f32)> {
        SIGNALS.iter().zip(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::{Signal::*, *};

    #[test]
    fn a_prior_counts_only_as_far_as_the_hit_is_relevant() {
        for (keywords, speaker) in [(0.0, 0.0), (0.5, 1.1), (1.0, 2.2), (2.0, 2.2)] {
            let signals = Signals::of([(Keywords, keywords), (Speaker, 1.0)]);
            assert_eq!((signals.get(Speaker), signals.total()), (speaker, 3.0 * keywords + speaker), "{keywords}");
        }
    }
}
