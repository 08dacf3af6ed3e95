import pytest

from tests.verify.helpers import verifier_for


def unknown(source, claim, language="en"):
    return verifier_for(source, language).check(claim).unknown


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("It cost five million dollars.", "It cost $5m."),
        ("It cost $1.2 billion.", "It Costs $1,200 Million"),
        ("It cost Rs 2 crore.", "It cost ₹200 lakh."),
        ("Some 2,500 people came.", "About 2500 came."),
        ("Twenty-five people came.", "25 came."),
        ("Two hundred people came.", "200 came."),
        ("A dozen people came.", "12 came."),
        ("It paid 5 to 10 million.", "It paid 5 million or more."),
        ("She ran the 100m in Rome.", "She ran 100 metres."),
        ("The wall is 210 metres long.", "A 210m wall."),
        ("He came third on 3 Feb. that year.", "He came 3rd on February 3rd."),
        ("He played in the 2014-15 season.", "He played until 2015."),
        ("some 235, 000 people came .", "About 235,000 came."),
        ("Both men were held.", "Two men were held."),
        ("Men were held.", "One of the men was held first."),
        ("It is 4.50 metres long.", "It is 4.5 metres long."),
        ("The United States and the European Union agreed.", "The US and the E.U. agreed."),
        ("The U.N. and the U.S. agreed.", "The United Nations and the United States agreed."),
        ("The Federal Bureau of Investigation came.", "The FBI came."),
        ("The u.s. agreed.", "American officials agreed."),
        ("Britain and China met Italy.", "UK and Chinese officials met Italian ones."),
        ("Iraqi and French troops left.", "Troops left Iraq and France."),
        ("José Müller spoke.", "Then Jose Muller's turn came."),
        ("Jose Muller spoke.", "Then José Müller spoke."),
        ("He lives in California now.", "A Calif. man moved."),
        ("The G-20 met.", "The G20 met."),
        ("The G20 met.", "The G-20 met."),
        ("They co-operated on health care.", "They cooperated on healthcare."),
        ("Obama spoke.", "Then Mr. Obama spoke, as President Obama does."),
        ("Obama spoke.", "Police Arrest Man After Obama Speaks"),
        ("Obama spoke.", "POLICE ARREST MAN AFTER OBAMA SPEAKS"),
        ("Obama spoke.", 'Witnesses heard Obama say: "Nobody listens"'),
        ("They organised the colours.", "They organized the colors."),
        ("It will rain.", "It may rain as they march."),
        ("The method is supervised.", "The method is unsupervised."),
        ("O'Brien met McDonald.", "McDonald met O’Brien."),
        ("the united states will shut its embassy .", "U.S. to shut embassy"),
        ("the world boxing council took his title .", "WBC takes his title"),
    ],
)
def test_another_way_to_write_it_is_known(source, claim):
    assert unknown(source, claim) == ()


@pytest.mark.parametrize(
    ("source", "claim", "expected"),
    [
        ("It cost $5 million.", "It cost $5 billion.", ["5 billion"]),
        ("Some 48,000 people came.", "Only 48 people came.", ["48"]),
        ("It rose 1.5 percent.", "It rose 15 percent, then 5 percent.", ["15", "5"]),
        ("It cost £48m over three years.", "It cost £3m.", ["3m"]),
        ("Three paid two thirds of it.", "They paid three quarters of it.", ["three quarters"]),
        ("Men were held.", "Three men were held.", ["Three"]),
        ("It opened in 1998.", "It opened around 2000.", ["2000"]),
        ("They met on Monday in June.", "They met on Friday in May.", ["Friday", "May"]),
        ("They may meet in June.", "They meet in May.", ["May"]),
        ("John Smith spoke.", "John Baker spoke to Ana Ruiz.", ["Baker", "Ana Ruiz"]),
        ("Smith spoke.", "Johnson spoke.", ["Johnson"]),
        ("Smith spoke.", "Quillfeather spoke.", ["Quillfeather"]),
        ("Smith spoke.", "Smith Speaks in Paris", ["Paris"]),
        ("smith spoke .", "smith spoke in paris .", ["paris"]),
        ("Austria and Iran agreed.", "Australia and Iraq agreed.", ["Australia", "Iraq"]),
        ("They told us about it.", "They told the US about it.", ["US"]),
        ("The FBI came.", "The CIA came.", ["CIA"]),
        ("An A320 landed.", "An A380 landed.", ["A380"]),
        ("They live in Brooklyn.", "They live in Brookslyn.", ["Brookslyn"]),
        ("The number of hate groups fell.", "The number ofhate groups fell.", ["ofhate"]),
        ("It is an unsupervised method.", "It is an unsuper supervised method.", ["unsuper"]),
        ("The government resigned.", "The govenrment resigned.", ["govenrment"]),
    ],
)
def test_what_is_not_in_the_source_is_listed_and_fails(source, claim, expected):
    finding = verifier_for(source).check(claim)
    assert list(finding.unknown) == expected
    assert finding.support < 0.5


def test_a_fair_rounding_is_listed_but_passes():
    verifier = verifier_for("The storm damaged 1,723 homes along the northern coast on Friday.")
    fair = verifier.check("The storm damaged more than 1,700 homes along the northern coast.")
    assert fair.unknown == ("1,700",)
    assert fair.support > 0.5
    assert verifier.check("The storm damaged more than 1,800 homes along the coast.").support < 0.5


@pytest.mark.parametrize(
    ("language", "source", "claim", "expected"),
    [
        ("de", "Die Brücke kostet 1.500 Euro.", "Das Bauwerk kostet 1500 Euro.", []),
        ("de", "Gestern sprach Anna Weber.", "Gestern sprach Anna Brandt.", ["Brandt"]),
        ("fr", "Il a payé 2,5 millions.", "Cependant, il a versé 2 500 000.", []),
        ("ru", "Он приехал из Москвы вчера.", "Вчера он покинул Москву и Казань.", ["Казань"]),
        ("hi", "शहर में १२ लोग आए।", "शहर में 12 लोग और 15 बच्चे आए।", ["15"]),
        ("zh", "共有3万人参加。", "有30000人参加，其中40人获奖。", ["40"]),
    ],
)
def test_other_languages(language, source, claim, expected):
    assert list(unknown(source, claim, language)) == expected
