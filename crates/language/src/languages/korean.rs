//! Korean.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    matching::affixes::around,
    tables::{
        AffixRules, Dates, Facts, Form, Identity, Language, Messages, Plans, Prompts, Reports, Requests, Search,
        Statements, Unit,
    },
};
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "ko",
        detected_as: Some(Lang::Kor),
        letters: Some('가'..='힣'),
        little_words: "나 내 나는 난 내가 나의 나한테 저 제 저는 제가 우리 저희 너 네가 니가 그 이 그거 이거 그게 \
            이게 것 거 게 수 좀 더 또 잘 안 왜 몇 뭐 뭐야 뭐지 뭐였지 뭐더라 뭐예요 뭐가 뭘 무엇 무슨 어떤 어느 \
            어떻게 어때 어디 어디야 어디였지 언제 언제야 언제였지 누구 누구야 누구였지 누가 얼마 얼마야 얼마였지 \
            얼마나 있어 있어요 있지 있나 있는 해 해요 하는 하면 했지 했어 돼 되나 줘 그리고 근데 그냥 혹시 지금 아 \
            어 오 음 야 참 아니 맞다 진짜 정말 너무 아직 이제",
        dense_little_words: "알려주세요 알려줘 해주세요 해줘 했더라 더라 습니까 습니다 인가요 였지 었지 았지",
        ..Identity::EMPTY
    },
    search: Search {
        particles: "에서는 에게서 으로는 이에요 입니다 이라고 에서 에게 한테 께서 으로 부터 까지 처럼 보다 하고 \
            이랑 에는 예요 이다 이야 라고 은 는 이 가 을 를 에 의 도 만 와 과 로 랑",
        ..Search::EMPTY
    },
    messages: Messages {
        first_person: "저는 나는 난 나 내 제 제가 내가 나의 저의 나한테 우리 저희 더라 였지 었지",
        second_person: "너 당신",
        third_person: "그녀 그는 그가 그의 걔",
        forget_orders: "잊어|지워|삭제해",
        forget_reports: "잊었|잊겠|기억에서",
        times: "어제 오늘 내일 지난 요일",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        dense_filler: "감사합니다 고맙습니다 안녕하세요 알겠습니다 고마워요 알겠어요 고마워 알겠어 알았어 좋아요 \
            오케이 안녕 ㅇㅋ ㄱㅅ ㅇㅇ ㅋ ㅎ",
        filler: "네 응 넵 그래",
        past: "예전 전에 원래",
        present: "지금 현재 요즘",
        earlier_value: "예전 원래",
        advice: "추천 조언 좋을까 나을까",
        recalling: "말한 말했 얘기한 기억 저번",
        asks_time: "언제|며칠|몇 시",
        asks_number: "얼마|몇",
        asks_name: "누구 어디 이름",
        asks_assistant: "네가|니가|추천해준|알려준|말해준|라고 했었|라고 했지|라고 했더라|추천했|알려줬|말해줬",
        asks_solution: "어떻게 고쳤|어떻게 해결|어떻게 했|효과 있었|효과가 있었|어떻게 잡았|어떻게 풀었",
        asks_to_continue: "계속",
        follow_up_openings: "그럼",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "않아 않는 않았 않습 않고 않다 않음 없어 없다 없습 아니 안 못",
        corrections: "정정 이제 대신 바뀌",
        technical: "서버 데이터베이스",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::DayOfMonth, "(?<step>지난|저번|이번|다음|담) ?달 ?(?<day>[0-9]{1,2})일"),
            (
                Form::DayOfMonth,
                "(?<day>[0-9]{1,2})일(?<next>에|까지|날|로|[(]| (?:[0-9]|오전|오후|아침|점심|저녁|밤|[월화수목금토일]요일))",
            ),
            (Form::Period, "(?<step>지난|이번|다음|작|올|내) ?(?<unit>주말|주|달|년|해)"),
            (
                Form::Weekday,
                "(?<step>지지난|지난|저번|이번|다다음|다음|담) ?주 ?(?<day_of_week>[월화수목금토일])(?:요일|욜)",
            ),
            (Form::Weekday, "(?:(?<step>지난|다음) ?)?(?<weekday>[월화수목금토일])(?:요일|욜)"),
            (Form::Ago, "{#} ?{UNIT} ?전"),
            (Form::Ahead, "{#} ?{UNIT} ?(?:후|뒤)"),
            (Form::Recent, "(?:최근|지난) {#} ?{UNIT}"),
            (Form::Period, "(?<step>지지난|저번|담|다다음) ?(?<unit>주|달)"),
            (Form::MonthDay, r"\b(?<month>[0-9]{1,2})\.(?<day>[0-9]{1,2})(?<next>\([월화수목금토일]\))"),
            (Form::DayOfMonth, r"(?<lead>, )(?<day>[0-9]{1,2})일(?<next> [^동걸간정만뒤후전])"),
        ],
        weekdays: &[("월", 0), ("화", 1), ("수", 2), ("목", 3), ("금", 4), ("토", 5), ("일", 6)],
        parts: &[
            ("YEAR_MARK", "년"),
            ("MONTH_MARK", "월"),
            ("DAY_MARK", "일"),
            ("UNIT_MARK", "일|주|달|년"),
            ("AGO_MARK", "전"),
            ("FULL_YEAR_MARK", "년 ?"),
            ("FULL_MONTH_MARK", "월 ?"),
            ("FULL_DAY_MARK", "일"),
            ("AHEAD_MARK", "후|뒤"),
        ],
        steps: &[("지난|작", -1), ("다음|내", 1), ("저번", -1), ("담", 1), ("다다음", 2), ("지지난", -2)],
        near_days: &[("그저께", -2), ("어제|어젯밤", -1), ("오늘", 0), ("내일", 1), ("모레", 2), ("엊그제", -2)],
        numbers: &[("한|일", 1), ("두", 2), ("세", 3)],
        units: &[
            ("일", Unit::Day),
            ("주|주일", Unit::Week),
            ("주말", Unit::Weekend),
            ("달|개월", Unit::Month),
            ("년|해", Unit::Year),
        ],
        own_patterns: &[(
            Form::MonthDay,
            r"\b(?<month>[0-9]{1,2})/(?<day>[0-9]{1,2})(?<next>[(에]|까지|부터| [0-9]{1,2}[:시]| 오[전후]|$)",
        )],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "해야|야 돼|야 해|야 함|야 하|까지|마감|야 되|야되|야돼|야 됨|야됨|야겠|남았|야지",
        reminders: "알려줘|잊지 말|리마인드",
        task_lists: "할 일|할일|투두",
        shopping: "장보기|장 볼|살 것",
        packing: "준비물|챙길",
        list: "목록|리스트",
        done: "끝냈|끝났|완료|냈어|샀어|보냈|제출했|예약했|처리했|다 했|다했|했음|냈다|냈음|샀다|샀음|찾아왔|마쳤|\
            결제했|해결했",
        arranged: "예약했",
        cancelled: "취소|안 하기로|안하기로|안 가기로|안가기로|안 가게|없어졌|무산|캔슬|안 한대",
        moved: "미뤄|미뤘|연기|변경|옮겼|바뀌|바꿨|당겨|당겼|바뀜|옮겨|밀렸|밀림|옮김",
        not_yet: "아직|못",
        past: "지난",
        every: "매주",
        birthdays: "생일|생신|기념일",
        after_hour: "시",
        before_noon: "오전|아침",
        after_noon: "오후|저녁|밤",
        half_after: "반",
        noon: "정오",
        and: "고 |그리고",
        after_minute: "분",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "해결됐|해결했|고쳐졌|효과 있|잘 된다|잘 돼|잘 되네|해결됨|효과 봤|이제 돼|이제 된다|이제 되네",
        failed: "안 돼|안 되|안돼|소용없|효과 없|똑같아|같은 오류",
        again: "또 |지난번",
        worked_alone: "된다|됐다|됐어|되네",
    },
    requests: Requests {
        agenda: "일정|스케줄|약속|잡혀|잡힌",
        tasks: "할 일|할일|해야 할|해야 하|안 한|남은 일 |남은 일은|남은 일이|밀린 일|해야 되|해야되|해야 돼|해야돼|\
            투두|안 끝난|밀린 거",
        recap: "도와줬|물어봤|얘기했|이야기했|뭐 했|뭐했|무슨 일|작업했|요약|얘기 했|이야기 했|한 일|대화|뭐 물어",
        resume: "어디까지 했|어디까지 얘기",
        profile: "나는 누구야|내가 누구야|내가 누군지|나 누구야|나에 대해 아는|나에 대해 뭐",
        about: "에 대해 아는|에 대해 뭐|에 대해 알려|누구야",
        members: "어떤|전부|모두|목록",
        still: "아직|남은|남았",
        asker: "우리|내가|나 ",
        how_to: "하는 법|하는 방법|어떻게 하면",
        questions: "뭐|무슨|어떤|있어|있나|알려|보여|정리|확인|요약|어떻게 되|어떻게 돼",
        wording: "부탁드려요 알려주세요 정리해줘 알려줘 보여줘 확인해 주세요 되나요 리스트 했었어 남았지 뭐야 뭐지 \
            무슨 있어 있지 있나 우리 내가 아직 남은 었지 더라 보여 정리 확인 목록 뭐뭐 나눈 이랑 뭐 게",
        spans: &[("주말", Unit::Weekend, 0)],
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "이름",
            home: "살 집 어디",
            work: "직장 회사 직업",
            age: "나이",
            taste: "좋아",
            food: "음식 알레르기",
            reply_language: "언어",
            ..Keys::EMPTY
        },
        dense_pleasantries: "감사합니다 고마워요 고마워 안녕하세요 알겠습니다 네",
        dense_rework: "번역|역할극",
        language_names: &[("중국어", "chinese"), ("영어", "english"), ("일본어", "japanese"), ("한국어", "korean")],
        ..Facts::EMPTY
    },
    affix_rules: AffixRules {
        letters: Some('가'..='힣'),
        openings: "참고로 |사실 |지금은 |지금 |현재 |최근에 |\
                저는 |나는 |전 |난 |제 |내 |저의 |나의 ",
        doubts: "?|만약|다면|라면 |다고 |까요|습니까|\"",
        pointers: "는 |은 |가 |이 |그거|그것|이거|이것|당신|안 ",
        patterns: &[
            around("이름은", "입니다|이에요|예요|이야|야", Topic::Name),
            around("", "이라고 합니다|라고 합니다", Topic::Name),
            around(
                "",
                "에 살고 있습니다|에 살고 있어요|에 살고 있어|에 삽니다|\
                에 살아요|에 살아|에 살고|에서 살아요|으로 이사했어요|로 이사했어요",
                Topic::Home,
            ),
            around(
                "",
                "에서 일하고 있습니다|에서 일하고 있어요|에서 일합니다|\
                에서 일해요|에서 일해|에서 근무합니다|에서 근무해요",
                Topic::Employer,
            ),
            around("직업은", "입니다|이에요|예요", Topic::Title),
            around(
                "",
                "싫어합니다|싫어해요|싫어해|안 좋아해요|\
                안 좋아해|좋아하지 않아요|좋아하지 않습니다",
                Topic::Dislikes,
            ),
            around("", "좋아합니다|좋아해요|좋아해", Topic::Likes),
            around("", "알레르기가 있습니다|알레르기가 있어요|알레르기가 있어|알레르기 있어요", Topic::Allergy),
        ],
        endings: &[
            around(
                "더 이상 |이제 |",
                "에 살지 않습니다|에 살지 않아요|에 살지 않아|에 안 살아요|에 안 살아",
                Topic::Home,
            ),
            around(
                "더 이상 |이제 |",
                "에서 일하지 않습니다|에서 일하지 않아요|에서 일하지 않아|에서 일 안 해요|에서 퇴사했어요|에서 퇴사했어",
                Topic::Employer,
            ),
        ],
        always: "항상|앞으로|언제나",
        answer: "대답해|답해|답변해|말해",
        intensifiers: " 정말| 너무| 아주| 많이",
        object_particles: "을|를|에",
        vague_places: "집 회사",
        ..AffixRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("지난주 수요일", "2026-03-04"),
        Plan("3월 12일 오후 3시 치과", "2026-03-12 15:00"),
        Request("내일 일정 뭐야?", "agenda 2026-03-11"),
        Report("해결됐어", true),
        Finds("고양이", "고양이를 키워요"),
        Finds("집에서", "집은 부산"),
        Personal("저는 학생입니다"),
        Idle("감사합니다"),
        Days("어제 만났어요", "2026-03-09"),
        Days("지난 주말", "2026-03-07..2026-03-08"),
        Days("2023년 2월 31일", ""),
        Claims(
            "제 이름은 민수입니다. 저는 서울에 살아요. 땅콩 알레르기가 있어요",
            "name=민수; home=서울; 땅콩 allergy=allergic",
        ),
        Claims("언니는 부산에 살아요", ""),
        Misses("화산은 어떻게 생겨?", "이거 어떻게 먹어"),
        StopWords("그거 어디야?"),
        Negated("이제 담배 안 피워"),
        Asker("내 차 번호 뭐야?"),
        Idle("응 고마워"),
        Days("3일 전", "2026-03-07"),
        Days("저번 주", "2026-03-02..2026-03-08"),
        DaysAhead("19일 오후 1시", "2026-03-19"),
        DaysAhead("5일 걸려", ""),
        DaysAhead("2일 뒤", "2026-03-12"),
        Claims("저는 더 이상 알더에서 일하지 않아요", "employer=!알더"),
        Plan("4/8(수) 2시 반 집 보러 가고 15일 9시 20분에 계약", "2026-04-08 14:30; 2026-04-15 09:20"),
        DaysAhead("담주 목욜", "2026-03-19"),
        Request("다음 주 남은 일정 보여줘", "agenda 2026-03-16..2026-03-22"),
        StopWords("아 맞다 그거"),
        Request("내가 누구야?", "profile"),
    ],
    ..Language::EMPTY
};
