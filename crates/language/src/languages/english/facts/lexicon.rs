//! English words by class. A pattern names a class as `@CLASS`.

use crate::matching::pattern::Set;

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident = $words:literal;)+) => {
        $($(#[$doc])* pub static $name: Set = Set::new($words);)+

        pub fn named(name: &str) -> Option<&'static Set> {
            [$((stringify!($name), &$name)),+].into_iter().find(|(own, _)| *own == name).map(|(_, set)| set)
        }
    };
}

/// The captures of the first of the patterns that matches.
macro_rules! capture {
    ($words:expr, $($source:literal),+ $(,)?) => {{
        static TABLE: $crate::matching::pattern::Table<()> =
            $crate::matching::pattern::Table::new($crate::languages::english::facts::lexicon::named, &[$(($source, ())),+]);
        TABLE.matches($words).next().map(|(_, found)| found)
    }};
}

macro_rules! fits {
    ($($input:tt)+) => { $crate::languages::english::facts::lexicon::capture!($($input)+).is_some() };
}

pub(super) use {capture, fits};

classes! {
    ARTICLE = "a an the";
    DETERMINER = "a an the my our your his her their its some any this that these those all every each no another both";
    /// Words that need an earlier sentence, or the listener, to mean anything.
    POINTER = "it this that these those them they him her he she you your yours his their its one ones there here \
        both either such mine what how where when why which who whatever same";
    PREPOSITION = "in at on for with to from of by about as since during after before near over under into through \
        without until around between per via because due than within outside across";
    /// Begins a part of a clause that is no longer the thing spoken of.
    LINK = "and or but so because since as when whenever while if unless although though that which who where whose \
        especially including due except";
    AUXILIARY = "am is are was were do does did have has had can could will would should shall may might must";
    ASKING = "what which who whom whose where why how";
    /// Before a verb, these change nothing that matters here.
    ADVERB = "really just also still actually currently now strongly absolutely totally definitely truly honestly \
        simply much very generally personally particularly especially finally recently already officially even quite \
        genuinely deeply greatly highly completely both all so kinda rather pretty super extremely then therefore \
        originally mostly mainly primarily typically usually normally often always only exclusively strictly \
        regularly sometimes occasionally frequently rarely seldom hardly ever slightly";
    HABITUAL = "always usually normally typically generally mostly mainly primarily only exclusively strictly often \
        regularly frequently rarely seldom hardly never";
    HEDGE = "maybe perhaps probably possibly apparently supposedly likely presumably";
    FILLER = "oh ok okay well so and but also plus anyway anyways actually btw fyi hey hi hello yes yeah yep yup no nope \
        sorry oops wait um uh hmm ah ha haha lol wow right sure thanks honestly personally basically frankly oof \
        however though besides unfortunately fortunately luckily sadly anyhow alright please pls tbh correction \
        update note ps again incidentally additionally because great cool nice";
    NOW = "now nowadays currently today anymore too also though btw lol actually again instead already full-time \
        part-time remotely still permanently myself please thanks haha tbh";
    TIME = "yesterday today tonight tomorrow ago last next weekend week weeks month months year years days morning \
        afternoon evening night monday tuesday wednesday thursday friday saturday sunday january february march april \
        may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec \
        spring summer autumn winter recently";
    PERIOD = "day days morning mornings evening evenings night nights week weeks weekend weekends weekday weekdays \
        month year summer winter monday tuesday wednesday thursday friday saturday sunday mondays tuesdays \
        wednesdays thursdays fridays saturdays sundays";
    NUMBER = "one two three four five six seven eight nine ten eleven twelve";

    KIN = "sister brother mother mom mum father dad parents son daughter kid kids child children baby twins wife husband \
        partner spouse girlfriend boyfriend fiance fiancee fiancé fiancée friend cousin aunt uncle niece nephew grandma \
        grandmother grandpa grandfather grandparents grandson granddaughter boss manager colleague coworker co-worker \
        roommate flatmate neighbour neighbor doctor gp dentist therapist vet lawyer accountant landlord teacher mentor \
        coach assistant cofounder co-founder family sisters brothers sons daughters siblings grandchildren ex \
        mother-in-law father-in-law sister-in-law brother-in-law stepson stepdaughter toddler client teammate \
        youngest eldest oldest";
    /// Those of whom a person has one at a time.
    SOLE_KIN = "partner mother father boss doctor dentist therapist vet lawyer accountant landlord teacher mentor coach \
        assistant";
    /// Those who usually share the speaker's home, by their roles.
    HOUSEHOLD = "partner wife husband son daughter sons daughters kid kids child children baby twins toddler stepson \
        stepdaughter boy girl youngest eldest oldest";
    /// Those who are known to the speaker without being of the family.
    ACQUAINTANCE = "friend colleague coworker co-worker neighbour neighbor client teammate boss doctor dentist therapist \
        vet lawyer accountant landlord teacher mentor coach assistant cofounder co-founder ex";
    PET = "dog dogs cat cats puppy puppies kitten kittens pup pet pets rabbit rabbits hamster parrot bird birds horse \
        horses turtle turtles tortoise snake fish goldfish pig bees chickens hens goats retriever labrador lab beagle \
        poodle terrier husky corgi collie shepherd spaniel bulldog pug dachshund ferret gecko \
        lizard budgie pony rat";
    DOG = "puppy pup retriever labrador lab beagle poodle terrier husky corgi collie shepherd spaniel bulldog pug \
        dachshund";
    BELONGING = "car truck van bike bicycle motorbike motorcycle scooter house flat apartment condo garden allotment \
        boat cabin farm piano guitar violin camera laptop macbook iphone ipad kindle playstation xbox ps5 tesla degree \
        phd mba masters mortgage licence license passport visa business shop bakery restaurant company startup \
        collection wheelchair pacemaker backyard balcony";
    /// What one has without owning it.
    ABSTRACT = "time energy patience strength heart clue choice chance reason need excuse feeling plan life soul link \
        headache cold fever cough habit thing stuff";
    OCCUPATION = "engineer developer programmer dev designer architect manager director analyst scientist researcher \
        teacher professor lecturer tutor nurse doctor physician surgeon dentist pharmacist therapist psychologist vet \
        veterinarian paramedic midwife lawyer attorney solicitor paralegal judge accountant auditor banker consultant \
        recruiter marketer salesperson journalist editor translator librarian chef barista waiter waitress bartender \
        electrician plumber carpenter mechanic welder builder contractor farmer pilot driver firefighter officer \
        soldier technician administrator admin sysadmin receptionist secretary cashier clerk realtor ceo cto cfo coo vp \
        specialist coordinator executive economist biologist chemist physicist statistician physiotherapist \
        hairdresser copywriter counsellor counselor worker intern pm sre attendant supervisor strategist \
        physio cleaner nanny childminder barber optician";
    /// What a person can be beside their job.
    ROLE = "student undergraduate graduate freshman sophomore junior senior beginner novice writer author artist \
        musician photographer painter singer dancer actor runner cyclist swimmer climber hiker gamer player baker cook \
        gardener reader collector volunteer founder co-founder cofounder owner entrepreneur freelancer veteran parent \
        mother mom mum father dad grandmother grandfather widow widower citizen resident immigrant expat member \
        introvert extrovert owl person woman man smoker non-smoker speaker learner coach instructor trainer \
        enthusiast lover minimalist retiree traveler traveller candidate";
    /// What a person has a part in for a few hours.
    OCCASION = "wedding party trip game match fair contest competition tournament event play show barbecue bbq dinner \
        meeting shift outing festival quiz";
    IDENTITY = "married single divorced widowed engaged pregnant retired unemployed self-employed left-handed \
        right-handed colorblind colourblind color-blind colour-blind deaf blind dyslexic autistic diabetic asthmatic \
        epileptic disabled impaired sober gay lesbian bisexual trans transgender non-binary nonbinary muslim jewish \
        christian catholic hindu buddhist sikh atheist bilingual introverted claustrophobic american british canadian \
        australian irish scottish indian mexican brazilian";
    DIET = "vegan vegetarian pescatarian pescetarian flexitarian gluten-free dairy-free sugar-free keto ketogenic paleo \
        halal kosher plant-based low-carb teetotal celiac coeliac veggie";
    CONDITION = "diabetes asthma adhd autism dyslexia epilepsy arthritis migraines migraine anxiety depression ptsd ocd \
        insomnia eczema psoriasis rosacea acne cancer disease disorder syndrome condition disability impairment injury \
        hypertension cholesterol ibs crohn apnea apnoea vertigo tinnitus chronic sickness skin hair knee knees phobia \
        intolerance sensitivity sensitivities allergies anemia anaemia restrictions mobility claustrophobia hayfever";
    SEVERITY = "severe mild serious bad slight nasty life-threatening";
    LANGUAGE = "english french german spanish italian portuguese dutch swedish norwegian danish finnish polish czech \
        russian ukrainian greek turkish arabic hebrew persian hindi urdu bengali tamil chinese mandarin cantonese \
        japanese korean vietnamese thai indonesian malay swahili hungarian romanian catalan welsh tagalog";

    /// The last word of "my X" where Y in "my X is Y" is its one value.
    ATTRIBUTE = "address email e-mail number size height weight zone timezone username handle nickname surname \
        pronouns website blog salary rent postcode zip id word pin plate type heartbeat rate pressure major \
        language title role nationality sign anniversary birthday birthdate birthplace hometown name age commute \
        deadline station airport";
    /// The same, where Y may instead be a passing state: "my phone is dead".
    EQUIPMENT = "phone car bike laptop computer editor ide shell terminal browser os system distro keyboard camera watch \
        tablet bank gym school university college carrier provider insurer printer router gpu monitor stack team";
    /// Things of a household or a team, as against those of an encyclopaedia.
    FIXTURE = "box server machine host cluster database db repo repository branch bucket project app service bot \
        channel team company startup product site website domain url endpoint port environment pipeline queue vm nas \
        router printer wifi network ssid office deadline launch release meeting standup stand-up retro demo review \
        sprint budget wedding party flight appointment interview exam backend frontend api codebase package workspace \
        dashboard backup backups laptop band boat podcast staging production prod ci key keys";
    /// What a conversation with an assistant is about for a moment.
    TASK = "error errors bug bugs exception code function method variable script file files output input result results \
        answer question questions problem issue dataframe array list string table column query snippet line loop test \
        tests prompt message response reply idea ideas suggestion suggestions option options example version text \
        sentence paragraph essay draft command request guess point mistake typo recommendation recommendations advice \
        tips approach explanation help sound second first third latter former above following";
    /// After "at", "in" or "to", these are no one's address or employer.
    NOWHERE = "home work school night office airport station gym store shop hospital hotel bed lunch dinner breakfast \
        fear hope peace denial pain poverty chaos hell constant harmony town city country suburbs countryside downtown \
        park beach desk gate platform step page line chapter level stage part section version risk least most best all \
        once times scale pace speed ease rest sea war fault capacity university college church class court reception \
        main master production prod staging management marketing sales finance tech it hr retail healthcare education \
        teams shifts general person silence parallel pairs plan another next early late free myself me us mine \
        weekends nights everything nothing something someone anyone somewhere nowhere zero half";
    STATE = "good bad great fine ok okay nice cool awesome amazing terrible awful wrong right correct slow fast old new \
        big small long short high low hot cold dead down up off out back full empty broken stuck busy free ready done \
        late early sick ill tired happy sad sorry sure glad here there away gone lost open red blue green black white \
        grey gray silver yellow dirty clean flat loud weird strange hard easy tight huge tiny cheap expensive important \
        different same true false null undefined secret private unknown invalid mess disaster nightmare joke pain \
        piece bit lot little lemon brick beast too very so really not no never still just also always almost quite \
        pretty kind sort like on in at about getting soon close near far best worst better worse buggy laggy crazy \
        angry mad upset lovely sweet smart funny home right spelt hungry able afraid interested curious unsure";
    /// Capitalised at the start of a sentence without being a name.
    COMMON = "i we me us everyone everybody nobody someone somebody anyone anybody people nothing everything something \
        none life god nature love time man woman water music art food work today tomorrow yesterday now then let \
        user assistant ai google code tofu pizza pasta bread rice soup salad cheese wine beer honey sugar chocolate \
        hummus curry sauce cake dish recipe restaurant menu meal if not name mine each never always only just";

    /// Names even without a capital.
    FIRST_NAME = "aaron adam ahmed alex ali alice amanda amy ana andrew anna ben bob brian carlos carol charlie chris \
        claire dan daniel dave david elena eli emily emma eric eva fatima fred george hannah harry helen ian ines ivan \
        jack jake james jane jason jeff jen jennifer jess jessica jim joe john jose josh julia julie karen kate kelly \
        kevin kim laura leo liam lily lisa liz lucas lucy luis luke maria mary matt maya mia michael mike mohammed molly \
        nick nina noah olga oliver olivia omar paul pedro pete peter priya rachel raj robert ryan sally sam sara sarah \
        simon sophie steve susan thomas tim tom tomas tony wei yuki zoe";

    LIKE = "like love enjoy adore appreciate value favor favour fancy dig cherish";
    DISLIKE = "dislike hate detest despise loathe abhor resent distrust";
    SHUN = "avoid refuse boycott shun oppose reject abstain steer";
    /// Said in the simple present, these tell of a habit.
    PRACTISE = "eat drink cook wear drive ride play speak teach study practise practice collect keep volunteer smoke \
        commute cycle swim hike meditate exercise train paint knit bake grow coach shop travel consume support \
        subscribe attend manage lead own specialize specialise prioritize prioritise rent";
    /// These may as well describe the task at hand.
    DO = "use take go get wake sleep read watch listen write run walk buy do make have work stay follow learn visit \
        choose pick start book fly dine code deploy purchase engage participate stick rely seek opt look spend bring";
    PAST = "saw went met had got bought sold took gave made ran won lost broke began came flew drove rode swam ate left \
        quit wrote read spoke taught built paid spent sent threw sang fell became did was were heard held caught slept \
        been gone seen taken given written flown done begun found put set hurt";
    MILESTONE = "married graduated adopted retired divorced proposed bought purchased enrolled launched published \
        founded won promoted diagnosed engaged hired fired volunteered attended inherited";
    /// In the past tense, these tell of the conversation or the task.
    CHATTER = "tried asked said told meant thought wanted needed wondered noticed realized realised forgot typed pasted \
        mentioned clicked checked tested liked loved felt hoped figured guessed looked added changed updated";
    /// What an assistant can be told to do in general.
    CONDUCT = "answer reply respond write use speak talk give include add show put keep be ask check cite explain call \
        address format start end begin send suggest recommend mention make run provide list tell confirm remind assume \
        avoid prefer translate convert round sign apologize apologise commit push delete book schedule share say \
        summarize summarise default stick follow skip omit spell capitalize wrap close switch quote link greet refer treat warn \
        double-check verify test save store log email message text notify deploy merge touch modify edit change do \
        indent stop order buy pay reveal bring offer output print return create";
    MANNER = "concise brief short terse succinct verbose detailed formal informal casual polite blunt direct friendly \
        emoji emojis bullet bullets markdown jargon tone spelling dashes em-dashes preamble disclaimers sarcasm \
        headings exclamation slang apologizing apologising apologies";
    FICTION = "roleplay role-play roleplaying role-playing rp rpg d&d dnd larp improv make-believe";
    /// Said of a text that somebody else has written to the speaker.
    SENDING = "sent wrote texted messaged emailed replied forwarded forwarding received posted pasting pasted";
    CORRESPONDENCE = "email e-mail mail letter message text note reply dm sms whatsapp msg memo";
    /// What an assistant is asked to produce.
    WORK = "tests commits branches prs migrations functions comments docs logs scripts queries releases emails letters \
        messages reports invoices quotes slides charts posts titles headings dates prices recipes translations notes";
    REPLIES = "answers replies responses explanations summaries";
    REPORTING = "said says say saying wrote writes claims claimed thinks thought asked asks told tells heard \
        dreamt dreamed wish pretend imagine suppose assume assuming supposing hypothetically lied joked reads";
}

/// Whether a rule gives its claims a subject that ends in `noun`.
pub fn is_subject_of_a_rule(noun: &str) -> bool {
    [&ATTRIBUTE, &EQUIPMENT, &SOLE_KIN].iter().any(|class| class.contains(noun))
}
