use super::{cases, expand};
use crate::Screen;
use std::borrow::Cow;

pub const TABLE: &str = include_str!("ordinary.txt");

#[test]
fn ordinary_text_is_borrowed() {
    let altered: Vec<_> = cases(TABLE)
        .filter_map(|case| match Screen::default().text(&expand(&case, 1)) {
            Cow::Borrowed(_) => None,
            Cow::Owned(screened) => Some(format!("{case:?} became {screened:?}")),
        })
        .collect();
    assert!(altered.is_empty(), "{}", altered.join("\n"));
}
