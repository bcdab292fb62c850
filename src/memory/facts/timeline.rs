//! Which of a subject's values held when. It is worked out from the mentions, in the order they were said, so the
//! order in which they arrived cannot matter.

use crate::model::{
    ports::Millis,
    records::memory::{Memory, Mention, Origin, Span, Status},
    sorting::sort_by_key,
};
use language::{
    claim::{HOME, Stance},
    rules::lies_in,
};
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    ops::RangeInclusive,
};

pub const ALWAYS: RangeInclusive<Millis> = Millis::MIN..=Millis::MAX;

/// The mentions during `period` in order, each with the place of its memory.
fn mentions(memories: &[Memory], period: &RangeInclusive<Millis>) -> Vec<(Mention, usize)> {
    let all = memories.iter().enumerate().flat_map(|(n, memory)| memory.mentions.0.iter().map(move |said| (*said, n)));
    let mut mentions = Vec::from_iter(all.filter(|(mention, _)| period.contains(&mention.at)));
    sort_by_key(&mut mentions, |&(mention, n)| (mention, &memories[n].fingerprint));
    mentions
}

/// Sets the status and the validity of each of one subject's memories.
pub fn settle(memories: &mut [Memory]) {
    let mut state = State::default();
    for memory in memories.iter_mut() {
        memory.validity.0.clear();
    }
    for (mention, n) in mentions(memories, &ALWAYS) {
        state.hear(memories, n, mention.at);
    }
    memories.iter_mut().enumerate().for_each(|(n, memory)| memory.status = state.status(n, memory));
}

/// The times at which a value took the place of all before it, as settled memories show them. What was said before
/// such a turn has no bearing on what comes after.
struct Turns {
    ends: HashSet<Millis>,
    /// By their start, the spans that outlast it: the place of each one's memory, and its end.
    spans: HashMap<Millis, Vec<(usize, Option<Millis>)>>,
}

impl Turns {
    fn of(memories: &[Memory]) -> Self {
        let (mut ends, mut spans) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
        for (n, memory) in memories.iter().enumerate() {
            for &Span { from, to } in &memory.validity.0 {
                ends.extend(to);
                spans.entry(from).or_default().extend((to != Some(from)).then_some((n, to)));
            }
        }
        Self { ends, spans }
    }

    /// If the mentions of one `moment` end in a turn: the memory that then holds, and until when.
    fn at(&self, moment: &[(Mention, usize)]) -> Option<(usize, Option<Millis>)> {
        let (&(Mention { at, .. }, last), others) = moment.split_last()?;
        let &[(n, to)] = &self.spans.get(&at)?[..] else { return None };
        (n == last && self.ends.contains(&at) && others.iter().all(|(_, other)| *other != n)).then_some((n, to))
    }
}

/// As [`settle`], for memories that were settled until a mention at `changed` came or went. It goes only from the turn
/// before that to the turn after. `memories` need only have all mentions during `known`; `None` if that is too short.
pub fn settle_between_turns(
    memories: &[Memory],
    changed: Millis,
    known: RangeInclusive<Millis>,
) -> Option<Vec<Memory>> {
    let (turns, mentions) = (Turns::of(memories), mentions(memories, &known));
    let moments = Vec::from_iter(mentions.chunk_by(|a, b| a.0.at == b.0.at).map(|moment| (moment[0].0.at, moment)));
    let earlier = moments.iter().rev().filter(|(time, _)| *time < changed);
    let start = earlier.filter_map(|&(time, moment)| Some((time, turns.at(moment)?.0))).next();
    if start.is_none() && known.start() != ALWAYS.start() {
        return None;
    }
    let (mut settled, mut state, mut end) = (memories.to_vec(), State::default(), None);
    let is_anew = |time: Millis| start.is_none_or(|(start, _)| time > start);
    settled.iter_mut().for_each(|memory| memory.validity.0.retain(|span| !is_anew(span.from)));
    if let Some((_, n)) = start {
        state.holding.push(n);
        settled[n].validity.0.last_mut()?.to = None;
    }
    for &(time, moment) in moments.iter().filter(|(time, _)| is_anew(*time)) {
        moment.iter().for_each(|&(_, n)| state.hear(&mut settled, n, time));
        if let Some((n, to)) = turns.at(moment).filter(|_| time > changed)
            && (state.holding == [n] && state.doubted.is_empty())
            && let Some(span) = settled[n].validity.0.last_mut().filter(|span| span.from == time)
        {
            (span.to, end, state) = (to, Some(time), State::default());
            break;
        }
    }
    if end.is_none() && known.end() != ALWAYS.end() {
        return None;
    }
    for (n, (memory, before)) in settled.iter_mut().zip(memories).enumerate() {
        memory.validity.0.extend(before.validity.0.iter().filter(|span| end.is_some_and(|end| span.from > end)));
        let is_said_later = |end: Millis| memory.mentions.0.last().is_some_and(|last| last.at > end);
        let holds_at = |end: Millis| memory.validity.0.iter().any(|span| span.from == end && span.to != Some(end));
        if !end.is_some_and(|end| is_said_later(end) || holds_at(end)) {
            memory.status = state.status(n, memory);
        }
    }
    Some(settled)
}

/// Whether `wide` gives as a home the country that `narrow` lies in.
fn surrounds(wide: &Memory, narrow: &Memory) -> bool {
    let places = narrow.value.as_ref().zip(wide.value.as_ref());
    wide.subject.ends_with(HOME) && places.is_some_and(|(place, country)| lies_in(place, country))
}

/// The state of a subject at one moment.
#[derive(Default)]
struct State {
    /// The memories that are true. They all agree with the first.
    holding: Vec<usize>,
    /// Those that contradict them but are not trusted enough to replace them.
    doubted: BTreeSet<usize>,
}

impl State {
    /// Of the memory at place `n`, if nothing more is said.
    fn status(&self, n: usize, memory: &Memory) -> Status {
        match memory.status {
            // What consolidation or the user set aside stays so until it is said again.
            Status::Merged if self.holding.contains(&n) => Status::Merged,
            Status::Expired if memory.expires_at.is_none() || self.holding.contains(&n) => Status::Expired,
            Status::Rejected => Status::Rejected,
            _ if self.holding.contains(&n) => Status::Active,
            _ if self.doubted.contains(&n) => Status::Pending,
            _ => Status::Superseded,
        }
    }

    fn hear(&mut self, memories: &mut [Memory], n: usize, time: Millis) {
        let (new, held) = (&memories[n], self.holding.first().map(|&first| &memories[first]));
        if new.status == Status::Rejected {
            return;
        }
        let trust = self.holding.iter().map(|&held| memories[held].origin).max().unwrap_or(Origin::Tool);
        let ends = |memory: &Memory| memory.stance == Stance::Ends;
        match held {
            Some(held) if held.value == new.value && ends(held) == ends(new) => {
                // Saying it again answers the doubts, if it comes from a source as good as theirs.
                let firm = |doubt: &usize| new.stance != Stance::Doubts && memories[*doubt].origin <= new.origin;
                self.doubted.retain(|doubt| !firm(doubt));
            }
            // "I live in Portugal" does not take anyone out of Lisbon.
            Some(held) if !ends(held) && !ends(new) && surrounds(new, held) => {}
            // The end of a value that had been replaced anyway.
            Some(held) if ends(new) && held.value != new.value && !surrounds(new, held) => return,
            // Nothing holds once its value has ended, so anything may follow.
            Some(held) if ends(held) && held.value != new.value => self.replace(memories, time),
            Some(_) if new.stance == Stance::Doubts || new.origin < trust => {
                self.doubted.insert(n);
                return;
            }
            _ => self.replace(memories, time),
        }
        if !self.holding.contains(&n) {
            self.holding.push(n);
            memories[n].validity.0.push(Span { from: time, to: None });
        }
    }

    fn replace(&mut self, memories: &mut [Memory], time: Millis) {
        self.doubted.clear();
        for held in self.holding.drain(..) {
            if let Some(span) = memories[held].validity.0.last_mut() {
                span.to = Some(time);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;
    use {Origin::*, Stance::*, Status::*};

    struct Said(&'static str, Stance, Origin);

    /// The memories of a person's home, said one after the other, once they are settled.
    fn settled(said: &[Said]) -> Vec<Memory> {
        let memory = |(Said(value, stance, origin), n): (&Said, i64)| Memory {
            subject: HOME.to_owned(),
            value: Some(value.to_string()),
            stance: *stance,
            origin: *origin,
            ..samples::memory(n, value, 10 * n)
        };
        let mut memories: Vec<Memory> = said.iter().zip(1..).map(memory).collect();
        settle(&mut memories);
        memories
    }

    #[test]
    fn what_follows_a_value_decides_whether_it_holds() {
        for (next, expected) in [
            (Said("ghent", Sets, User), [Superseded, Active]),
            (Said("lisbon", Sets, Assistant), [Active, Active]),
            (Said("ghent", Doubts, User), [Active, Pending]),
            (Said("ghent", Sets, Assistant), [Active, Pending]),
            (Said("ghent", Sets, Tool), [Active, Pending]),
            (Said("lisbon", Ends, User), [Superseded, Active]),
            (Said("ghent", Ends, User), [Active, Superseded]),
            (Said("portugal", Sets, User), [Active, Active]),
        ] {
            let name = format!("{} {:?} {:?}", next.0, next.1, next.2);
            let memories = settled(&[Said("lisbon", Sets, User), next]);
            assert_eq!([memories[0].status, memories[1].status], expected, "{name}");
        }
    }

    #[test]
    fn a_third_word_settles_a_doubt() {
        for (last, expected) in [
            (Said("lisbon", Sets, User), [Active, Superseded, Active]),
            (Said("lisbon", Sets, Assistant), [Active, Pending, Active]),
            (Said("oslo", Sets, User), [Superseded, Superseded, Active]),
        ] {
            let memories = settled(&[Said("lisbon", Sets, User), Said("ghent", Doubts, User), last]);
            assert_eq!(Vec::from_iter(memories.iter().map(|memory| memory.status)), expected);
        }
    }

    #[test]
    fn each_value_holds_until_the_next_whatever_the_order_of_the_rows() {
        let mut memories = settled(&[Said("lisbon", Sets, User), Said("ghent", Sets, User), Said("oslo", Sets, User)]);
        for _ in 0..3 {
            memories.rotate_left(1);
            settle(&mut memories);
            let held = |at| Vec::from_iter(memories.iter().filter(|m| m.held_during(&(at..at + 1))).map(|m| m.id));
            assert_eq!([9, 10, 19, 20, 30, 999].map(held), [&[][..], &[1], &[1], &[2], &[3], &[3]]);
        }
    }
}
