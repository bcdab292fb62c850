//! What replaces an earlier fact, and what must not.

use super::*;

#[test]
fn another_persons_move_has_the_subject_of_their_home_or_employer() {
    check(
        brief,
        &[
            ("Odile lives in Harwick", "odile home=harwick"),
            ("Odile has moved from Harwick to Thornby.", "odile home=thornby"),
            ("odile moved to thornby last week", "odile home=thornby"),
            ("Odile's just moved to Thornby", "odile home=thornby"),
            ("my sister moved up to Thornby", "sister home=thornby"),
            ("my brother's living in Thornby now", "brother home=thornby"),
            ("Odile lives in Thornby now, moved last month", "odile home=thornby"),
            ("Odile is at Cobalt now", "odile employer=cobalt"),
            ("Odile has left Alder for Cobalt", "odile employer=cobalt"),
            ("my wife has taken a job at Cobalt", "partner employer=cobalt"),
            ("Odile changed jobs to Cobalt", "odile employer=cobalt"),
            ("Odile moved to Cobalt Labs", "odile employer=cobalt labs"),
            ("Odile quit Alder and started at Cobalt", "odile employer=!alder; odile employer=cobalt"),
        ],
    );
}

#[test]
fn a_passing_role_is_no_job() {
    check(
        brief,
        &[
            ("I'm the designated driver tonight", ""),
            ("im the designated driver", ""),
            ("I'm best man on Saturday", ""),
            ("I'm on-call this week", ""),
            ("I'm the on-call engineer this week", ""),
            ("Tonight I'm the chef", ""),
            ("i'm a judge at the school science fair", ""),
            ("I'm the driver for the trip", ""),
            ("I'm a waiter for the day", ""),
            ("I'm the cook tomorrow, any ideas?", ""),
            ("I'm working as a bartender this weekend", "other job title"),
            ("I'm working at Cobalt today", "other employer"),
            ("I'm a volunteer firefighter", "being volunteer firefighter"),
            ("I'm a night nurse", "job title=night nurse"),
            ("I'm a nurse on night shifts", "job title=nurse"),
            ("I work at Alder Monday to Friday", "employer=alder"),
            ("I'm the referee for Saturday's match", ""),
            ("I'm the CTO", "job title=cto"),
            ("I'm a teacher now", "job title=teacher"),
            ("I've been a nurse for ten years", "job title=nurse"),
            ("I got a job as a nurse last week", "job title=nurse"),
        ],
    );
}

#[test]
fn a_denial_has_the_subject_of_the_named_thing() {
    check(
        brief,
        &[
            ("I have a parrot called Biscuit", "has parrot=yes"),
            ("my parrot's name is Biscuit", "has parrot=yes"),
            ("we got a puppy named Rex", "has dog=yes"),
            ("I have an iguana called Rex", "has iguana=yes"),
            ("I have a red car", "has car=yes"),
            ("I don't have a parrot anymore.", "has parrot=no"),
            ("i no longer have the iguana", "has iguana=no"),
            ("we rehomed our parrot", "has parrot=no"),
            ("I gave my parrot away", "has parrot=no"),
            ("We had to put our dog down", "has dog=no"),
            ("my dog Rex died last week", "has dog=no"),
            ("Our old cat passed away", "has cat=no"),
            ("I got rid of my old car", "has car=no"),
            ("I have a golden retriever called Max", "has dog=yes"),
            ("I have a guinea pig named Pip", "has pig=yes"),
            ("I no longer have a guinea pig", "has pig=no"),
            ("my hamster is no longer with us", "has hamster=no"),
            ("We have two cats, Tom and Jerry", "has cats=two"),
            ("I sold my kayak", "has kayak=no"),
            ("my bike got stolen", "has bike=no"),
            ("I haven't got a dog any more", "has dog=no"),
            ("I also have a cat called Jerry", "cat jerry"),
            ("I don't have the energy anymore", ""),
            ("I didn't sell my car", ""),
        ],
    );
}

#[test]
fn instructions_on_one_matter_have_one_subject() {
    check(
        brief,
        &[
            ("Always sign my emails with Warm regards.", "rule sign-off=warm regards"),
            ("From now on, sign my emails with Cheers instead.", "rule sign-off=cheers"),
            ("from now on sign off with \"Best\"", "rule sign-off=best"),
            ("Sign my emails with Cheers instead of Warm regards", "rule sign-off=cheers"),
            ("always end my emails with Thanks, Bo", "rule sign-off=thanks bo"),
            ("stop signing my emails with Warm regards", "rule sign-off=!warm regards"),
            ("Always use metric units", "preferred units=metric"),
            ("always give me distances in kilometres", "preferred units=metric"),
            ("going forward use miles, not km", "preferred units=imperial"),
            ("switch to imperial from now on", "preferred units=imperial"),
            ("Always give temperatures in Celsius", "preferred temperature scale=celsius"),
            ("from now on use fahrenheit instead", "preferred temperature scale=fahrenheit"),
            ("Always answer in bullet points", "preferred layout=bullets"),
            ("From now on, write in full paragraphs instead", "preferred layout=prose"),
            ("don't use bullet points anymore", "preferred layout=!bullets"),
            ("keep answers short pls", "preferred length=short"),
            ("From now on give me detailed answers", "preferred length=detailed"),
            ("Always write dates as DD/MM/YYYY", "rule format date=dd/mm/yyyy"),
            ("always write my emails in German", "rule language email=german"),
            ("switch to Spanish from now on", "reply language=spanish"),
            ("From now on use YYYY-MM-DD for dates", "rule format date=yyyy-mm-dd"),
            ("from now on show prices in pounds", "preferred currency=sterling"),
            ("Always schedule meetings in the morning", "preferred time schedule meeting=morning"),
            ("Always end your answers with a joke", "rule end with joke=always"),
            ("stop ending with jokes", "rule end with joke=never"),
            ("call me Sam instead", "form of address=sam"),
            ("Always add a summary at the end", "rule summary at end=always"),
            ("Stop adding summaries at the end", "rule summary at end=never"),
            ("you can stop citing sources", "rule cite source=never"),
            ("always cite sources", "rule cite source=always"),
            ("no need to cite sources anymore", "rule cite source=never"),
        ],
    );
}

#[test]
fn instructions_on_different_matters_do_not() {
    check(
        brief,
        &[
            ("Always sign my work emails with Regards", "rule sign-off work=regards"),
            ("Always keep my emails short", "preferred length email=short"),
            ("Never use tables", "rule table=never"),
            ("Always end with a short summary", "rule end with short summary=always"),
            ("Always write Go tests table-driven", "rule write go test table-driven=always"),
            ("stop running the tests", ""),
            ("use a loop instead", ""),
        ],
    );
}

#[test]
fn a_correction_gives_only_the_new_value() {
    check(
        |claim| format!("{}: {}", brief(claim), claim.statement),
        &[
            ("Forget that my locker number is 214, it's 377 now.", "locker number=377: my locker number is 377 now"),
            ("my locker number isn't 214, it's 377", "locker number=377: my locker number is 377"),
            ("My locker number is not 214. It is 377.", "locker number=377: My locker number is 377"),
            ("my locker number is 377, not 214", "locker number=377: my locker number is 377"),
            ("my locker number is 377 not 214", "locker number=377: my locker number is 377"),
            ("my locker number changed to 377", "locker number=377: my locker number changed to 377"),
            ("My locker number has changed from 214 to 377", "locker number=377: My locker number has changed to 377"),
            ("my desk used to be 4B but it's 7C now", "desk=7c: my desk is 7C now"),
            ("forget my old postcode, its LS6 2AB now", "postcode=ls6 2ab: my postcode is LS6 2AB now"),
            ("My dentist isn't Dr Vale, it's Dr Moss", "dentist=dr moss: My dentist is Dr Moss"),
            ("my favourite colour isn't green, it's blue", "favourite colour=blue: my favourite colour is blue"),
            ("My room number isn't 12 it's 14", "room number=14: My room number is 14"),
            ("my gate code isn't 1234 anymore, it's 4321", "gate code=4321: my gate code is 4321"),
            ("My car is a Golf. It's broken now.", "car=golf: My car is a Golf"),
            ("Forget that my locker number is 214", ""),
        ],
    );
}

#[test]
fn a_trailing_remark_loses_nothing_and_each_statement_has_one_matter() {
    check(
        |claim| claim.statement.clone(),
        &[
            ("I'm at Cobalt now, started this week.", "I'm at Cobalt now"),
            ("im at cobalt now, loving it so far", "im at cobalt now"),
            ("I work at Cobalt, been there a month", "I work at Cobalt"),
            ("I'm at Cobalt now, since Monday", "I'm at Cobalt now, since Monday"),
            ("I joined Cobalt, which is exciting", "I joined Cobalt"),
            ("I work at Alder Logistics as a data engineer.", "I work at Alder Logistics; I work as a data engineer"),
            ("I'm a nurse at Alder", "I'm a nurse; I work at Alder"),
            ("I'm a product owner at Alder", "I'm a product owner; I work at Alder"),
            ("Odile works at Alder as an editor", "Odile works at Alder; Odile works as an editor"),
            ("I used to work at Alder as a nurse", "I used to work at Alder; I used to work as a nurse"),
            ("im Bob, backend dev at Alder", "im Bob"),
        ],
    );
}

#[test]
fn a_name_says_which_one_it_is_whatever_follows() {
    check(
        brief,
        &[
            ("My dentist is Dr Vale on Rua Augusta.", "dentist=dr vale"),
            ("my dentist is dr vale at the clinic in town", "dentist=dr vale"),
            ("Our accountant is Mr Thackeray, can you draft him a note", "accountant=mr thackeray"),
            ("our accountant is mr thackeray can you draft him a note", "accountant=mr thackeray"),
            ("our new accountant is Ms Moss", "accountant=ms moss"),
            ("Our accountant is now Ms Moss", "accountant=ms moss"),
            ("our plumber is Gareth from the village, he's cheap", "plumber=gareth"),
            ("My piano teacher is Mrs Hale and she's strict", "piano teacher=mrs hale"),
            ("my pharmacy is Boots on the high street", "pharmacy=boots"),
            ("my landlord's Mr Hale btw", "landlord=mr hale"),
            ("My son's teacher is Mrs Hale", "son teacher=mrs hale"),
            ("my physio is called Anouk", "physio=anouk"),
            ("my score is 40", ""),
            ("My boss is Italian", ""),
            ("my plumber is useless", ""),
            ("My first thought is Python", ""),
        ],
    );
}
