"""What the service hands to the renderer, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from umpire.game.diagram import Diagram
from umpire.game.papers import OnFile, Section
from umpire.game.story import Story
from umpire.game.view import AnyView
from umpire.reports.buttons import Buttons

Kind = Literal["welcome", "dispatch", "status", "correction"]

WHOLE = "whole-dispatch.txt"  # the name under which `Rendered.whole` is attached
MAP = "map"  # the name of that picture
MOST_FIELDS = 4  # pictures of battles in one dispatch


@dataclass(frozen=True)
class Rendered:
    subject: str
    text: str
    html: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    whole: str = ""  # the whole text, to attach, if the mail had to be cut
    wanted: Sequence[str] = ()  # the pictures that its HTML shows by `cid:`, and that have yet to be painted


def fields_of(view: AnyView) -> dict[str, Diagram]:
    """The battles that a dispatch shows, by the names of their pictures."""
    return {f"field{number}": diagram for number, diagram in enumerate(view.diagrams[:MOST_FIELDS], 1)}


@dataclass(frozen=True)
class Interpretation:
    words: str  # a player's own
    verdict: str  # what came of them


@dataclass(frozen=True, kw_only=True)
class Briefing:
    """All that a dispatch needs beyond the Board and the View."""

    deadline: str | None  # ready to print; None when the campaign is paused or over
    sections: Sequence[Section] = ()
    examples: Sequence[str] = ()
    story: Story | None = None  # with none, the news is told in its stored sentences
    previous: AnyView | None = None  # that of his last dispatch
    previous_sections: Sequence[Section] = ()
    received: Sequence[int] = ()  # the phase in which each of the View's papers came, if not all in the last
    headline: bool = True  # in the subject
    past: bool = False  # an old one that is read again, and asks nothing of him
    may_cut: bool = True  # to fit a mail
    narrative: Sequence[str] = ()  # the umpire's own lines
    interpretations: Sequence[Interpretation] = ()
    filed: OnFile | None = None  # only in a mail that comes in the middle of a phase
    notices: Sequence[str] = ()  # why this mail comes, said before all else
    revision: int = 1
    buttons: Buttons | None = None
    plain_examples: Sequence[str] = ()  # only in the welcome
    essentials: Sequence[Section] = ()  # likewise
    lessons: Sequence[Section] = ()  # the rule system's own, for the welcome
    background: Sequence[Section] = ()  # shown in the welcome and in a status
    seed_hash: str = ""  # only in the welcome
    seed: str = ""  # only in the last mail
    skipped: int = 0  # the phases before the last whose news the View holds too
    log_too_large: bool = False  # to be attached to the last mail
    commands: Sequence[str] = ()  # force ids, if this player commands only some


@dataclass(frozen=True, kw_only=True)
class Filing:
    """All that a receipt needs beyond the Reading."""

    phase: int  # the one that the mail was filed for
    late: bool  # it missed the deadline of the phase before
    deadline: str | None
    set_aside: Sequence[str]
    ready: bool
    notes: Sequence[str] = ()  # the service's own sentences about this mail
    kept: bool = False  # late, and for whichever phase his next dispatch opens: `phase` is only the soonest
