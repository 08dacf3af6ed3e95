"""The methods and models that a request may choose from."""

from dataclasses import dataclass
from typing import Any

from gistful.errors import GistfulError
from gistful.pipeline.methods import METHODS, find_method
from gistful.progress import Progress
from gistful.summarizer import Summarizer
from gistful.web.settings import Settings


@dataclass(frozen=True)
class Method:
    """`models` are those that a request may name with this method, the default first."""

    name: str
    description: str
    models: list[str]


@dataclass(frozen=True)
class Methods:
    """`default` is the method of a request that names none."""

    default: str
    methods: list[Method]


class Menu:
    """Makes each request's summarizer. They share their models, so that each loads once."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._offers = {name: self._offer(name) for name in settings.methods or METHODS}
        self.methods = Methods(next(iter(self._offers)), list(self._offers.values()))
        self._shared = Summarizer(
            threads=settings.threads, device=settings.device, progress=progress
        )
        if settings.models or settings.endpoint:
            self._load_named_models()

    def _offer(self, name: str) -> Method:
        method = find_method(name)
        # Models that the operator names take the place of the built-in ones.
        models = list(self._settings.models or [method.model]) if method.model else []
        if name == "headline":
            models.sort(key=lambda model: model != method.model)
        return Method(name, method.description, models)

    def _load_named_models(self) -> None:
        """Now, so that a wrong name stops the server instead of failing its requests."""
        method = next((name for name, offer in self._offers.items() if offer.models), None)
        for model in self._settings.models or [None]:
            self._shared.with_options(
                method=method or self.methods.default, model=model, endpoint=self._settings.endpoint
            ).load()

    def summarizer(self, method: str | None, model: str | None, **options: Any) -> Summarizer:
        offer = self._offers.get(self.methods.default if method is None else method)
        if not offer:
            raise GistfulError(
                f"This server has no method {method!r:.60}. Choose from: {', '.join(self._offers)}."
            )
        if model is not None and model not in offer.models:
            advice = f"Choose from: {', '.join(offer.models)}" if offer.models else "Leave it out"
            raise GistfulError(f"This server does not offer that model for {offer.name}. {advice}.")
        if offer.models and self._settings.models:
            model = model or offer.models[0]
            options["endpoint"] = self._settings.endpoint
        return self._shared.with_options(method=offer.name, model=model, **options)
