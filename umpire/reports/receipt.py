"""A Reading as the plain facts that a receipt shows."""

from collections.abc import Sequence
from typing import Any

from umpire.game.board import Board
from umpire.game.papers import Section
from umpire.game.view import AnyView
from umpire.game.words import counted, listing
from umpire.orders.reading import Reading
from umpire.reports.parts import Filing


def receipt_facts(
    board: Board[Any], view: AnyView, reading: Reading, filing: Filing, appendix: Sequence[Section]
) -> dict[str, Any]:
    phase = board.calendar.name(filing.phase)
    outcome = _outcome(reading, filing)
    done = (reading.orders, reading.letters, reading.cancelled, reading.queries, reading.requests, reading.refused)

    return {
        "subject": f"Receipt: {outcome} ({board.title}, {phase})",
        "title": f"{board.title}, {phase}: receipt for {view.realm}",
        "campaign": board.title,
        "realm": view.realm,
        "colour": board.colour(view.realm),
        "phase": phase,
        "outcome": outcome[0].upper() + outcome[1:],
        "missed": board.calendar.name(filing.phase - 1) if filing.late else "",
        "notes": filing.notes,
        "empty": not any(done),
        "refused": reading.refused,
        "set_aside": filing.set_aside,
        "orders": reading.orders,
        "letters": [{"to": each.letter.to, "text": each.letter.text, "notes": each.notes} for each in reading.letters],
        "cancelled": reading.cancelled,
        "queries": reading.queries,
        "status_follows": "status" in reading.requests,
        "remarks": reading.remarks,
        "on_file": _tally(len(reading.filed.orders), len(reading.filed.letters)),
        "ready": filing.ready,
        "deadline": filing.deadline,
        "sections": appendix,
    }


def _tally(orders: int, letters: int) -> str:
    return listing(counted(number, noun) for number, noun in ((orders, "order"), (letters, "letter")) if number)


def _outcome(reading: Reading, filing: Filing) -> str:
    """What needs his attention comes first, as a phone shows only the start of a subject."""
    filed = _tally(len(reading.orders), len(reading.letters))
    parts = [
        reading.refused and f"{counted(len(reading.refused), 'line')} refused",
        filing.late and "late",
        filed and f"{filed} filed",
        reading.cancelled and counted(len(reading.cancelled), "cancellation"),
        reading.queries and f"{counted(len(reading.queries), 'question')} for the umpire",
        reading.requests and f"{listing(dict.fromkeys(reading.requests))} as you asked",
    ]
    if not any(parts[2:]) and not reading.refused:
        parts.append({True: "you are ready", False: "you are not ready", None: "no orders found"}[reading.ready])
    parts.append(bool(filing.set_aside) and "some text set aside")
    return ", ".join(part for part in parts if isinstance(part, str) and part)
