use crate::screen::Screen;

fn screen(patterns: &[&str]) -> Screen {
    Screen::new(&patterns.iter().map(|pattern| pattern.to_string()).collect::<Vec<_>>())
}

#[test]
fn patterns_add_to_the_built_in_rules() {
    for (pattern, input, expected) in [
        ("(?i)secret", "a SECRET, password: x1y2", "a [REDACTED], password: [REDACTED:password]"),
        ("größe", "GRÖßE", "[REDACTED]"),
        (r"password\s*[:=]\s*[^\s]+", "a Password: hunter2 b", "a [REDACTED] b"),
        ("redacted|key", "key [REDACTED:api-key] redacted", "[REDACTED] [REDACTED:api-key] [REDACTED]"),
        ("z*", "a z", "a [REDACTED]"),
        ("", "a", "a"),
        ("private.*", "private [REDACTED:pin] b", "[REDACTED][REDACTED:pin][REDACTED]"),
        (r"\b\d", "a 12345678901234 b", "a [REDACTED][REDACTED][REDACTED][REDACTED] b"),
    ] {
        let screen = screen(&[pattern]);
        assert_eq!(screen.problems(), [""; 0]);
        assert_eq!(screen.text(input), expected, "{pattern}");
        assert_eq!(screen.text(expected), expected, "{pattern}");
    }
}

#[test]
fn a_bad_pattern_is_reported_and_the_others_apply() {
    let long = "a".repeat(3_000);
    for (pattern, cause) in [
        ("a(?=b)", "`a(?=b)` is not applied: lookaround"),
        (r"(a)\1", "backreferences are not supported"),
        ("(a", "unclosed group"),
        ("(a{1000}){1000}", "limit of 8 MB"),
        (&long, "limit of 2000 characters"),
    ] {
        let screen = screen(&[pattern, "zebra"]);
        assert!(matches!(screen.problems(), [problem] if problem.contains(cause)), "{:?}", screen.problems());
        assert_eq!(screen.text("zebra"), "[REDACTED]");
    }
}

#[test]
fn patterns_past_the_limit_are_reported() {
    assert!(screen(&["a"; 257]).problems()[0].contains("257 patterns and the limit is 256"));
}
