"""What a request may hold, as JSON or as a form with files."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
)
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from gistful.document import Document
from gistful.errors import GistfulError
from gistful.pipeline.methods import METHODS
from gistful.pipeline.options import MAX_BEAMS
from gistful.readers.decode import decode

_MAX_LABEL = 1000  # a speaker or a place is repeated for each sentence, so it has to be short
_OPERATORS_OPTIONS = ("endpoint", "threads", "device")


def _sound(document: Document) -> Document:
    """A client's document, if it keeps the rules that the readers keep."""
    position = 0
    for block in document.blocks:
        if not position <= block.start <= block.end <= len(document.text):
            raise ValueError("its blocks must lie in order within its text")
        position = block.end
    offsets = [offset for offset, _ in document.places]
    if offsets != sorted(offsets):
        raise ValueError("its places must be in order")
    labels = [place for _, place in document.places]
    labels += [block.speaker for block in document.blocks if block.speaker]
    if any(len(label) > _MAX_LABEL for label in labels):
        raise ValueError(f"its speakers and places must be under {_MAX_LABEL} characters")
    if document.language and not re.fullmatch(r"[a-z]{2,3}", document.language):
        raise ValueError("its language must be a code such as en")
    return document


def _without_point(value: object) -> object:
    """To JSON Schema, 60.0 is an integer too."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_Whole = Annotated[int, BeforeValidator(_without_point)]


def _option(description: str, **limits: Any) -> Any:
    """A field that may be left out. Its `limits` are published, and the library enforces them."""
    return Field(None, description=description, json_schema_extra=limits)


@dataclass(frozen=True)
class Upload:
    name: str | None
    data: bytes


class ReadBody(BaseModel):
    """Text to read. In a form, every uploaded file is a document too."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    text: str | list[str] | None = Field(
        None,
        description="The text itself, never a path or an address. A list is several documents.",
        examples=["The ferry stops for nine weeks this autumn. A bus will replace it."],
    )
    _uploads: list[Upload] = PrivateAttr(default_factory=list)

    @property
    def uploads(self) -> list[Upload]:
        return self._uploads

    @property
    def texts(self) -> list[str]:
        return [self.text] if isinstance(self.text, str) else self.text or []


class SourceBody(ReadBody):
    documents: list[Annotated[Document, AfterValidator(_sound)]] = Field(
        [], description="Documents from POST /read, to use them again without another upload."
    )
    language: str | None = _option("A code such as de. Detected if left out.")


class CheckBody(SourceBody):
    """A summary to check, and its source."""

    summary: str = Field(examples=["The ferry stops for ten weeks."])


class SummarizeBody(SourceBody):
    """A source, and the library's options. Give at most one length."""

    method: str | None = _option("One that GET /methods lists.", enum=[*METHODS, None])
    model: str | None = _option("One that GET /methods lists for the method.")
    words: _Whole | None = _option("At most this many words.", minimum=1)
    sentences: _Whole | None = _option("At most this many sentences.", minimum=1)
    characters: _Whole | None = _option("At most this many characters.", minimum=1)
    ratio: float | None = _option("At most this share of the input.", exclusiveMinimum=0, maximum=1)
    query: str | None = _option("A topic or question to focus on.")
    beams: _Whole | None = _option("Search with this many beams.", minimum=1, maximum=MAX_BEAMS)
    select: bool = Field(True, description="If false, the model is handed the whole text.")
    raw: bool = Field(False, description="The model's own words: no repair or filling.")
    stream: bool = Field(False, description="Answer with a line of JSON for each event.")


_Body = TypeVar("_Body", bound=ReadBody)


async def parse(request: Request, kind: type[_Body], max_body: int) -> _Body:
    """The request's body, or an error that names its first fault."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        if media_type == "application/json":
            data = (await request.body()).removeprefix(b"\xef\xbb\xbf")
            return kind.model_validate_json(data, strict=True)
        if media_type == "multipart/form-data":
            return await _parse_form(request, kind, max_body)
    except ValidationError as error:
        raise _fault(error, kind) from None
    raise HTTPException(
        415, "Send JSON with 'Content-Type: application/json', or files as multipart/form-data."
    )


async def _parse_form(request: Request, kind: type[_Body], max_body: int) -> _Body:
    fields: dict[str, Any] = {}
    uploads = []
    async with request.form(max_part_size=max_body) as form:
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                if name == "text":
                    fields.setdefault(name, []).append(value)
                elif value:  # a form sends the fields that were left empty, too
                    fields[name] = value
            elif name == "summary":
                fields[name] = decode(await value.read())
            elif value.filename or value.size:
                uploads.append(Upload(value.filename or None, await value.read()))
    body = kind.model_validate(fields)
    body.uploads.extend(uploads)
    return body


def _fault(error: ValidationError, kind: type[ReadBody]) -> Exception:
    fault = error.errors(include_input=False, include_url=False)[0]
    if fault["type"] == "json_invalid":
        return HTTPException(400, f"{fault['msg']}. Send one JSON object, in UTF-8.")
    if not fault["loc"]:
        return GistfulError('Send a JSON object, such as {"text": "..."}.')
    name = fault["loc"][0]
    if name in _OPERATORS_OPTIONS:
        return GistfulError(f"Only the server's operator sets {name}. Leave it out.")
    if name == "file":
        return GistfulError("Upload the file itself, as curl's -F file=@NAME does, or send text.")
    if name not in kind.model_fields:
        return GistfulError(
            f"There is no field {name!r:.60}. The fields are: {', '.join(kind.model_fields)}."
        )
    if name == "text":
        return GistfulError("Give text as a string, or as a list of strings.")
    path = ".".join(map(str, fault["loc"]))
    return GistfulError(f"Correct {path:.100}: {fault['msg'].removeprefix('Value error, ')}.")
