//! Quotation marks.

/// Whether a quotation is open after `text`, given whether one was `open` before it.
pub fn is_open_after(mut open: bool, text: &str) -> bool {
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            '„' | '「' | '『' => open = true,
            '”' | '」' | '』' => open = false,
            // What opens a quotation in one language closes it in another.
            '“' | '«' | '»' => open = !open,
            // After a digit it means inches.
            '"' if open || !previous.is_ascii_digit() => open = !open,
            _ => {}
        }
        previous = c;
    }
    open
}
