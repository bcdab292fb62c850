use crate::Screen;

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
        let screen = Screen::of(&[pattern]);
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
        let screen = Screen::of(&[pattern, "zebra"]);
        assert!(matches!(screen.problems(), [problem] if problem.contains(cause)), "{:?}", screen.problems());
        assert_eq!(screen.text("zebra"), "[REDACTED]");
    }
}

#[test]
fn patterns_past_the_limit_are_reported() {
    assert!(Screen::of(&["a"; 257]).problems()[0].contains("257 patterns and the limit is 256"));
}

#[test]
fn the_old_default_patterns_take_the_number_and_leave_the_words() {
    let screen = Screen::of(&[r"credit\s*card", r"ssn\s*[:=]", r"social\s*security"]);
    for text in [
        "Add a credit card form",
        "Social Security pays out in 2040",
        "ssn: 123-45-6789 and 123 45 6789",
        "credit card 4111 1111 1111 1111",
    ] {
        assert_eq!(screen.text(text), Screen::default().text(text));
    }
    assert_eq!(screen.text("Credit card no. 1234 5678 9012 3456, thanks"), "Credit card no. [REDACTED], thanks");
}
