"""Decides what one line of a mail is: an order, a command to the service, or only a remark."""

import re
from dataclasses import dataclass

from umpire.game.papers import Clause
from umpire.game.words import Refusal, fold
from umpire.orders.grammar import COURIERS, LONGEST_CLAUSE, Grammar, Plan, Unclear, nouns
from umpire.orders.names import Misnamed
from umpire.orders.patterns import Words
from umpire.orders.wording import usage

LONGEST_LINE = 2000  # characters, in an order
_LONGEST_NAME = 9  # words

_BULLET = re.compile(r"^(?:[-–—*•·▪◦+]+|\(?\d{1,3}[.)])\s*")
_LETTER = re.compile(r"(?:(?:send|write) )?(?:a )?(letter|message|write) (?:to|for)\b:?", re.IGNORECASE)
_QUERY = re.compile(r"(?:to (?:the )?)?umpire ?(?::(.*)|,(.*\?.*))", re.IGNORECASE)
_CANCEL = re.compile(r"(?:cancel|withdraw order|withdraw the order)\b:?(.*)", re.IGNORECASE)
_COMMANDS = {word: word for word in ("help", "status", "rules", "ready", "wait")}
_COMMANDS |= {"not ready": "wait", "i am ready": "ready", "im ready": "ready"}
_COMMANDS |= dict.fromkeys(("done", "all done", "im done", "i am done"), "ready")
_SHOULD = re.compile(r"^\W*(?:should|will|must|shall|is to)\b", re.IGNORECASE)


@dataclass
class Command:
    word: str


@dataclass
class Query:
    text: str


@dataclass
class Cancel:
    what: str


@dataclass
class Heading:
    """The first line of a letter. If it has a fault, the text below it is still a letter and not orders."""

    to: str = ""
    copies: int = 1
    via: tuple[str, ...] = ()
    opening: str = ""
    fault: str = ""


@dataclass
class ForceOrder:
    force: str
    plan: Plan
    prose: str = ""


@dataclass
class RealmOrder:
    clause: Clause


@dataclass
class Faulty:
    reason: str


Line = Command | Query | Cancel | Heading | ForceOrder | RealmOrder | Faulty | None


def tidy(line: str) -> str:
    return _BULLET.sub("", " ".join(line.split()), count=1).strip("*_ ")


def classify(grammar: Grammar, line: str) -> Line:
    """None for a remark."""
    if query := _QUERY.fullmatch(line):
        return Query((query[1] or query[2] or "").strip())
    words = Words.of(line[:LONGEST_LINE]).without(frozenset({"please"}))
    if not words:
        return None
    line = line[words.spans[0][0] :]
    if (command := _COMMANDS.get(" ".join(words.folded))) and not (command == "ready" and "?" in line):
        return Command(command)
    if (letter := _LETTER.match(line)) and (heading := _heading(grammar, line[letter.end() :], letter[1])):
        return heading
    if cancel := _CANCEL.fullmatch(line):
        return Cancel(cancel[1].strip(" ."))
    try:
        found = _order(grammar, line[:LONGEST_LINE], words)
    except Refusal as refusal:
        found = Faulty(str(refusal))
    if found and len(line) > LONGEST_LINE:
        return Faulty(f"An order can be at most {LONGEST_LINE} characters long.")
    return found


def _heading(grammar: Grammar, rest: str, noun: str) -> Heading | None:
    address, _, opening = rest.partition(":")
    words = Words.of(address[:LONGEST_LINE])
    marks = ("by", "via", "with", "through")
    cut = next((index for index, word in enumerate(words.folded) if index and word in marks), len(words))
    try:
        if not words:
            raise Refusal('Name the realm on the same line as "Letter to".')
        heading = Heading(grammar.lexicon.realm(str(words[:cut])), opening=opening.strip())
    except Refusal as refusal:
        return Heading(fault=str(refusal)) if noun.lower() == "letter" else None
    try:
        if words[cut:]:
            couriers = grammar.clause(words[cut:])
            if couriers.verb != COURIERS.name:
                raise Unclear("Only couriers may follow the realm's name.")
            heading.copies, heading.via = 1 if couriers.number is None else couriers.number, couriers.via
    except Refusal as refusal:
        heading.fault = str(refusal)
    return heading


def _order(grammar: Grammar, line: str, words: Words) -> Line:
    head, colon, tail = line.partition(":")
    if colon and grammar.lexicon.names_own_force(head):
        return _addressed(grammar, head, tail.strip())
    if realm_verbs := grammar.verbs_beginning(words.folded[0], ("realm",)):
        try:
            return RealmOrder(grammar.clause(words, ("realm",)))
        except Refusal as refusal:
            if found := _unpunctuated(grammar, line, words):
                return found
            if isinstance(refusal, Unclear):
                if len(words) > LONGEST_CLAUSE:
                    raise Refusal(f"An order of the realm can have at most {LONGEST_CLAUSE} words.") from None
                if not _mentions_the_game(grammar, words[1:]):
                    return None
                forms = " or ".join(f'"{usage(verb)}"' for verb in realm_verbs)
                raise Refusal(f"This was not understood. Write it as {forms}.") from None
            raise
    if colon and (following := Words.of(tail)):
        unknown = grammar.lexicon.own.unknown(head.strip())
        if unknown.close or _reads_as_plan(grammar, tail) or _begins_step(grammar, following, head):
            grammar.lexicon.force(head.strip(), "own")
            raise unknown
    return _unpunctuated(grammar, line, words) or _near_miss(grammar, line, words)


def _addressed(grammar: Grammar, name: str, text: str) -> Line:
    force = grammar.lexicon.force(name.strip(), "own")
    if fold(text) in ("cancel", "cancel order", "cancel orders"):
        return Cancel(name)
    try:
        return ForceOrder(force, grammar.plan(text))
    except Unclear as unclear:
        if not fold(text):
            raise
        if not grammar.lexicon.own.exact(name) and not grammar.lexicon.forces.exact(name):
            raise Refusal(f"{unclear} For an order in prose, write the force's name in full.") from None
    prose, _, last = text.rpartition(";")
    try:
        couriers = grammar.clause(Words.of(last))
    except Refusal:
        couriers = None
    if prose and couriers and couriers.verb == COURIERS.name:
        copies = 1 if couriers.number is None else couriers.number
        return ForceOrder(force, Plan(copies=copies, via=couriers.via), prose.strip())
    return ForceOrder(force, Plan(), text)


def _unpunctuated(grammar: Grammar, line: str, words: Words) -> ForceOrder | None:
    """ "First Army march to Corve", or "March First Army to Corve"."""
    lexicon = grammar.lexicon
    for start in (0, 1) if grammar.verbs_beginning(words.folded[0], ("step",)) else (0,):
        for end in range(min(len(words) - 1 + start, _LONGEST_NAME), start, -1):
            name, rest = str(words[start:end]), _SHOULD.sub("", line[words.spans[end - 1][1] :])
            if lexicon.names_own_force(name):
                try:
                    plan = grammar.plan(f"{words[:start]} {rest}")
                except Unclear:
                    continue
                except Misnamed:
                    if lexicon.own.exact(name):
                        raise
                    continue
                return ForceOrder(lexicon.force(name, "own"), plan)
    return None


def _near_miss(grammar: Grammar, line: str, words: Words) -> Faulty | None:
    """A line that was meant as an order must not pass for a greeting."""
    own = grammar.lexicon.own
    if words.folded[0] in ("dear", "to") and (realm := grammar.lexicon.realms.exact(str(words[1:]))):
        return Faulty(f'No letter was sent. Begin one with the line "Letter to {realm}", and close it with "End".')
    if _reads_as_plan(grammar, line):
        return Faulty("Begin the order with the force's name and a colon.")
    for end in range(1, min(len(words), _LONGEST_NAME)):
        if grammar.verbs_beginning(words.folded[end], ("step",)):
            unknown = own.unknown(str(words[:end]))
            names_place = grammar.lexicon.places.exact(str(words[end + 1 : end + 2])) is not None
            if (
                unknown.close
                or names_place
                or (len(words) > end + 1 and _reads_as_plan(grammar, line[words.spans[end][0] :]))
            ):
                return Faulty(str(unknown))
    for start in range(min(len(words), _LONGEST_NAME)):
        for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1):
            if own.exact(str(words[start:end])) and (start == 0 or _has_step(grammar, words)):
                return Faulty("This was not understood. Write the force's name, a colon, and then the order.")
    return None


def _mentions_the_game(grammar: Grammar, words: Words) -> bool:
    """Tells "Accept the alliance" from "Accept my regards"."""
    lexicon, words = grammar.lexicon, words[:LONGEST_CLAUSE]
    stretches = (str(words[start:end]) for start in range(len(words)) for end in range(start + 1, start + 5))
    return any(word.isdecimal() or word in nouns(grammar.language) for word in words.folded) or any(
        lexicon.is_name(text) for text in stretches
    )


def _reads_as_plan(grammar: Grammar, text: str) -> bool:
    try:
        grammar.plan(text)
    except Refusal as refusal:
        return isinstance(refusal, Misnamed) and refusal.close
    return True


def _begins_step(grammar: Grammar, words: Words, head: str) -> bool:
    is_aside = fold(head).replace(" ", "") in ("ps", "pps", "nb", "note")
    return not is_aside and bool(grammar.verbs_beginning(words.folded[0], ("step",)))


def _has_step(grammar: Grammar, words: Words) -> bool:
    return any(grammar.verbs_beginning(word, ("step",)) for word in words.folded)
