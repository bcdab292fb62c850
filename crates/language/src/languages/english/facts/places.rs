//! Places by their English names.

/// A country, then places in it.
pub const PLACES: &str = "\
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
peru:lima";

pub const ALIASES: &[(&str, &str)] = &[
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
    ("bengaluru", "bangalore"),
    ("sao paulo", "são paulo"),
];
