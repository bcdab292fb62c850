//! How long a claim holds, and which are known in every conversation.

use super::*;

#[test]
fn a_state_that_ends_has_its_last_day_and_no_value() {
    check(
        |claim| format!("{:?} {}", claim.value, claim.until.map(|day| day.to_string()).unwrap_or_default()),
        &[
            ("I'm in Rome until the 14th", "None 2025-03-14"),
            ("I'm off work till Friday", "None 2025-03-14"),
            ("staying at my mum's through March", "None 2025-03-31"),
            ("no alcohol for me until June", "None 2025-06-30"),
            ("I'm living in Leeds until the end of April", "None 2025-04-30"),
            ("i work at Cobalt til 3 May", "None 2025-05-03"),
            ("Until Thursday, I'm working from home", "None 2025-03-13"),
            ("my wife is away until next Tuesday, what can I cook?", "None 2025-03-11"),
            ("I can't drive for the next two weeks", "None 2025-03-24"),
            ("we're in Lisbon for the rest of the month", "None 2025-03-31"),
            ("My car is in the garage until tomorrow", "None 2025-03-11"),
            ("Answer in French until Friday", "None 2025-03-14"),
            ("I was in Rome until Friday", "None "),
            ("im in rome till fri", "None 2025-03-14"),
            ("I'm in Rome for two weeks", "None 2025-03-24"),
            ("wait until Friday", ""),
            ("Am I free until Friday?", ""),
            ("I'm going through my notes", ""),
        ],
    );
}

#[test]
fn a_note_can_end_too() {
    let until = |text| read_note(text, TODAY).unwrap().until;
    assert_eq!(until("User is in Rome until the 14th"), Some(date(2025, 3, 14)));
    assert_eq!(until("Off work through March"), Some(date(2025, 3, 31)));
    assert_eq!(until("User is in Rome until the 14th. User likes tea."), None);
}

#[test]
fn a_weekday_lies_in_the_direction_of_the_tense() {
    check(
        |claim| claim.event_date.map(|day| day.to_string()).unwrap_or_default(),
        &[
            ("i saw the dentist on friday", "2025-03-07"),
            ("i see the dentist on friday", "2025-03-14"),
            ("我的体检改到3月20号了", "2025-03-20"),
            ("I'm flying to Oslo on Monday", "2025-03-17"),
            ("I booked the vet for Friday", "2025-03-14"),
            ("I need to renew my passport by the end of June", "2025-06-30"),
        ],
    );
}

#[test]
fn health_limits_and_the_household_are_standing() {
    check(
        |claim| format!("{:?} {} {}", claim.kind, claim.subject, claim.standing),
        &[
            ("my son is allergic to peanuts", "Constraint son peanut allergy true"),
            ("my son's allergic to eggs", "Constraint son egg allergy true"),
            ("Mia has a nut allergy", "Constraint mia nut allergy true"),
            ("I'm coeliac", "Constraint coeliac diet true"),
            ("my wife has coeliac disease", "Constraint partner having coeliac disease true"),
            ("our youngest is lactose intolerant", "Constraint youngest lactose allergy true"),
            ("my daughter's got a severe sesame allergy", "Constraint daughter sesame allergy true"),
            ("My daughter Mia is allergic to kiwi", "Constraint mia kiwi allergy true; Relationship daughter mia true"),
            ("my son can't eat gluten", "Constraint son eat gluten true"),
            ("my husband has asthma", "Constraint partner having asthma true"),
            ("I have dry skin", "Constraint having dry skin false"),
            ("my boss is allergic to cats", "Constraint boss cat allergy false"),
            ("my son is not allergic to peanuts", "Constraint son peanut allergy false"),
            ("Tomas is vegetarian", "Constraint tomas vegetarian diet false"),
            ("My husband is Tom", "Relationship partner true"),
            ("I have two kids, Mia and Leo", "Relationship kids mia true"),
            ("we have a dog called Rex", "Relationship has dog true"),
            ("I live with my wife and our son Leo", "Profile living wife son leo true"),
            ("Both my kids are lactose intolerant", "Constraint kids lactose allergy true"),
            ("my 6 year old is allergic to eggs", "Constraint 6 year old egg allergy true"),
            ("Ines is my sister", "Relationship sister ines false"),
        ],
    );
}
