//! Tokens that their issuer's format gives away.

use crate::{
    finding::Finding,
    list::{Words, words},
    shape::{has_digit, has_lower, has_upper, is_random},
    span::{head, is_name, is_word_start, run, run_back, tail},
};
use Body::{Capitals, Hex, Loose, Random, With};
use std::ops::Range;

/// What follows a prefix.
#[derive(Clone, Copy)]
enum Body {
    /// At least this many letters, digits and `_-`.
    Loose(usize),
    /// As `Loose`, with these characters too.
    With(usize, &'static str),
    /// For prefixes that also start ordinary names: as `Loose`, and random.
    Random(usize),
    /// Exactly this many capitals and digits.
    Capitals(usize),
    /// Exactly this many hexadecimal digits.
    Hex(usize),
}

struct Format {
    kind: &'static str,
    /// Case-sensitive.
    prefixes: Words,
    body: Body,
}

const fn issued(kind: &'static str, prefixes: Words, body: Body) -> Format {
    Format { kind, prefixes, body }
}

/// A prefix comes before any shorter one that it starts with.
#[rustfmt::skip]
const FORMATS: &[Format] = &[
    issued("age-key",           words!("AGE-SECRET-KEY-1"), Loose(40)),
    issued("airtable-token",    words!("pat"), With(79, ".")),
    issued("alibaba-key",       words!("LTAI"), Random(12)),
    issued("anthropic-key",     words!("sk-ant-"), Loose(16)),
    issued("atlassian-token",   words!("ATATT ATCTT ATBB"), With(24, "=")),
    issued("aws-key",           words!("AKIA ASIA ABIA ACCA"), Capitals(16)),
    issued("aws-key",           words!("ABSK"), With(60, "+/=")),
    issued("databricks-token",  words!("dapi"), Hex(32)),
    issued("digitalocean-token", words!("dop_v1_ doo_v1_ dor_v1_"), Loose(32)),
    issued("docker-token",      words!("dckr_pat_ dckr_oat_"), Loose(20)),
    issued("doppler-token",     words!("dp.pt. dp.st. dp.sa. dp.ct."), With(30, ".")),
    issued("github-token",      words!("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"), Loose(20)),
    issued("gitlab-token",      words!("glpat- gldt- glrt- glptt- glcbt- gloas- glft- glsoat-"), With(16, ".")),
    issued("google-key",        words!("AIza"), Loose(30)),
    issued("google-token",      words!("GOCSPX- ya29. 1//0"), With(20, ".")),
    issued("grafana-token",     words!("glsa_ glc_"), With(30, "+/=")),
    issued("groq-key",          words!("gsk_"), Loose(30)),
    issued("huggingface-token", words!("hf_"), Random(28)),
    issued("linear-key",        words!("lin_api_ lin_oauth_"), Loose(30)),
    issued("mailgun-key",       words!("key-"), Hex(32)),
    issued("memoryrelay-key",   words!("mem_prod_ mem_live_ mem_test_ mem_dev_"), Loose(11)),
    issued("memoryrelay-key",   words!("mem_"), Random(20)),
    issued("meta-token",        words!("EAA"), Random(80)),
    issued("notion-token",      words!("ntn_ secret_"), Random(40)),
    issued("npm-token",         words!("npm_"), Random(30)),
    issued("openrouter-key",    words!("sk-or-"), Loose(30)),
    issued("openai-key",        words!("sk-proj- sk-svcacct- sk-admin-"), Loose(16)),
    issued("perplexity-key",    words!("pplx-"), Random(32)),
    issued("pypi-token",        words!("pypi-Ag"), Loose(30)),
    issued("replicate-token",   words!("r8_"), Random(30)),
    issued("sendgrid-key",      words!("SG."), With(50, ".")),
    issued("sentry-token",      words!("sntrys_ sntryu_"), With(30, "+/=")),
    issued("shopify-token",     words!("shpat_ shpss_ shpca_ shppa_"), Loose(30)),
    issued("slack-token",       words!("xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xoxe. xapp-"), With(12, ".%")),
    issued("square-token",      words!("sq0atp- sq0csp-"), Loose(20)),
    issued("stripe-key",        words!("sk_live_ sk_test_ rk_live_ rk_test_ whsec_"), Loose(12)),
    issued("supabase-key",      words!("sbp_ sb_secret_"), Loose(24)),
    issued("tailscale-key",     words!("tskey-"), Loose(20)),
    issued("twilio-key",        words!("SK"), Hex(32)),
    issued("vault-token",       words!("hvs. hvb."), Loose(24)),
    issued("xai-key",           words!("xai-"), Random(32)),
    issued("api-key",           words!("sk-"), Random(20)),
    issued("api-key",           words!("sk_ re_ fw_ csk- tvly- nvapi- pcsk_ lsv2_ jina_"), Random(24)),
    issued("api-key",           words!("figd_ nfp_ rnd_ vcp_ pul- phx_"), Random(24)),
    issued("api-key",           words!("PMAK- NRAK- xkeysib- rubygems_ pscale_ bkua_ CCIPAT_ cfut_ AKCp"), Random(24)),
    issued("api-key",           words!("ops_eyJ fm2_ atlasv1."), With(40, "+/=")),
];

pub fn triggers() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().flat_map(|format| format.prefixes.iter()).chain(["eyJ"])
}

fn is_url_safe(c: char) -> bool {
    is_name(c) || c == '-'
}

/// Whether a body is generated, and not words or a mask such as `ghp_your_token_here`.
fn is_generated(body: &str) -> bool {
    let is_mask = body.contains("xxxxxxxx") || body.contains("XXXXXXXX");
    let is_words =
        !has_digit(body) && body.split(['_', '-']).all(|word| word.len() < 14 && !(has_upper(word) && has_lower(word)));
    !is_mask && !is_words
}

impl Body {
    /// The length of the body that `rest` starts with.
    fn len_in(self, rest: &str) -> Option<usize> {
        let exactly = |len, test: fn(&u8) -> bool| {
            let body = run(head(rest, len + 1), |c| c.is_ascii_alphanumeric());
            (body.len() == len && body.as_bytes().iter().all(test) && is_generated(body)).then_some(len)
        };
        let (least, extra) = match self {
            Capitals(len) => return exactly(len, |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()),
            Hex(len) => return exactly(len, u8::is_ascii_hexdigit),
            Loose(least) | Random(least) => (least, ""),
            With(least, extra) => (least, extra),
        };
        let read = |text| run(text, |c| is_url_safe(c) || extra.contains(c)).trim_end_matches('.');
        let start = read(head(rest, 96));
        let has_long_part =
            || start.split(['_', '-', '.']).any(|part| part.len() >= 12 && (is_random(part) || part.len() >= least));
        let fits = start.len() >= least && is_generated(start) && (!matches!(self, Random(_)) || has_long_part());
        fits.then(|| read(rest).len())
    }
}

/// A quick first test: every format is long, and soon has a digit or a long stretch without separators.
fn has_substance(rest: &str) -> bool {
    let start = run(head(rest, 48), |c| c.is_ascii_graphic());
    start.len() >= 16
        && (has_digit(start)
            || start.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).any(|part| part.len() >= 8))
}

pub fn prefixed(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let (before, rest) = text.split_at(trigger.start);
    if !is_word_start(before) || !has_substance(rest) {
        return None;
    }
    if rest.starts_with("eyJ") {
        return (!before.ends_with(['_', '-'])).then(|| jwt(text, trigger.start))?;
    }
    // Airtable's prefix starts too many words to go by alone.
    if rest.starts_with("pat") && rest.as_bytes().get(17) != Some(&b'.') {
        return None;
    }
    FORMATS.iter().find_map(|Format { kind, prefixes, body }| {
        let prefix = prefixes.iter().find(|prefix| rest.starts_with(prefix))?;
        let len = prefix.len() + body.len_in(&rest[prefix.len()..])?;
        Some(Finding::new(trigger.start..trigger.start + len, kind))
    })
}

/// Header and claims, then a signature unless it was cut off; five parts when encrypted.
fn jwt(text: &str, at: usize) -> Option<Finding> {
    let header = run(&text[at..], is_url_safe);
    let rest = text[at + header.len()..].strip_prefix('.')?;
    (header.len() >= 10 && run(head(rest.strip_prefix('.').unwrap_or(rest), 8), is_url_safe).len() == 8
        || rest.starts_with("e30."))
    .then_some(())?;
    let token = run(&text[at..], |c| is_url_safe(c) || c == '.').trim_end_matches('.');
    Some(Finding::new(at..at + token.len(), "jwt"))
}

/// A Discord bot token: an encoded id, a six-character time and a signature, joined by dots.
fn dotted(text: &str, dot: Range<usize>) -> Option<Finding> {
    (text.as_bytes().get(dot.end + 6) == Some(&b'.')).then_some(())?;
    let word = run_back(tail(&text[..dot.start], 32), is_url_safe);
    // What comes before the id may end in an escape such as `\n`.
    let id = &word[head(word, 3).find(['M', 'N', 'O'])?..];
    (is_word_start(&text[..dot.start - id.len()]) && (23..=28).contains(&id.len())).then_some(())?;
    let signature = run(&text[dot.end + 7..], is_url_safe);
    (signature.len() >= 27 && is_random(signature) && text[dot.end..dot.end + 6].chars().all(is_url_safe))
        .then(|| Finding::new(dot.start - id.len()..dot.end + 7 + signature.len(), "discord-token"))
}

/// False if no dot has another seven bytes after it. It looks at eight places at a time.
fn may_have_dots_apart(bytes: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    const DOTS: u64 = ONES * b'.' as u64;
    let Some(last) = bytes.len().checked_sub(15) else { return true };
    let (mut at, mut found) = (0, 0);
    loop {
        let word = |at: usize| u64::from_le_bytes(*bytes[at..].first_chunk().expect("eight bytes")) ^ DOTS;
        // A byte of this is zero where both are dots, and only then does the subtraction borrow.
        let both = word(at) | word(at + 7);
        found |= both.wrapping_sub(ONES) & !both;
        if at == last {
            return found & (ONES << 7) != 0;
        }
        at = last.min(at + 8);
    }
}

/// Has a pass of its own: as a trigger, the full stop would make half of all finds in prose.
pub fn find_dotted(text: &str, findings: &mut Vec<Finding>) {
    if !may_have_dots_apart(text.as_bytes()) {
        return;
    }
    let mut done = 0;
    for (dot, _) in text.match_indices('.') {
        if let Some(finding) = (dot >= done).then(|| dotted(text, dot..dot + 1)).flatten() {
            done = finding.range.end;
            findings.push(finding);
        }
    }
}

/// A Telegram bot token: the bot's number, a colon and a secret that starts with `AA`.
pub fn telegram(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let bot = run_back(tail(&text[..trigger.start], 16), |c| c.is_ascii_digit());
    (bot.len() >= 6).then_some(())?;
    let secret = run(&text[trigger.end..], is_url_safe);
    ((30..=48).contains(&secret.len()) && is_generated(secret))
        .then(|| Finding::new(trigger.start - bot.len()..trigger.end + secret.len(), "telegram-token"))
}
