//! The memory routes of the service behind the HTTP port, with faults drawn from a seed.

use crate::world::VirtualClock;
use futures_util::future::{LocalBoxFuture, pending};
use keepsake::{
    Code, Error, Result,
    ports::{Clock, Http, HttpReply, HttpRequest, Millis},
};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

pub const URL: &str = "https://relay.invalid";

/// SplitMix64.
#[derive(Default)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Fault {
    Down,
    Limited,
    LimitedWithoutHeader,
    FailsBefore,
    FailsAfter,
    RequestLost,
    ReplyLost,
    Hangs,
    /// A new memory is stored only after the client has given up on it.
    Late,
}

const FAULTS: [Fault; 8] = [
    Fault::Limited,
    Fault::LimitedWithoutHeader,
    Fault::FailsBefore,
    Fault::FailsAfter,
    Fault::RequestLost,
    Fault::ReplyLost,
    Fault::Hangs,
    Fault::Late,
];

#[derive(Default)]
pub struct Relay {
    pub dice: Dice,
    /// Out of 100 requests.
    pub faulty: usize,
    pub down_until: Millis,
    pub lateness: Millis,
    pub rows: Vec<Value>,
    pub requests: Vec<Millis>,
    pub faults: BTreeMap<Fault, usize>,
    /// How often a write was stored while the service held it already.
    pub doubled: usize,
    made: usize,
    held_until: Millis,
    late: Vec<(Millis, Value)>,
}

impl Relay {
    pub fn add(&mut self, mut row: Value, now: Millis) -> Value {
        let tag = &row["metadata"]["keepsake_id"];
        self.doubled +=
            usize::from(!tag.is_null() && self.rows.iter().any(|row| row["metadata"]["keepsake_id"] == *tag));
        self.made += 1;
        row["id"] = format!("00000000-0000-4000-8000-{:012}", self.made).into();
        row["created_at"] = (now / 1000).into();
        // Newest first, so that every write shifts the pages.
        self.rows.insert(0, row.clone());
        row
    }

    fn serve(&mut self, request: &HttpRequest, body: Value, now: Millis) -> (u16, Value) {
        let path = request.url.strip_prefix(URL).unwrap();
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        let number = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)).unwrap().parse().unwrap();
        let parts: Vec<&str> = path.split('/').skip(2).collect();
        let place = self.rows.iter().position(|row| parts.get(1).is_some_and(|id| row["id"] == *id));
        match (request.method, &parts[..], place) {
            ("POST", ["memories"], _) => (201, self.add(body, now)),
            ("GET", ["memories"], _) => {
                let page: Vec<&Value> = self.rows.iter().skip(number("offset=")).take(number("limit=")).collect();
                (200, json!({ "data": page, "has_more": number("offset=") + page.len() < self.rows.len() }))
            }
            ("GET", ["projects" | "entities" | "decisions"], _) => (200, json!({ "data": [] })),
            (_, ["memories", ..], None) => (404, json!({ "detail": "Not found" })),
            ("GET", _, Some(place)) => (200, self.rows[place].clone()),
            ("DELETE", _, Some(place)) => (200, self.rows.remove(place)),
            ("PUT", _, Some(place)) => {
                self.rows[place].as_object_mut().unwrap().extend(body.as_object().unwrap().clone());
                (200, self.rows[place].clone())
            }
            (method, ..) => panic!("no route for {method} {path}"),
        }
    }

    /// `None` if no answer ever comes.
    fn answer(&mut self, request: &HttpRequest, now: Millis) -> Option<Result<HttpReply>> {
        assert!(now >= self.held_until, "a request came before Retry-After was over");
        self.requests.push(now);
        for (at, row) in self.late.extract_if(.., |(at, _)| *at <= now).collect::<Vec<_>>() {
            self.add(row, at);
        }
        let drawn = (self.dice.below(100) < self.faulty).then(|| FAULTS[self.dice.below(FAULTS.len())]);
        let fault = if now < self.down_until { Some(Fault::Down) } else { drawn };
        fault.inspect(|fault| *self.faults.entry(*fault).or_default() += 1);
        let body: Value = request.body.as_deref().map_or(Value::Null, |body| body.parse().unwrap());
        let reply =
            |(status, body): (u16, Value)| HttpReply { status, headers: Vec::new(), body: Some(body.to_string()) };
        let broken = |code: &str| Some(Err(Error::new(Code::Internal, code)));
        if matches!(fault, Some(Fault::FailsAfter | Fault::ReplyLost | Fault::Hangs)) {
            self.serve(request, body.clone(), now);
        }
        Some(Ok(match fault {
            None => reply(self.serve(request, body, now)),
            Some(Fault::Down) => return broken("ECONNREFUSED"),
            Some(Fault::RequestLost | Fault::ReplyLost) => return broken("ECONNRESET"),
            Some(Fault::FailsBefore | Fault::FailsAfter) => reply((502, Value::Null)),
            Some(Fault::LimitedWithoutHeader) => reply((429, Value::Null)),
            Some(Fault::Limited) => {
                self.held_until = now + 30_000;
                HttpReply { headers: vec![("retry-after".into(), "30".into())], ..reply((429, Value::Null)) }
            }
            Some(Fault::Late) if request.method == "POST" => {
                self.late.push((now + self.lateness, body));
                return None;
            }
            Some(Fault::Hangs | Fault::Late) => return None,
        }))
    }
}

pub struct Line(pub Rc<RefCell<Relay>>, pub VirtualClock);

impl Http for Line {
    fn send<'a>(&'a self, request: &'a HttpRequest) -> LocalBoxFuture<'a, Result<HttpReply>> {
        Box::pin(async move {
            let answer = self.0.borrow_mut().answer(request, self.1.now());
            let Some(answer) = answer else { return pending().await };
            // Other writes, and restarts, come while a reply is on its way. An error is at once.
            self.1.sleep(if answer.as_ref().is_ok_and(|reply| reply.status < 400) { 300 } else { 0 }).await;
            answer
        })
    }
}
