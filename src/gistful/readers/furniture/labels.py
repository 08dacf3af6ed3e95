"""The headings that open furniture, in the commoner languages."""

import re
from typing import Literal

Label = Literal["contents", "index", "references", "links", "licence"]

_HEADINGS: dict[Label, str] = {
    "contents": """
        contents, table of contents, brief contents, list of figures, list of tables,
        inhalt, inhaltsverzeichnis, abbildungsverzeichnis, table des matières, sommaire, índice,
        contenido, contenidos, tabla de contenido, indice, sommario, sumário, inhoud,
        inhoudsopgave, innehåll, spis treści, содержание, оглавление, зміст,
        目录, 目錄, 目次, 목차, المحتويات, विषय सूची""",
    "index": """
        index, general index, subject index, author index, concept index, function index,
        alphabetical index, function and data index,
        register, sachregister, stichwortverzeichnis, указатель, 索引""",
    "references": """
        references, reference, bibliography, select bibliography, selected bibliography,
        works cited, literature, literature cited, reference list, references cited,
        references and notes, notes and references, normative references, informative references,
        sources, citations, further reading, literatur, literaturverzeichnis, quellen,
        einzelnachweise, références, bibliographie, notes et références, referencias, bibliografía,
        referências, bibliografia, referenties, literatuur, przypisy, литература,
        список литературы, источники, примечания, 参考文献, 參考文獻, 参考资料, 參考資料,
        脚注, 出典, 참고 문헌, 각주, المراجع, مراجع, सन्दर्भ, संदर्भ""",
    "links": """
        illustrations, list of illustrations, see also, external links, related articles,
        related posts, related stories, weblinks, siehe auch, voir aussi, liens externes,
        articles connexes, véase también, enlaces externos, см. также, ссылки,
        外部链接, 参见, 関連項目, 外部リンク""",
    "licence": "gnu free documentation license, gnu general public license, apache license",
}
_LABELS = {
    heading.strip(): label
    for label, headings in _HEADINGS.items()
    for heading in headings.split(",")
}
_NUMBERING = re.compile(r"[\W\d_]*(?:[IVX]+\.|(?:Appendix )?[A-Z](?=\.|:? ))?[\W\d]*")
_LONGEST = 50


def label_of(text: str) -> Label | None:
    """What a line announces, if anything: "7. REFERENCES:" announces references."""
    if len(text) > _LONGEST:
        return None
    words = _NUMBERING.sub("", text, count=1).rstrip(" .:：*_").lower()
    return _LABELS.get(words.removesuffix(" page").removesuffix(";"))
