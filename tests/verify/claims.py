"""Made-up sources, with true and false claims about them. All are model-labelled.

The model was not trained on them. `+` marks a true claim; any other word names what is wrong.
"""

NEWS = """\
Harwick Steel will close its plant in Dunmore next March with the loss of 1,240 jobs, the company \
said on Thursday. The firm lost $85 million last year as energy prices doubled.

Chief executive Maria Lindgren said the decision was the hardest of her career. "We could not find \
a buyer for the site," she told reporters in Chicago. She added that workers would receive six \
months of pay.

Union leader Tom Okoye said the closure would devastate the town. "Management has ignored every \
offer we made," he said. He has called a strike for 14 November.

The plant, which opened in 1962, produces 300,000 tons of steel a year for carmakers in the United \
States and Canada. A second plant in Ridgefield is not affected and will hire 90 apprentices.

Governor Alan Pruitt promised a fund of five million dollars to retrain the workers. His rival, \
Senator Grace Whitlock, said the governor had failed to protect the industry. Shares in Harwick \
rose 7 percent after the announcement.

Analysts blame cheap imports from China. Steel prices have fallen by a third since 2021, according \
to the World Steel Council. Two smaller mills were sold to a Brazilian group in June.
"""

NEWS_CLAIMS = """
+ Harwick Steel will close its plant in Dunmore next March.
+ Harwick Steel lost $85 million last year as energy prices doubled.
+ Maria Lindgren said workers would receive six months of pay.
+ "We could not find a buyer for the site," Lindgren told reporters.
+ The closure would devastate the town, union leader Tom Okoye says.
+ Okoye has called a strike for November 14.
+ Tom Okoye: "Management has ignored every offer we made"
+ The plant opened in 1962 and produces 300,000 tons of steel a year.
+ The Dunmore plant produces steel for carmakers in the U.S. and Canada.
+ A second plant in Ridgefield isn't affected.
+ Governor Alan Pruitt promised $5 million to retrain the workers.
+ Shares in Harwick rose 7% after the announcement.
+ Analysts blame cheap Chinese imports.
+ Steel prices have fallen by a third since 2021.
+ He promised a fund of five million dollars to retrain the workers.
+ Senator Grace Whitlock said the governor had failed to protect the industry.
+ Harwick Steel will close its Dunmore plant with the loss of 1,240 jobs, and the union \
has called a strike.
+ Harwick Steel to Close Dunmore Plant With Loss of 1,240 Jobs
+ Harwick Steel to close Dunmore plant, cut 1,240 jobs
+ Governor Promises $5m Fund to Retrain Workers
+ Harwick shares rise 7%
+ Union leader calls strike
+ harwick steel lost $ 85 million last year , the company said .
number Harwick Steel will close its plant in Dunmore with the loss of 1,420 jobs.
number Harwick Steel will close its plant in Dunmore with the loss of 90 jobs.
number Shares in Harwick rose 14 percent after the announcement.
number Workers would receive five months of pay.
number Governor Promises $85m Fund to Retrain Workers
date The plant, which opened in 2021, produces 300,000 tons of steel a year.
date Harwick Steel will close its plant in Dunmore next June.
date Okoye has called a strike for 14 March.
date Harwick Steel will close its plant in Dunmore, the company said on Monday.
unit The firm lost $85 billion last year as energy prices doubled.
unit The firm lost £85 million last year as energy prices doubled.
unit She added that workers would receive six weeks of pay.
unit The plant produces 300,000 kilograms of steel a year.
name Harwick Steel will close its plant in Ridgefield next March.
name Governor Grace Whitlock promised a fund of five million dollars to retrain the workers.
name Analysts blame cheap imports from Canada.
name Pruitt has called a strike for 14 November.
name Union leader Tom Lindgren said the closure would devastate the town.
name Chief executive Maria Hansen said the decision was the hardest of her career.
name Harwick Steel to Close Chicago Plant With Loss of 1,240 Jobs
speaker "We could not find a buyer for the site," Tom Okoye told reporters.
speaker "Management has ignored every offer we made," Lindgren said.
speaker Alan Pruitt said the closure would devastate the town.
speaker Steel prices have fallen by a third since 2021, according to Maria Lindgren.
negation Harwick Steel will not close its plant in Dunmore next March.
negation A second plant in Ridgefield is affected and will hire 90 apprentices.
negation "We could find a buyer for the site," she told reporters.
negation Shares in Harwick didn't rise after the announcement.
negation Governor Alan Pruitt never promised a fund to retrain the workers.
negation Senator Grace Whitlock said the governor had protected the industry.
opposite Shares in Harwick fell 7 percent after the announcement.
splice A second plant in Ridgefield produces 300,000 tons of steel a year for carmakers.
splice The plant, which opened in 1962, will hire 90 apprentices.
splice Shares in Harwick have fallen by a third since 2021.
splice Harwick Steel was sold to a Brazilian group in June.
splice Governor Alan Pruitt promised a fund of five million dollars to protect the industry.
invention The company was fined for dumping toxic waste in the river.
invention Lindgren resigned after a dispute over her bonus.
"""

MEETING = """\
Priya: I think we should delay the launch until the battery tests are finished.
Marcus: The supplier cannot deliver the new screens before April.
Priya: Then I will ask finance for another 40,000 euros.
Elena: Our customers want a cheaper model with a plastic case.
Marcus: I can finish the prototype in three weeks.
Elena: Good. I will write to the retailers tomorrow.
"""

MEETING_CLAIMS = """
+ Priya thinks they should delay the launch until the battery tests are finished.
+ Marcus says the supplier cannot deliver the new screens before April.
+ Priya will ask finance for another 40,000 euros.
+ Marcus can finish the prototype in three weeks.
+ Elena will write to the retailers tomorrow.
speaker Elena says the supplier cannot deliver the new screens before April.
speaker Marcus will ask finance for another 40,000 euros.
negation Marcus says the supplier can deliver the new screens before April.
unit Marcus can finish the prototype in three months.
"""

GERMAN = """\
Die Stadt Lindau baut für 12,5 Millionen Euro eine neue Brücke über den Kanal. Das sagte \
Bürgermeisterin Anna Weber am Dienstag im Rathaus. Die alte Brücke ist seit drei Jahren nicht mehr \
befahrbar. Täglich müssen deshalb 4.000 Autos einen Umweg fahren. Der Unternehmer Jonas Keller \
kritisierte die hohen Kosten des Projekts. Die Arbeiten sollen im Oktober beginnen und \
18 Monate dauern.
"""

GERMAN_CLAIMS = """
+ Lindau baut für 12,5 Millionen Euro eine neue Brücke.
+ Die alte Brücke ist seit 3 Jahren nicht mehr befahrbar.
+ Täglich müssen 4000 Autos einen Umweg fahren.
+ Jonas Keller kritisierte die Kosten.
+ Die Bauarbeiten beginnen im Oktober und dauern 18 Monate.
number Lindau baut für 15,2 Millionen Euro eine neue Brücke.
number Täglich müssen 18 Autos einen Umweg fahren.
date Die Arbeiten sollen im Januar beginnen.
unit Die Arbeiten sollen im Oktober beginnen und 18 Wochen dauern.
name Anna Weber kritisierte die hohen Kosten des Projekts.
name Der Unternehmer Jonas Brandt kritisierte die hohen Kosten.
negation Die alte Brücke ist seit drei Jahren befahrbar.
negation Die Stadt Lindau baut keine neue Brücke über den Kanal.
"""

FRENCH = """\
La ville de Nantes ouvrira en septembre un hôpital de 1 200 lits, a annoncé lundi la maire Claire \
Morel. Le chantier a coûté 950 millions d'euros. Les infirmiers ne recevront pas de prime cette \
année. Le député Paul Girard a dénoncé un retard de deux ans. L'ancien bâtiment sera vendu à une \
université de Rennes.
"""

FRENCH_CLAIMS = """
+ Nantes ouvrira en septembre un hôpital de 1200 lits.
+ Les infirmiers ne recevront pas de prime.
+ Paul Girard dénonce un retard de 2 ans.
+ L'ancien bâtiment sera vendu à une université.
number Le chantier a coûté 590 millions d'euros.
name Claire Morel a dénoncé un retard de deux ans.
name La ville de Lyon ouvrira en septembre un hôpital de 1 200 lits.
negation Les infirmiers recevront une prime cette année.
negation L'ancien bâtiment ne sera pas vendu à une université.
"""

CHINESE = """\
市政府周一宣布，将投资30亿元修建一条新的地铁线路。这条线路全长42公里，预计2028年通车。\
施工期间，公交车票价不会上涨。专家认为，新线路将缓解市中心的交通拥堵。
"""

CHINESE_CLAIMS = """
+ 市政府将投资30亿元修建新的地铁线路。
+ 线路全长42公里，预计2028年通车。
+ 公交车票价不会上涨。
number 市政府将投资50亿元修建新的地铁线路。
negation 施工期间，公交车票价会上涨。
negation 专家认为，新线路不会缓解市中心的交通拥堵。
invention 市长因为贪污被警方逮捕。
"""

CLAIMS = [
    (source, language, *line.split(" ", 1))
    for source, language, claims in (
        (NEWS, "en", NEWS_CLAIMS),
        (MEETING, "en", MEETING_CLAIMS),
        (GERMAN, "de", GERMAN_CLAIMS),
        (FRENCH, "fr", FRENCH_CLAIMS),
        (CHINESE, "zh", CHINESE_CLAIMS),
    )
    for line in claims.strip().splitlines()
]
