use super::*;

#[test]
fn a_matter_has_one_subject_however_it_is_worded() {
    check(
        brief,
        &[
            ("My name is Bob.", "name=bob"),
            ("hi, im bob", "name=bob"),
            ("I live in a small flat in Leeds", "home=leeds"),
            ("I've moved to NYC", "home=new york"),
            ("i work at alder", "employer=alder"),
            ("I just started a new job at Cobalt", "employer=cobalt"),
            ("I left Alder for Birchline", "employer=birchline"),
            ("I moved to Birchline", "home or employer=birchline"),
            ("I'm at Cobalt now", "home or employer=cobalt"),
            ("I'm a nurse at Alder", "job title=nurse; employer=alder"),
            ("I'm 34 and my wife is called Ana", "age=34; partner=ana"),
            ("my dentist is Dr Vale", "dentist=dr vale"),
            ("I changed my name to Robert", "name=robert"),
            ("Blue is my favourite colour", "favourite colour=blue"),
            ("We renamed the staging box to egret", "staging box name=egret"),
            ("Just moved to Lisbon!", "home=lisbon"),
            ("I've been at Cobalt since June", "home or employer=cobalt"),
            ("The project uses PostgreSQL", "project database decision=postgres"),
            ("My timezone is CET", "time zone=cet"),
            ("My new phone is a Pixel 8", "phone=pixel 8"),
            ("I use neovim", "editor=neovim"),
            ("I switched from vim to helix", "editor=helix"),
            ("my resting heartbeat is 58", "resting heartbeat=58"),
            ("My favorite color is green", "favourite colour=green"),
            ("The staging box is called heron", "staging box name=heron"),
            ("We decided to move the project to Postgres.", "project database decision=postgres"),
            ("we decided to use MySQL for the project", "project database decision=mysql"),
            ("We're using Postgres now instead of MySQL", "project database decision=postgres"),
            ("we chose port 8443; next, migrate invoices", "port decision=8443; migrate invoices"),
            ("Let's go with port 9443", "port decision=9443"),
            ("I prefer tabs for indentation.", "preferred indentation=tabs"),
            ("I prefer spaces over tabs", "preferred indentation=spaces"),
            ("I prefer aisle seats", "preferred seat=aisle"),
            ("I prefer tea to coffee", "preferred coffee or tea=tea"),
            ("I prefer coffee over tea", "preferred coffee or tea=coffee"),
        ],
    );
}

#[test]
fn different_matters_displace_nothing() {
    check(
        brief,
        &[
            ("I prefer to write my backend in Go.", "preferred write my backend in go"),
            ("I prefer to write my backend tests first.", "preferred write my backend tests first"),
            ("For Python, I prefer spaces", "preferred indentation python=spaces"),
            ("we decided to use React for the project", "project frontend decision=react"),
            ("My sister works at Dunmore", "sister employer=dunmore"),
            ("My sister is Ines. She lives in Leeds.", "sister ines; sister home=leeds"),
            ("Tomas is vegetarian", "tomas vegetarian diet=follows"),
            ("I also work at Dunmore on weekends", "other employer"),
            ("I lived in Paris for a year", "former home paris"),
            ("I love home", "home liking=likes"),
        ],
    );
}

#[test]
fn likes_allergies_and_belongings_accumulate_and_can_be_denied() {
    check(
        brief,
        &[
            ("I like tea and coffee", "tea=likes; coffee=likes"),
            ("I love fish and chips", "fish and chips=likes"),
            ("I don’t like tea any more", "tea=dislikes"),
            ("i dont like tea", "tea=dislikes"),
            ("I can't stand jazz", "jazz=dislikes"),
            ("I'm allergic to nuts and shellfish", "nut allergy=allergic; shellfish allergy=allergic"),
            ("I have a nut allergy", "nut allergy=allergic"),
            ("I'm no longer allergic to nuts", "nut allergy=no"),
            ("As a vegan, I need ideas", "vegan diet=follows"),
            ("I'm not vegan anymore", "vegan diet=no"),
            ("I have a car", "has car=yes"),
            ("I sold my car", "has car=no"),
        ],
    );
}

#[test]
fn what_has_ended_or_is_unsure_sets_nothing() {
    check(
        brief,
        &[
            ("I no longer work at Alder", "employer=!alder"),
            ("I left Alder", "employer=!alder"),
            ("I used to live in Paris", "home=!paris"),
            ("I moved to Paris ten years ago", "home=?paris"),
            ("In 2015 I moved to Paris", "home=?paris"),
            ("Stop answering in French", "reply language=!french"),
            ("I think my sister lives in Leeds", "sister home=?leeds"),
            ("my birthday is 2 February", "birthday=?02-02"),
            ("Sorry, my birthday is February 3rd", "birthday=02-03"),
            ("Don't call me Bob", "form of address=!bob"),
        ],
    );
}

#[test]
fn standing_instructions_are_facts() {
    let standing = |claim: &Claim| format!("{} {}", brief(claim), claim.standing);
    check(
        standing,
        &[
            ("always answer in French", "reply language=french true"),
            ("Could you always answer in French?", "reply language=french true"),
            ("from now on, reply in german please", "reply language=german true"),
            ("never use emoji", "rule emoji=never true"),
            ("You can use emojis again", "rule emoji=!never false"),
            ("call me Bo", "form of address=bo true"),
            ("Always be brief and answer in French", "preferred length=short true; reply language=french true"),
            ("reports are always in German", "rule reports false"),
            ("Commit messages should never have emoji", "rule commit messages false"),
            (
                "when you write emails for me always add a greeting",
                "rule greeting when you write emails for me=always false",
            ),
            ("When you write tests, keep them short", "preferred length when you write tests=short false"),
            ("the tests are always failing", ""),
            ("my kids are always tired", ""),
            ("Whenever I ask for code, use Rust", "rule rust whenever i ask for code=always true"),
        ],
    );
}

#[test]
fn every_kind_is_found() {
    check(
        |claim| format!("{:?}", claim.kind),
        &[
            ("I enjoy long walks", "Preference"),
            ("I live in Leeds", "Profile"),
            ("I'm working on a project called Lantern", "Project"),
            ("We agreed to ship on Fridays", "Decision"),
            ("remind me to renew my passport", "Todo"),
            ("remember that locker word is quillfeather", "Fact"),
            ("I can't eat gluten", "Constraint"),
            ("Ines is my sister", "Relationship"),
            ("I saw the vet yesterday", "Event"),
            ("I think remote work is overrated", "Opinion"),
            ("Never push to main", "Instruction"),
            ("Keep your answers short", "Style"),
        ],
    );
}

#[test]
fn a_statement_is_its_own_clause_without_a_former_value() {
    check(
        |claim| claim.statement.clone(),
        &[
            ("By the way, my name is Bob and I live in Leeds.", "my name is Bob; I live in Leeds"),
            ("I live in Leeds and work at Alder", "I live in Leeds; I work at Alder"),
            ("I'm vegan, so what can I cook?", "I'm vegan"),
            ("I have a question: I live in Leeds, is it far?", "I live in Leeds"),
            ("Actually, I moved from Paris to Berlin", "I moved to Berlin"),
            ("I moved to Berlin from Paris last week", "I moved to Berlin last week"),
            ("I changed my name from Bob to Robert", "I changed my name to Robert"),
            ("I work at Cobalt now, not Alder", "I work at Cobalt now"),
            ("We decided to use MySQL instead of Postgres", "We decided to use MySQL"),
            (
                "remember the db is pg://bo:[REDACTED:password]@db.example",
                "the db is pg://bo:[REDACTED:password]@db.example",
            ),
        ],
    );
}

#[test]
fn an_event_has_its_day() {
    check(
        |claim| claim.event_date.map(|day| day.to_string()).unwrap_or_default(),
        &[
            ("I saw the vet yesterday", "2025-03-09"),
            ("Last Friday, we went to Leeds", "2025-03-07"),
            ("I have a dentist appointment on Friday", "2025-03-14"),
            ("I bought a piano two weeks ago", "2025-02-24"),
        ],
    );
}

#[test]
fn entities_and_relations_come_with_their_claims() {
    let found = extract("I live in Leeds. My sister Ines works at Dunmore.", TODAY);
    let entities: Vec<_> = found.entities.iter().map(|entity| format!("{} {:?}", entity.name, entity.kind)).collect();
    assert_eq!(entities, ["Leeds Place", "Ines Person", "Dunmore Organization"]);
    let relations: Vec<_> =
        found.relations.iter().map(|link| (link.from.as_deref(), &*link.label, &*link.to)).collect();
    assert_eq!(
        relations,
        [(None, "lives_in", "Leeds"), (None, "sister", "Ines"), (Some("Ines"), "works_at", "Dunmore")]
    );
}

#[test]
fn both_ends_of_a_huge_message_are_read() {
    let text = format!("I live in Leeds. {}The staging box is called heron", "Some more words follow. ".repeat(50_000));
    check(brief, &[(&text, "home=leeds; staging box name=heron")]);
}
