use super::*;
use jiff::civil::date;

const TUESDAY: Date = date(2026, 3, 10);

/// Each clause that says something, as its day, time, recurrence, list and change.
pub fn brief(text: &str, today: Date) -> String {
    let brief = |clause: Clause| {
        let words = [
            clause.every.map(Every::word),
            clause.list.or(clause.is_task.then_some("task")),
            clause.change.map(Change::word),
        ];
        let when = [clause.day.map(|day| day.to_string()), clause.time.map(|time| time.strftime("%H:%M").to_string())];
        Vec::from_iter(when.into_iter().chain(words.map(|word| word.map(str::to_owned))).flatten()).join(" ")
    };
    Vec::from_iter(clauses(text, today).into_iter().filter(Clause::says_something).map(brief)).join("; ")
}

#[test]
fn plans_are_found_by_their_dates_and_a_few_words() {
    for (text, plans) in [
        ("optician on Thursday at 4", "2026-03-12 16:00"),
        ("I am at the optician on Thursday at 4:15", "2026-03-12 16:15"),
        ("ferry tonight at 9", "2026-03-10 21:00"),
        ("ferry on Friday at noon", "2026-03-13 12:00"),
        ("ferry the day after tomorrow", "2026-03-12"),
        ("Friday's ferry, cancelled", "2026-03-13 cancelled"),
        ("ferry tomorrow at 6am", "2026-03-11 06:00"),
        ("boiler service 2 April 10am and the piano tuner on 9 April", "2026-04-02 10:00; 2026-04-09"),
        ("tax return is due March 31", "2026-03-31 task"),
        ("I need to descale the kettle", "task"),
        ("can you remind me to water the ferns on Friday?", "2026-03-13 task"),
        ("todo: sand the door, oil the hinges by friday", "task; 2026-03-13 task"),
        ("shopping list: oats, lemons and tape", "shopping; shopping; shopping"),
        ("Packing list:\n- torch\n- boots\n\nThe weather looks fine", "packing; packing"),
        ("choir is every Monday at 7pm", "2026-03-16 19:00 weekly"),
        ("pottery thursdays 6:30", "2026-03-12 18:30 weekly"),
        ("Ivo's birthday is on 2 January", "2027-01-02 yearly"),
        ("the optician is pushed to the 14th", "2026-03-14 moved"),
        ("I've got the optician on Friday", "2026-03-13 done"),
        ("paid the rent on Monday", "done"),
        ("the fair is 3-5 May", "2026-05-03"),
        ("they cancelled", "cancelled"),
        ("rent paid, boots bought", "done; done"),
        ("I haven't paid the rent", ""),
        ("we went to the coast on Saturday", ""),
        ("on 2 March it snowed", ""),
        ("it is cold today", ""),
        ("what is the weather on Friday?", ""),
        ("I need to sort a list in place, how do I do that?", ""),
        ("translate this: \"the hearing is on 4 May at 9\"", ""),
    ] {
        assert_eq!(brief(text, TUESDAY), plans, "{text}");
    }
}

#[test]
fn a_later_word_is_tied_to_a_plan_only_by_what_it_is_about() {
    for (plan, later, tied) in [
        ("need to pay the rent", "rent paid", true),
        ("need to pay the rent", "paid the window cleaner", false),
        ("optician with Ivo on Friday", "bought Ivo a kite", false),
        ("optician on Friday", "the optician moved it to the 20th", true),
        ("optician on Friday", "Friday is cancelled", true),
        ("piano tuner and brass polish on Friday", "tuner cancelled, his van broke down outside the old mill", true),
        ("piano tuner and brass polish on Friday", "van broke down outside the old mill, tuner cancelled", true),
        ("금요일 저녁 동창 모임", "모임 취소됐어 총무가 갑자기 해외 출장 갔대", true),
        ("optician on Friday", "another optician visit on 9 April", false),
        ("must renew the parking permit", "renewed the permit", true),
    ] {
        let (plan, clause) = (&clauses(plan, TUESDAY)[0], &clauses(later, TUESDAY)[0]);
        assert_eq!(clause.tie(&Vec::from_iter(plan.matter.terms()), plan.day).is_some(), tied, "{later}");
    }
}
