from pathlib import Path

from gistful.document import Document
from gistful.extract.learned import rank
from gistful.extract.learned.features import describe
from gistful.extract.learned.form import judge
from gistful.extract.learned.marks import count_marks
from gistful.extract.learned.network import shipped
from gistful.extract.select import select
from gistful.text import Source

ARTICLE = (Path(__file__).parents[3] / "examples" / "article.txt").read_text(encoding="utf-8")

MEETING = """\
Asha: Okay, um, shall we start?
Ben: Yeah.
Asha: The first item is the warehouse lease, which runs out at the end of March.
Ben: The landlord wants twelve percent more rent for the warehouse from April.
Carla: Mm-hmm, okay.
Asha: We agreed to renew the lease for one year and look for a cheaper warehouse.
Ben: Right, yeah, yeah.
Asha: The second item is hiring for the support desk.
Carla: We need two more people on the support desk before the summer.
Ben: Recruiting usually takes us eight weeks, so the advert should go out on Monday.
Carla: Okay, thanks.
Asha: The last item is the staff party, which will be held at the boat club.
Ben: The boat club can seat ninety guests and provides its own catering.
"""


def source_of(*texts, language=None):
    return Source([Document(text) for text in texts], language)


def summary(source, length, query=None):
    return [source.texts[i] for i in select(source, rank(source, query, length), length)]


def form_of(source):
    return judge(source, count_marks(source.bodies))


def features_of(source, query=None):
    prose = form_of(source).penalty < float("inf")
    return describe(source, query, count_marks(source.bodies), prose, shipped().row_of)
