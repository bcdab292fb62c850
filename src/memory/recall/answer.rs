//! A list or a story, as entries for a block.

use super::Hit;

#[derive(Clone, Default)]
pub struct Answer {
    /// In the order in which they are shown.
    pub hits: Vec<Hit>,
    /// Nothing is searched for beside it.
    pub is_whole: bool,
    /// The tool that has what finds no room.
    pub rest: Option<&'static str>,
    pub has_more: bool,
}
