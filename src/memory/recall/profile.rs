//! The profile: the few things about a person that every conversation needs. It is chosen from the standing memories
//! each time, so it has no copy of them to keep up to date, export or forget.

use super::{Hit, Query, block, sources::add_sources};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::memory::Memory,
        scope::{Access, ScopeId},
        sorting::sort_by_key,
    },
    store::Db,
};
use jiff::tz::TimeZone;
use language::claim::{Kind, NAME};

/// With the heads of its entries, as a block shows them.
const PROFILE_CHARS: usize = 800;
const CANDIDATES: usize = 60;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Part {
    Name,
    Person,
    Household,
    Limits,
    Rules,
}

impl Part {
    fn of(memory: &Memory) -> Self {
        match memory.kind {
            _ if memory.subject == NAME => Self::Name,
            Kind::Constraint => Self::Limits,
            Kind::Instruction | Kind::Style | Kind::Preference => Self::Rules,
            Kind::Profile => Self::Person,
            _ => Self::Household,
        }
    }

    /// How long it waits before each of its memories gets a turn. A missed allergy costs most.
    fn wait(self) -> usize {
        match self {
            Self::Name => 0,
            Self::Limits => 1,
            Self::Rules => 3,
            Self::Person | Self::Household => 4,
        }
    }
}

/// The parts take turns, so that a long one leaves room for the others. `memories` come most important first.
fn choose(memories: Vec<Memory>, zone: &TimeZone) -> Vec<Memory> {
    let mut turns = [0; Part::Rules as usize + 1];
    let take_turn = |memory: Memory| {
        let part = Part::of(&memory);
        turns[part as usize] += part.wait();
        (turns[part as usize], memory)
    };
    let mut waiting = Vec::from_iter(memories.into_iter().map(take_turn));
    sort_by_key(&mut waiting, |(turn, _)| *turn);
    let (mut chosen, mut used) = (Vec::new(), 0);
    for (_, memory) in waiting {
        let size = block::entry(&Hit::whole(memory.clone(), ""), zone).chars().count() + 1;
        if used + size <= PROFILE_CHARS {
            used += size;
            chosen.push(memory);
        }
    }
    sort_by_key(&mut chosen, Part::of);
    chosen
}

/// The profile of the caller at `time`, in the order in which it is shown. `scopes` are those that they read.
pub async fn read(
    db: Db<'_>,
    access: &Access,
    scopes: &[ScopeId],
    time: Millis,
    zone: &TimeZone,
) -> Result<Vec<Memory>> {
    let mut people = vec![access.caller.person().to_owned()];
    if let Some(home) = access.home().filter(|_| access.caller.group.is_none()) {
        // The only speaker that a direct chat has a name for is the one who asks.
        let named = db.standing_people(db.find_scope(home).await?.unwrap_or(ScopeId::NONE), 2).await?;
        people.extend(Some(named).filter(|named| named.len() == 1).into_iter().flatten());
    }
    let mut memories = db.standing_memories(scopes, &people, time, CANDIDATES).await?;
    // The owner has both a memory and its shared copy.
    let mut seen = std::collections::HashSet::new();
    memories.retain(|memory| seen.insert(memory.fingerprint.clone()));
    Ok(choose(memories, zone))
}

/// The same for somebody who asks who they are.
pub(super) async fn hits(db: Db<'_>, query: &Query<'_>, scopes: &[ScopeId], zone: &TimeZone) -> Result<Vec<Hit>> {
    let facts = read(db, query.access, scopes, query.now, zone).await?;
    let mut hits = Vec::from_iter(facts.into_iter().map(|fact| Hit::whole(fact, "is part of the asker's profile")));
    add_sources(db, &mut hits).await.map(|()| hits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;

    #[test]
    fn every_part_has_its_share_of_a_full_profile_and_limits_the_largest() {
        let many = |kind| {
            (0..20).map(move |n| Memory { kind, ..samples::memory(n, "a statement of forty characters, or so", 0) })
        };
        let name = Memory { kind: Kind::Profile, subject: NAME.to_owned(), ..samples::memory(1, "I am Ines", 0) };
        let long = Memory { kind: Kind::Constraint, ..samples::memory(2, &"long ".repeat(200), 0) };
        let kinds = [Kind::Instruction, Kind::Relationship, Kind::Profile, Kind::Constraint];
        let chosen =
            choose([long].into_iter().chain(kinds.into_iter().flat_map(many)).chain([name]).collect(), &TimeZone::UTC);
        let count = |part| chosen.iter().filter(|memory| Part::of(memory) == part).count();
        assert_eq!(&*chosen[0].text, "I am Ines");
        assert!(
            [Part::Person, Part::Household, Part::Rules]
                .into_iter()
                .all(|part| (1..count(Part::Limits)).contains(&count(part)))
        );
        let lines = chosen.into_iter().map(|memory| block::entry(&Hit::whole(memory, ""), &TimeZone::UTC) + "\n");
        assert!((700..=PROFILE_CHARS).contains(&lines.collect::<String>().len()));
    }
}
