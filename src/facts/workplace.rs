//! "I moved to Birchline": to a town, or to a firm? The rest of what the person said decides.

use crate::{
    Result,
    extract::claim::{EMPLOYER, HOME, HOME_OR_EMPLOYER},
    store::{Db, memories::Memory},
};

pub const SUBJECTS: [&str; 3] = [HOME, EMPLOYER, HOME_OR_EMPLOYER];

/// Gives each ambiguous one of a person's memories on these subjects its likelier subject.
pub fn resolve(memories: &mut [Memory]) {
    let plain: Vec<Memory> = memories.iter().filter(|memory| !memory.ambiguous).cloned().collect();
    for memory in memories.iter_mut().filter(|memory| memory.ambiguous) {
        let on = |subject: &'static str| plain.iter().filter(move |other| other.subject == subject);
        let named = |subject| on(subject).any(|other| other.value == memory.value);
        let known = |subject| on(subject).any(|other| other.first_seen <= memory.first_seen);
        let leans = memory.keys.split(' ').any(|key| key == EMPLOYER);
        let employer = named(EMPLOYER) || (!named(HOME) && (leans || (known(EMPLOYER) && !known(HOME))));
        memory.subject = if employer { EMPLOYER } else { HOME }.to_owned();
    }
}

/// Makes final the subjects that were worked out with the help of `going`, which is about to be erased.
pub async fn pin(db: Db<'_>, going: &Memory) -> Result<()> {
    if going.ambiguous || !SUBJECTS.contains(&going.subject.as_str()) {
        return Ok(());
    }
    for memory in db.memories_on(going.scope, &going.about, &SUBJECTS).await?.into_iter().filter(|m| m.ambiguous) {
        db.save_memory(&Memory { ambiguous: false, ..memory }).await?;
    }
    Ok(())
}
