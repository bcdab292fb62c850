//! What `autoCapture.tier` and `autoCapture.categories` let through.

use super::{claim::Claim, rules};
use crate::{
    config::{Capture, Categories, Tier},
    store::memories::{Kind, Origin},
    text::{
        cues::{has_word, is_first_person},
        passages::sentences,
    },
};
use jiff::civil::Date;

const TECHNICAL: &str = "api apis server servers database databases db repo repository deploy deploys deployed deployment \
staging localhost endpoint backend frontend framework compiler codebase git github gitlab ci docker kubernetes k8s \
terraform aws gcp azure linux ssh dns http https url sql postgres postgresql mysql sqlite mongodb redis kafka nginx \
python rust golang javascript typescript java npm node.js nodejs react django graphql json yaml cluster config \
服务器 数据库 代码 部署 接口 集群 サーバー データベース 서버 데이터베이스";
/// These make a sentence personal if its speaker is in it.
const PERSONAL: &str = "sister brother mother father mum mom dad parents son daughter kids children wife husband partner \
girlfriend boyfriend married divorced pregnant birthday born phone mobile salary mortgage debt passport doctor dentist \
therapist diagnosed diagnosis medication allergic allergy religion 生日 地址 电话 工资 过敏 老婆 老公 妈妈 爸爸";

fn has_email(text: &str) -> bool {
    let address = |word: &str| {
        let named = |name: &str| name.ends_with(char::is_alphanumeric) && name != "git" && !name.contains('/');
        word.split_once('@').is_some_and(|(name, host)| named(name) && host.trim_end_matches('.').contains('.'))
    };
    text.split_whitespace().any(address)
}

/// Whether `text`, which makes `claims`, is of a category that is off.
fn is_unwanted(wanted: &Categories, text: &str, claims: &[&Claim]) -> bool {
    let lower = text.to_lowercase();
    let makes = |kinds: &[Kind]| claims.iter().any(|claim| kinds.contains(&claim.kind));
    let personal = || {
        makes(&[Kind::Profile, Kind::Relationship])
            || has_email(text)
            || (has_word(&lower, PERSONAL) && (is_first_person(&lower) || !claims.is_empty()))
    };
    let port = || lower.split("port ").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (!wanted.credentials && text.contains("[REDACTED:"))
        || (!wanted.preferences && makes(&[Kind::Preference, Kind::Opinion, Kind::Style]))
        || (!wanted.technical && (makes(&[Kind::Project]) || has_word(&lower, TECHNICAL) || port()))
        || (!wanted.personal && personal())
}

/// A screened message without its sentences of categories that are off. Leaving out only their facts
/// would not do, as messages are recalled too.
pub fn wanted_part(wanted: &Categories, text: String, today: Date) -> String {
    if wanted.off().is_empty() {
        return text;
    }
    let (claims, mut kept, mut copied) = (rules::extract(&text, today).claims, String::new(), 0);
    for bytes in sentences(&text) {
        let within = |claim: &&Claim| claim.evidence.start < bytes.end && bytes.start < claim.evidence.end;
        if is_unwanted(wanted, &text[bytes.clone()], &Vec::from_iter(claims.iter().filter(within))) {
            kept.push_str(&text[copied.min(bytes.start)..bytes.start]);
            copied = text.len() - text[bytes.end..].trim_start().len();
        }
    }
    (kept + &text[copied..]).trim().to_owned()
}

/// Whether a claim becomes a fact.
pub fn wants(capture: &Capture, claim: &Claim, origin: Origin) -> bool {
    let passing = matches!(claim.kind, Kind::Event | Kind::Opinion | Kind::Todo);
    let firm = origin == Origin::User && claim.confidence >= 0.75 && !passing;
    (firm || capture.tier != Tier::Conservative) && !is_unwanted(&capture.categories, &claim.statement, &[claim])
}
