//! The public `redact`. Most texts are short and clean, and passing one as a string takes longer than
//! screening it, so the shim first writes it straight into a buffer of ours.

use screen::Screen;
use std::borrow::Cow;
use wasm_bindgen::prelude::*;

const INBOX_BYTES: usize = 1 << 16;

thread_local! {
    static SCREEN: Screen = Screen::default();
    static INBOX: Vec<u8> = vec![0; INBOX_BYTES];
}

/// The address and the size of the buffer.
#[wasm_bindgen]
pub fn inbox() -> Vec<usize> {
    vec![INBOX.with(|inbox| inbox.as_ptr() as usize), INBOX_BYTES]
}

/// Whether the first `length` bytes of the buffer are a whole text without a secret.
#[wasm_bindgen(js_name = isClean)]
pub fn is_clean(length: usize) -> bool {
    let clean = |text: &str| SCREEN.with(|screen| matches!(screen.text(text), Cow::Borrowed(_)));
    // With less than a character to spare, the text may have been cut.
    length + 4 <= INBOX_BYTES && INBOX.with(|inbox| std::str::from_utf8(&inbox[..length]).is_ok_and(clean))
}

/// `text` without its secrets, or nothing if it has none, so that the caller can keep its own string.
#[wasm_bindgen]
pub fn redact(text: &str) -> Option<String> {
    match SCREEN.with(|screen| screen.text(text)) {
        Cow::Owned(changed) => Some(changed),
        Cow::Borrowed(_) => None,
    }
}
