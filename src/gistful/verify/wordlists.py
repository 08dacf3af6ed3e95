"""The few words that the check must know by meaning. A language without a list goes without.

A list is words between spaces; `a/b/c` are spellings of one entry, filed under the first.
"""

from dataclasses import dataclass
from functools import lru_cache

_NEGATIONS = {
    "ar": "لا لم لن ليس ليست دون",
    "cs": "ne není nejsou nebyl nebude nikdy žádný bez",
    "da": "ikke ingen intet aldrig uden",
    "de": "nicht kein keine keinen keinem keiner keines nie niemals niemand nichts weder ohne",
    "el": "δεν μην μη όχι ποτέ χωρίς",
    "en": "not no never none nobody nothing nowhere neither nor cannot",
    "es": "no nunca jamás ningún ninguna ninguno nadie nada ni tampoco sin",
    "fi": "ei eivät en emme ilman",
    "fr": "ne n pas jamais aucun aucune rien ni sans",
    "he": "לא אין ללא",
    "hi": "नहीं न बिना",
    "hu": "nem sem nincs soha nélkül",
    "id": "tidak tak bukan belum tanpa",
    "it": "non mai nessun nessuno nessuna niente né senza",
    "ja": "ない なかった ません なく",
    "ko": "안 못 않다 않았다 않는다 않은 없다 없었다 아니다",
    "nl": "niet geen nooit niemand niets zonder",
    "no": "ikke ingen aldri uten",
    "pl": "nie nigdy żaden żadna nikt bez",
    "pt": "não nunca jamais nenhum nenhuma ninguém nada nem sem",
    "ro": "nu niciodată niciun nicio fără",
    "ru": "не нет ни никогда никто без",
    "sv": "inte ingen inget inga aldrig ej",
    "th": "ไม่",
    "tr": "değil yok asla hiçbir",
    "uk": "не ні немає ніколи ніхто без",
    "vi": "không chưa chẳng",
    "zh": "不 没 沒 未 无 無 非",
}

_PRONOUNS = {
    "de": "er/ihm/ihn sie ich wir es",
    "en": "he/him/his/himself she/her/hers/herself they/them/their/themselves it/its/itself "
    "i/me/my/myself we/us/our you/your who/whose/whom",
    "es": "él ella ellos ellas yo nosotros",
    "fr": "il elle ils elles je/j nous",
    "it": "egli lui lei io noi",
    "nl": "hij zij/ze ik wij/we",
    "pt": "ele ela eles elas eu nós",
    "ru": "он она они я мы",
}

_SPEECH = {
    "de": "sagte/sagt erklärte/erklärt betonte/betont warnte/warnt meinte/meint laut",
    "en": "say/says/said/saying/tell/tells/told/according/added/adds/stated "
    "claim/claims/claimed write/writes/wrote/tweeted/tweets explain/explains/explained "
    "warn/warns/warned insist/insists/insisted argue/argues/argued admit/admits/admitted "
    "believe/believes/believed announce/announces/announced ask/asks/asked noted recalled "
    "replied/replies commented describe/describes/described reveal/reveals/revealed",
    "es": "dijo/dice afirmó/afirma declaró explicó señaló según",
    "fr": "dit déclaré/déclare affirmé/affirme expliqué/explique indiqué/indique selon",
    "it": "detto/dice dichiarato spiegato affermato",
    "nl": "zei/zegt verklaarde volgens",
    "pt": "disse/diz afirmou declarou explicou",
    "ru": "сказал/сказала заявил/заявила сообщил/сообщила",
}

_DATES = {
    "de": "januar februar märz april mai juni juli august september oktober november dezember "
    "montag dienstag mittwoch donnerstag freitag samstag/sonnabend sonntag",
    "en": "january/jan february/feb march april/apr may june july august/aug september/sep/sept "
    "october/oct november/nov december/dec monday/mondays tuesday/tuesdays/tues "
    "wednesday/wednesdays thursday/thursdays/thurs friday/fridays/fri saturday/saturdays "
    "sunday/sundays",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre lunes martes miércoles jueves viernes sábado domingo",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre "
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
    "dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "nl": "januari februari maart april mei juni juli augustus september oktober november "
    "december maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
    "dezembro sábado domingo",
}

_UNITS = """
    percent/%/pc/pct/prozent/procent/pourcent dollar/$/usd/dólar/dólares pound/£/gbp/lb/lbs
    euro/€/eur rupee/₹/rs/inr yen/¥ yuan cent pence/p point/pts degree/°
    metre/meter/m/mètre kilometre/kilometer/km/kilomètre centimetre/centimeter/cm
    millimetre/millimeter/mm mile/mi foot/feet/ft inch/inches yard acre hectare mph kph/kmh
    kilogram/kilo/kg gram/g milligram/mg tonne/ton ounce/oz stone/st litre/liter/l
    millilitre/milliliter/ml gallon barrel kw/kilowatt mw/megawatt gw/gigawatt
    kb/kilobyte mb/megabyte gb/gigabyte tb/terabyte celsius/c fahrenheit/f am pm
    second/sec minute/min hour/hr day night week/wk month year/yr decade century/centuries
"""

_ENGLISH_FORMS = """
    be/is/are/was/were/been/being/am have/has/had/having do/does/did/done will/wo/would can/ca/could
    a/an arise/arose/arisen beat/beaten become/became begin/began/begun bite/bitten blow/blew/blown
    break/broke/broken bring/brought build/built burn/burnt buy/bought catch/caught
    choose/chose/chosen come/came deal/dealt die/dead/death/deaths/dying dig/dug draw/drew/drawn
    drink/drank drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought
    find/found flee/fled fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got/gotten
    give/gave/given go/went/gone/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held
    keep/kept know/knew/known lay/laid lead/led learn/learnt leave/left lend/lent lose/lost
    make/made mean/meant meet/met pay/paid ride/rode/ridden ring/rang rise/rose/risen run/ran
    see/saw/seen seek/sought sell/sold send/sent shake/shook shoot/shot show/shown sing/sang/sung
    sink/sank/sunk sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
    steal/stole/stolen stick/stuck strike/struck swear/swore/sworn sweep/swept swim/swam
    take/took/taken teach/taught tear/tore/torn think/thought throw/threw/thrown
    undergo/underwent/undergone understand/understood uphold/upheld wake/woke/woken wear/wore/worn
    win/won withdraw/withdrew/withdrawn child/children/kid/kids man/men woman/women life/lives
    wife/wives mother/mom/mum father/dad government/govt department/dept versus/vs/v
    doctor/doctors police/cop/cops teenager/teen/teens photograph/photo/photos/pic/pics
    centre/center/centres/centers defence/defense/defences/defenses labour/labor colour/color
    programme/program/programs/programmes television/tv saint/st mount/mt
"""

_TITLES = """
    mr mrs ms miss dr prof professor sir dame lord lady rev sen senator rep gov governor gen lt col
    sgt capt jr sr president minister prime chancellor mayor judge chief secretary ceo inc ltd corp
    herr frau m mme sra
"""
TITLES = frozenset(_TITLES.split())

DENIALS = """
    without fail deny refuse reject unable unlikely lack nobody hardly barely rarely yet instead
    false falsely dismiss decline prevent ban stop avoid rule cancel
"""
"""English words that negate what follows them, as a negation may be paraphrased."""

OPPOSITES = """
    rise,increase,grow,raise,gain,climb,jump,soar,surge,up,boost:fall,decrease,drop,decline,cut
    rise,increase,grow,raise,gain,climb,jump,soar,surge,up,boost:reduce,shrink,down,lower,plunge
    more,over,above,most,least:less,fewer,under,below,least,most before:after
    win,victory,beat:lose,defeat,loss high,higher,highest:low,lower,lowest
    large,larger,largest,big,bigger,biggest:small,smaller,smallest
    good,better,best,improve:bad,worse,worst,worsen long,longer,longest:short,shorter,shortest
    old,older,oldest:young,younger,youngest,new early,earlier:late,later first,next:last
    approve,accept,back,support,agree,allow,pass,welcome:reject,oppose,refuse,ban,block,condemn,disagree
    admit,confirm:deny guilty,convict:innocent,acquit,clear buy:sell
    open,begin,start:close,end,stop,finish succeed,success:fail,failure alive,survive:die,kill
    profit:loss hire:fire,sack arrive,join,enter:leave north,northern:south,southern
    east,eastern:west,western positive:negative strong,stronger:weak,weaker fast,faster:slow,slower
    safe:dangerous true:false for:against with:without inside:outside include:exclude import:export
    arrest:release man,boy,male:woman,girl,female father:mother son:daughter husband:wife
    brother:sister spring,summer:autumn,winter morning:evening,night,afternoon
    yesterday:today,tomorrow today:tomorrow all,many:few majority:minority
    love,praise:hate,criticise,criticize
"""
"""English words, as `these,words:oppose,those`."""

SAME_NAMES = """
    us/usa/america/american/americans uk/britain/british/briton/britons/brit/brits
    france/french netherlands/holland/dutch spain/spanish/spaniard denmark/danish/dane wales/welsh
    england/english scotland/scottish/scots/scot ireland/irish poland/polish greece/greek
    switzerland/swiss sweden/swedish/swede finland/finnish norway/norwegian turkey/turkish/turk
    philippines/filipino/philippine thailand/thai portugal/portuguese afghanistan/afghan
    pakistan/pak germany/german belgium/belgian argentina/argentine peru/peruvian
    conservative/conservatives/tory/tories republican/republicans/gop covid/coronavirus
"""
"""Names for one thing that no rule of spelling connects."""


@dataclass(frozen=True)
class Lists:
    """One language's lists. Each mapping leads from a spelling to its entry."""

    negations: frozenset[str]
    pronouns: dict[str, str]
    speech: dict[str, str]
    dates: dict[str, str]
    units: dict[str, str]
    forms: dict[str, str]


@lru_cache(maxsize=128)
def lists_for(language: str) -> Lists:
    units = entries(_UNITS)
    return Lists(
        negations=frozenset(_NEGATIONS.get(language, "").split()),
        pronouns=entries(_PRONOUNS.get(language, "")),
        speech=entries(_SPEECH.get(language, "")),
        dates=entries(_DATES.get(language, "")),
        units=units | {f"{form}s": unit for form, unit in units.items() if len(form) > 1},
        forms=entries(_ENGLISH_FORMS if language == "en" else ""),
    )


def entries(listing: str) -> dict[str, str]:
    groups = (entry.split("/") for entry in listing.split())
    return {spelling: group[0] for group in groups for spelling in group}
