//! English for plans, reports, introductions and requests.

use crate::tables::{Circle, Introductions, Plans, Reports, Requests, Unit};

pub const PLANS: Plans = Plans {
    obligations: "need to|needs to|have to|has to|got to|gotta|must|supposed to|promised|due|deadline|still to",
    reminders: "remind me|don't forget|don't let me forget|mustn't forget|remember to|note to self",
    task_lists: "todo|todos|to-do|to-dos|to do list|things to do|tasks|\
        errands",
    shopping: "shopping|grocery|groceries",
    packing: "packing|to pack",
    list: "list",
    done: "done|finished|completed|sorted|paid|bought|got|ordered|booked|sent|posted|submitted|handed in|filed|\
        signed|picked up|collected|dropped off|returned|emailed|packed|passed|took care of|taken care of|dealt with",
    arranged: "got|booked|ordered",
    cancelled: "cancelled|canceled|called off|is off|are off|scrapped|not happening|fell through|no longer need|\
        don't need|no need",
    moved: "moved|pushed|postponed|rescheduled|brought forward|changed|shifted|switched|now|instead",
    not_yet: "not|never|haven't|hasn't|isn't|wasn't|didn't|yet|if|once|when|until|might|may be",
    past: "was|were|went|had|did i|did we|came|saw|met|ago|after|since|last",
    past_endings: "ed",
    every: "every|each",
    every_after: "mornings|afternoons|evenings|nights",
    weekly: "mondays tuesdays wednesdays thursdays fridays saturdays sundays",
    birthdays: "birthday|bday|anniversary",
    and: "and",
    before_hour: "at",
    after_hour: "am|pm|o'clock",
    before_noon: "am|morning|mornings",
    after_noon: "pm|afternoon|evening|evenings|tonight|night",
    noon: "at noon|at midday",
    ..Plans::EMPTY
};

pub const REPORTS: Reports = Reports {
    worked: "it worked|that worked|this worked|one worked|worked great|worked perfectly|worked like a|\
        works now|works again|working now|working again|that did it|did the trick|did the job|fixed it|solved it|\
        sorted it|that fixed|that solved|this fixed|this solved|that was it|problem solved|all fixed|it's fixed|\
        it works",
    worked_alone: "worked|works|fixed|solved|sorted|resolved|success",
    failed: "didn't work|did not work|doesn't work|does not work|not working|didn't help|did not help|didn't fix|\
        did not fix|no luck|no change|no difference|same error|same problem|same issue|still broken|still fails|\
        still failing|still not|still won't|still doesn't|still getting|made it worse",
    again: "again|last time",
};

pub const INTRODUCTIONS: Introductions = Introductions {
    roles: &[
        ("partner|wife|husband|spouse|girlfriend|boyfriend|fiancé|fiancée|fiance|fiancee", Circle::Partner),
        ("child|kid|son|daughter|stepson|stepdaughter|baby|eldest|youngest", Circle::Child),
        ("parent|mother|father|mum|mom|dad", Circle::Parent),
        ("sibling|sister|brother", Circle::Sibling),
        (
            "relative|cousin|aunt|uncle|niece|nephew|grandmother|grandfather|grandma|grandpa|granddaughter|grandson",
            Circle::Relative,
        ),
        ("friend|mate|flatmate|roommate|housemate", Circle::Friend),
        ("colleague|coworker|co-worker|teammate|boss|manager|supervisor|cofounder", Circle::Work),
        ("pet|dog|cat|puppy|kitten|rabbit|horse", Circle::Pet),
        (
            "neighbour|neighbor|doctor|gp|dentist|therapist|vet|teacher|tutor|coach|trainer|landlord|landlady|accountant|lawyer|plumber|mechanic|cleaner|nanny|babysitter|client|customer",
            Circle::Other,
        ),
    ],
    own: "my|our",
    titles: "dr|mr|mrs|ms|miss|prof",
    is: "is|was|he's|she's|who's",
    called: "called|named|codenamed",
    projects: "project|app|startup|codebase",
};

pub const REQUESTS: Requests = Requests {
    agenda: "my agenda|the agenda|my schedule|my calendar|my diary|appointments|upcoming|am i free|am i busy|\
        any plans|my plans|planned for|scheduled for|birthdays|the diary|next appointment",
    tasks: "left to do|still have to do|still need to do|still to do|my todo|my todos|my to-do|my to-dos|my to do|\
        todo list|to-do list|my tasks|open tasks|open items|on my plate|outstanding|overdue|deadlines|errands|\
        what's due|anything due|am i forgetting|i'm forgetting|loose ends|my list",
    tasks_alone: "to do|todo|todos|to-do|to-dos|tasks|pending|due|what's left|get done|chores|haven't i|i say i'd",
    recap: "what happened|did we do|did i do|we did|i did|have we done|have i done|i get done|we work on|i work on|\
        we worked on|i worked on|working on|we talk*|we discuss*|we chat*|we cover*|we go over|we speak|i ask*|\
        you help*|recap|summari*|summary|catch me up|been up to|i up to",
    resume: "where were we|where was i|where did we leave|where we left|where did we stop|where did we get to|\
        what were we doing|what were we working on|what were we talking about|last conversation|last chat|\
        talk about last time|discuss last time",
    profile: "who am i|who i am|know about me|remember about me|tell me about me|about myself|my profile",
    about: "know about|remember about|tell me about|told you about|everything about|who is|who's",
    members: "which|list the|list all|list my|list every|all the|all my|all of|every|how many|have i mentioned|\
        have i told|have i talked|have we talked|who have i|name all",
    agenda_alone: "coming up|what's on|anything on",
    still: "still|yet|left|open",
    asker: "i|my|we|our",
    how_to: "how do|how to|how can|how should|how would",
    spans: &[
        ("my day|the day", Unit::Day, 0),
        ("my week|the week", Unit::Week, 0),
        ("my weekend|the weekend", Unit::Weekend, 0),
    ],
    late_questions: "",
    questions: "what|what's|which|who|when|where|how|any|anything|do i|am i|have i|did|is there|are there|list|\
        show|tell me|give me|remind me|summari*|recap|name all",
    wording: "left still got get going go happen happening need list show see check look like rest remaining next \
        last ahead else days week morning afternoon evening later thing things stuff item items plan plans planned \
        schedule scheduled agenda calendar appointment meeting meetings event events open free busy due buy pack \
        help work whats anything quick quickly hey hi ok okay so now right far rundown overview sort care take \
        looking",
};
