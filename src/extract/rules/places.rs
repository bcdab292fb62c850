//! A compact gazetteer: enough to tell a move of house from a change of job.

use std::{collections::HashMap, sync::LazyLock};

/// A country, then places in it.
const PLACES: &str = "\
usa:new york,los angeles,chicago,houston,san francisco,seattle,boston,austin,denver,portland,miami,atlanta,dallas,\
san diego,san jose,philadelphia,washington,phoenix,detroit,minneapolis,nashville,las vegas,new orleans,pittsburgh,\
baltimore,brooklyn,manhattan,oakland,orlando,salt lake city,california,texas,florida,oregon,colorado,ohio,michigan,\
arizona,virginia,illinois,massachusetts,new jersey,north carolina,utah,hawaii,alaska,vermont,maine,minnesota
uk:england,scotland,wales,london,manchester,birmingham,leeds,liverpool,bristol,sheffield,newcastle,nottingham,\
glasgow,edinburgh,cardiff,belfast,brighton,york,oxford,cambridge,leicester,aberdeen
canada:toronto,vancouver,montreal,ottawa,calgary,quebec,ontario
australia:sydney,melbourne,brisbane,perth,adelaide,canberra
new zealand:auckland,wellington,christchurch
ireland:dublin,cork,galway
germany:berlin,munich,hamburg,cologne,frankfurt,stuttgart,leipzig,dresden,bremen,bonn,düsseldorf
france:paris,lyon,marseille,toulouse,bordeaux,lille,nantes,strasbourg
spain:madrid,barcelona,valencia,seville,bilbao,malaga
portugal:lisbon,porto
italy:rome,milan,naples,turin,florence,venice,bologna
netherlands:amsterdam,rotterdam,utrecht,hague,eindhoven
belgium:brussels,antwerp,ghent
switzerland:zurich,geneva,basel,bern
austria:vienna,graz,salzburg
sweden:stockholm,gothenburg,malmö
norway:oslo,bergen,trondheim
denmark:copenhagen,aarhus
finland:helsinki,tampere
poland:warsaw,krakow,gdansk,wroclaw
czechia:prague,brno
hungary:budapest
romania:bucharest
bulgaria:sofia
greece:athens,thessaloniki
croatia:zagreb
serbia:belgrade
estonia:tallinn
latvia:riga
lithuania:vilnius
iceland:reykjavik
ukraine:kyiv,lviv
russia:moscow,st petersburg
turkey:istanbul,ankara
israel:tel aviv,jerusalem
uae:dubai,abu dhabi
saudi arabia:riyadh
qatar:doha
iran:tehran
egypt:cairo
morocco:casablanca,marrakech
nigeria:lagos,abuja
ghana:accra
kenya:nairobi
south africa:cape town,johannesburg
india:mumbai,delhi,new delhi,bangalore,chennai,hyderabad,pune,kolkata
pakistan:karachi,lahore
bangladesh:dhaka
china:beijing,shanghai,shenzhen,guangzhou,hangzhou,chengdu,wuhan,nanjing,hong kong
taiwan:taipei
japan:tokyo,osaka,kyoto,yokohama,fukuoka,sapporo
south korea:seoul,busan
singapore:singapore
malaysia:kuala lumpur
thailand:bangkok,chiang mai
vietnam:hanoi,ho chi minh city
indonesia:jakarta,bali
philippines:manila
mexico:mexico city,guadalajara,monterrey
brazil:são paulo,rio de janeiro
argentina:buenos aires
chile:santiago
colombia:bogota,medellin
peru:lima
中国:北京,上海,广州,深圳,杭州,南京,成都,重庆,武汉,西安,天津,苏州,长沙,青岛,厦门,郑州,合肥,昆明,大连,沈阳,济南,宁波,福州,\
哈尔滨,无锡,珠海,东莞,佛山,香港,澳门
台湾:台北,高雄
日本:东京,東京,大阪,京都,横浜,福岡,札幌
美国:纽约,旧金山,洛杉矶,西雅图
英国:伦敦
法国:巴黎
德国:柏林
加拿大:多伦多,温哥华
澳大利亚:悉尼,墨尔本
新加坡:新加坡";

const ALIASES: [(&str, &str); 17] = [
    ("nyc", "new york"),
    ("new york city", "new york"),
    ("sf", "san francisco"),
    ("la", "los angeles"),
    ("us", "usa"),
    ("states", "usa"),
    ("america", "usa"),
    ("united states", "usa"),
    ("united kingdom", "uk"),
    ("britain", "uk"),
    ("korea", "south korea"),
    ("münchen", "munich"),
    ("köln", "cologne"),
    ("wien", "vienna"),
    ("zürich", "zurich"),
    ("bengaluru", "bangalore"),
    ("sao paulo", "são paulo"),
];

static COUNTRIES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let rows = PLACES.lines().filter_map(|line| line.split_once(':'));
    rows.flat_map(|(country, places)| places.split(',').chain([country]).map(move |place| (place, country))).collect()
});

/// The one spelling of a place, given in lower case.
pub fn canonical(name: &str) -> &str {
    let name = name.strip_prefix("the ").unwrap_or(name);
    let name = name.strip_suffix('市').filter(|city| COUNTRIES.contains_key(city)).unwrap_or(name);
    ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, name)| name)
}

pub fn is_known(name: &str) -> bool {
    COUNTRIES.contains_key(canonical(name))
}

/// Whether one value of a home lies in another, so that "I live in Germany" need not displace Berlin.
pub fn lies_in(place: &str, country: &str) -> bool {
    place != country && COUNTRIES.get(place) == Some(&country)
}
