//! A row of a language's tests. `src/tests.rs` runs them all.

#[derive(Debug)]
pub enum Example {
    /// A query, and a text that it finds.
    Finds(&'static str, &'static str),
    /// A query, and a text that it does not find.
    Misses(&'static str, &'static str),
    /// A text that is surely in this language.
    Told(&'static str),
    /// A statement that denies something.
    Negated(&'static str),
    /// A prompt in which the asker speaks of themselves.
    Asker(&'static str),
    /// A text with nothing to look for.
    StopWords(&'static str),
    /// A message in which the speaker talks about themselves.
    Personal(&'static str),
    /// A prompt that needs no memory.
    Idle(&'static str),
    /// A text written on Tuesday, 10 March 2026, and the past days that it names.
    Days(&'static str, &'static str),
    /// A text from that day, and the days to come that it names.
    DaysAhead(&'static str, &'static str),
    /// A message from that day, and its plans. See `plans::tests::brief`.
    Plan(&'static str, &'static str),
    /// A prompt from that day, and what it asks for. See `requests::tests::brief`.
    Request(&'static str, &'static str),
    /// A report on some advice, and whether that worked.
    Report(&'static str, bool),
    /// A message, and whom it introduces, as `name (role)`.
    Introduces(&'static str, &'static str),
    /// The name of a month, and its number.
    MonthName(&'static str, i8),
    /// A message, and its claims as `subject=value; ...`, with `!` before a value that ends.
    Claims(&'static str, &'static str),
}
