//! English words by class.

use crate::tables::{Messages, Notes, Search, Statements, Stemming};
use rust_stemmers::Algorithm;

pub const SEARCH: Search = Search {
    stop_words: "a about above after again against ain't all also am an and any anyone anything are aren't as at be \
        because been before being below between both but by can can't cannot could couldn't did didn't do does \
        doesn't doing don't done during each either else ever for from had hadn't has hasn't have haven't having he \
        her here hers herself him himself his how i if in into is isn't it its itself just let me might more most \
        much must my myself no nor not of off on once only onto or other our ours ourselves out over own please \
        really same shall she should shouldn't so some someone something such than that the their theirs them \
        themselves then there these they this those through to too under until up upon us very was wasn't we were \
        weren't what when where whether which while who whom whose why will with within without won't would \
        wouldn't yet you your yours yourself yourselves dont didnt doesnt im ive",
    clitics: "'s 'm 're 've 'll 'd",
    // Ambiguous forms (left, saw, rose) are left out.
    irregular_forms: "become became|begin began begun|break broke broken|bring brought|build built|buy bought|\
        catch caught|child children|choose chose chosen|come came|draw drew drawn|drink drank drunk|\
        drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown|\
        foot feet|forget forgot forgotten|get got gotten|give gave given|go went gone goes|grow grew grown|\
        hear heard|hide hid hidden|hold held|keep kept|know knew known|lead led|learn learnt|lend lent|lose lost|\
        make made|man men|mean meant|meet met|mouse mice|pay paid|person people|ride rode ridden|run ran|say said|\
        see seen|sell sold|send sent|shoot shot|sing sang sung|sit sat|sleep slept|speak spoke spoken|spend spent|\
        stand stood|steal stole stolen|swim swam swum|take took taken|teach taught|tell told|think thought|\
        throw threw thrown|tooth teeth|understand understood|wake woke woken|wear wore worn|wife wives|win won|\
        woman women|write wrote written|favorite favourite fav fave|favorites favourites|color colour|\
        colors colours|mother mom mum|father dad|tire tyre|tires tyres|center centre|theater theatre|gray grey",
    stemming: Some(Stemming { algorithm: Algorithm::English, first_letters: None }),
    ..Search::EMPTY
};

pub const MESSAGES: Messages = Messages {
    first_person: "i my me we our mine myself",
    second_person: "you your",
    third_person: "he him his she her hers",
    joiners: "and but because plus",
    forget_orders: "forget|erase|delete|remove|wipe|stop remembering",
    forget_reports: "forgotten|i forgot|i'll forget|i will forget|from my memory|from memory|no longer remember|won't remember",
    own: "my",
    relatives: "sister brother mother father mum mom dad son daughter wife husband partner girlfriend boyfriend \
        friend boss colleague neighbour neighbor cousin aunt uncle",
    times: "yesterday today tonight tomorrow ago recently since weekend week weeks month months year years monday \
        tuesday wednesday thursday friday saturday sunday january february march april june july august september \
        october november december",
    numbers: "two three four five six seven eight nine ten first second third fourth another again",
    abbreviations: "Dr Mr Mrs Ms Prof St vs e.g i.e approx",
    capital_pronouns: "I",
};

pub const STATEMENTS: Statements = Statements {
    // The "t" is that of "don't".
    negations: "not no never t cannot dont doesnt isnt nor without",
    // The "s" is that of "Tomas's sister".
    qualifiers: "on off before after over under from he she his her s was were will only used former formerly \
        stopped if unless except might maybe almost rarely",
    padding: "a an the i user really very currently",
    corrections: "correction corrected correct update updated actually now instead anymore longer changed moved \
        switched replaced rescheduled mistake wrong rather",
    additions: "also too additionally another second",
    among_capital_nouns: "",
    user: "user",
    users_own: "user's",
    title_framing: "use add make keep prefer choose adopt switch move avoid new always never only default project",
    echo_framing: "yes yeah right sure indeed recall remember mentioned said told know noted earlier previously user",
    value_framing: "user now currently live work like love prefer enjoy use keep own name call move favourite \
        favorite",
    remember_framing: "remember note user forget keep mind",
    not_names: "user monday tuesday wednesday thursday friday saturday sunday january february march april may june \
        july august september october november december",
    technical: "api apis server servers database databases db repo repository deploy deploys deployed deployment \
        staging localhost endpoint backend frontend framework compiler codebase git github gitlab ci docker \
        kubernetes k8s terraform aws gcp azure linux ssh dns http https url sql postgres postgresql mysql sqlite \
        mongodb redis kafka nginx python rust golang javascript typescript java npm node.js nodejs react django \
        graphql json yaml cluster config",
    technical_before_number: "port ",
    personal: "sister brother mother father mum mom dad parents son daughter kids children wife husband partner \
        girlfriend boyfriend married divorced pregnant birthday born phone mobile salary mortgage debt passport \
        doctor dentist therapist diagnosed diagnosis medication allergic allergy religion",
};

pub const NOTES: Notes = Notes {
    generic_headings: "memory memories md long term longterm my your the curated daily note notes log journal diary \
        session for of on today misc general other monday tuesday wednesday thursday friday saturday sunday mon tue \
        tues wed thu thur thurs fri sat sun",
    owner_headings: "about me user owner human profile personal preferences facts key important info basics and",
    owner_openings: "i my user",
    date_fields: "date created",
};
