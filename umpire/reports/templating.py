"""Fills the templates, the umpire's own before ours, and puts the frame around each body."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from css_inline import CSSInliner, InlineError
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    select_autoescape,
)
from jinja2.runtime import Context
from markupsafe import Markup

from umpire.game.words import Refusal, counted, listing
from umpire.reports.compiled import CompiledTemplates
from umpire.reports.types import Rendered
from umpire.resources import folder

# No template holds the frame, so that no override can lose it: a quoted mail is known by these two lines.
_PAGE = Markup(
    '<!doctype html><html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"></head>'
    '<body><div class="sheet"><p class="frame">{first}</p>\n{body}\n<p class="frame">{last}</p></div></body></html>'
)
_LIKE_A_FRAME = re.compile("=[\u00ad\u200b-\u200f\u2060\ufeff]*\\[")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_BLANK_LINES = re.compile(r"\n\n\n+")

_Blocks = dict[str, list[Callable[[Context], Iterator[str]]]]  # each, and those that it overrides


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Facts are dicts, which Jinja would first try, slowly, for an attribute."""
        return obj[attribute] if type(obj) is dict and attribute in obj else super().getattr(obj, attribute)


class Templates:
    def __init__(self, frame: Callable[[str], tuple[str, str]], overrides: Path | None) -> None:
        self._frame = frame
        self._overrides = overrides.absolute() if overrides else None
        built_in = FileSystemLoader(folder("templates") / "mail")
        own = [FileSystemLoader(self._overrides, encoding="utf-8-sig")] if self._overrides else []
        self._templates = _Templates(
            loader=ChoiceLoader([*own, built_in, PrefixLoader({"built-in": built_in})]),
            autoescape=select_autoescape(["html"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=CompiledTemplates(__file__),
        )
        self._cues: dict[tuple[tuple[str, ...], str], tuple[str, _Blocks] | None] = {}
        self._templates.filters.update(listing=listing, counted=counted, lines=str.splitlines)
        for name in _own_templates(self._overrides, built_in.list_templates()):
            with self._blaming(name):
                self._templates.get_template(name)
        self._inliner = CSSInliner(extra_css=self._fill("style.css", {}), load_remote_stylesheets=False)
        # Our dark colours would not suit a look of the umpire's own.
        own_files = _own_templates(self._overrides, built_in.list_templates())
        dark = self._fill("dark.css", {}) if "dark.css" in own_files or "style.css" not in own_files else ""
        dark = " ".join(_CSS_COMMENT.sub("", dark).split())
        self._dark = dark and f'<meta name="color-scheme" content="light dark"><style>{dark}</style>'

    def block(self, books: tuple[str, ...], cue: str, facts: Mapping[str, Any]) -> str | None:
        """A block of the first phrasebook that has it. What the umpire's own leaves out is taken from ours."""
        if (books, cue) not in self._cues:
            self._cues[books, cue] = self._find_cue(books, cue)
        if (found := self._cues[books, cue]) is None:
            return None
        book, blocks = found
        # A template's own `new_context` lists all its blocks each time, which takes longer than to fill one.
        context = Context(self._templates, {**self._templates.globals, **facts}, book, {})
        context.blocks = blocks
        try:
            return "".join(blocks[cue][0](context))
        except Exception:
            with self._blaming(book):
                raise

    def _find_cue(self, books: Sequence[str], cue: str) -> tuple[str, _Blocks] | None:
        for book in books:
            with self._blaming(book):
                versions = [self._templates.get_template(name) for name in (book, f"built-in/{book}")]
            if found := [version.blocks[cue] for version in versions if cue in version.blocks]:
                return book, {name: [block] for name, block in versions[0].blocks.items()} | {cue: found}
        return None

    def render(self, template: str, facts: Mapping[str, Any]) -> Rendered:
        """`facts` holds the mail's `subject`, the `title` of its frame, and whatever the template shows."""
        first, last = self._frame(facts["title"])
        text = _BLANK_LINES.sub("\n\n", self._fill(f"{template}.txt", facts)).strip()
        page = _PAGE.format(first=first, body=Markup(self._fill(f"{template}.html", facts)), last=last)
        with self._blaming("style.css"):
            html = self._inliner.inline(str(page))
        html = html.replace("<!DOCTYPE html>", "<!doctype html>", 1).replace("</head>", f"{self._dark}</head>", 1)
        return Rendered(" ".join(facts["subject"].split()), f"{first}\n\n{text}\n\n{last}\n", html)

    def _fill(self, name: str, facts: Mapping[str, Any]) -> str:
        with self._blaming(name):
            body = self._templates.get_template(name).render(facts)
        # A space before the bracket keeps anyone's text from passing for a frame line.
        return _LIKE_A_FRAME.sub("= [", body)

    @contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        """Turns a failure in one of the umpire's templates into a Refusal that says where it is."""
        try:
            yield
        except Exception as error:
            if self._overrides is None:
                raise
            own = [
                f"{step.filename}, line {step.lineno}"
                for step in traceback.extract_tb(error.__traceback__)
                if Path(step.filename).is_relative_to(self._overrides) and not step.filename.endswith(".py")
            ]
            where, why = own[-1] if own else self._overrides / name, str(error)
            match error:
                case TemplateSyntaxError():
                    where, why = f"{error.filename}, line {error.lineno}", str(error.message)
                case TemplateNotFound():
                    why = f"there is no template called {error.name}"
                case UnicodeDecodeError():
                    why = "it is not saved as UTF-8"
                case InlineError():
                    pass
                case _ if not own:
                    where = self._overrides  # one of ours failed, for want of something that an override left out
            raise Refusal(f"{where}: {why.rstrip('.')}. Mend the template, or remove it to use ours.") from error


def _own_templates(overrides: Path | None, known: list[str]) -> list[str]:
    if overrides is None:
        return []
    if not overrides.is_dir():
        raise Refusal(f"There is no folder {overrides} to take templates from.")
    files = sorted(path for path in overrides.iterdir() if path.suffix in (".html", ".txt", ".css"))
    files = [path for path in files if not path.name.startswith(".")]
    for path in files:
        if path.name not in known and not path.name.startswith("_"):
            raise Refusal(
                f"{path} replaces no template. Ours are {listing(known)}. "
                'Begin its name with "_" if it is a part that your other templates use.'
            )
    return [path.name for path in files]
