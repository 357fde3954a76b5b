"""Alliances are made and broken by courier, and each king and general acts on what he has heard."""

from umpire.game.papers import Letter, Order
from umpire.game.phase import AT_COURT
from umpire.game.sending import PostHouse
from umpire.game.words import listing
from umpire.game.world import Courier
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase

_LETTERS = {
    "offer alliance": "{realm} offers {other} an alliance.",
    "accept alliance": "{realm} accepts the alliance with {other}.",
    "break alliance": "{realm} is no longer bound to {other} by any alliance or offer.",
}


def send_treaties(phase: TrosPhase) -> None:
    taken_over = {verb for each in phase.add_ons for verb in each.treaties}
    for realm, order in phase.decrees(_LETTERS.keys() - taken_over):
        treaty, court = order.steps[0], phase.world.courts[realm]
        other = treaty.realm
        if treaty.verb == "offer alliance":
            court.offered = sorted({*court.offered, other} - {*phase.world.crowns[realm].allies})
        else:
            _regard(phase, realm, other, allied=treaty.verb == "accept alliance")
        text = _LETTERS[treaty.verb].format(realm=realm, other=other)
        PostHouse(phase, realm).send_letter(Letter(other, text, treaty.number or 1, treaty.via, treaty=treaty))


def receive_treaty(phase: TrosPhase, courier: Courier[Army]) -> None:
    assert courier.letter is not None and courier.letter.treaty is not None
    realm, other, verb = courier.letter.to, courier.realm, courier.letter.treaty.verb
    court = phase.world.courts[realm]
    if courier.written < court.last_word.get(other, courier.written):
        return
    court.last_word[other] = courier.written
    if verb == "break alliance":
        _regard(phase, realm, other, allied=False)
    elif other in court.offered:
        _regard(phase, realm, other, allied=True)
    elif verb == "offer alliance" and other not in phase.world.crowns[realm].allies:
        court.offers = sorted({*court.offers, other})


def _regard(phase: TrosPhase, realm: str, other: str, *, allied: bool) -> None:
    crown, court = phase.world.crowns[realm], phase.world.courts[realm]
    court.offers = [each for each in court.offers if each != other]
    court.offered = [each for each in court.offered if each != other]
    if allied != (other in crown.allies):
        crown.allies = sorted({*crown.allies} ^ {other})
        kind, words = ("alliance", "now") if allied else ("alliance_broken", "no longer")
        phase.log(kind, f"{realm} {words} holds {other} for an ally.")
        phase.tell(realm, kind, f"{other} is {words} your ally.", origin=AT_COURT)


def tell_generals(phase: TrosPhase) -> None:
    """Word of a change rides to each force. Every later order carries it too."""
    for realm, court in sorted(phase.world.courts.items()):
        allies, peace = phase.world.crowns[realm].allies, phase.world.crowns[realm].peace
        if (court.announced, court.announced_peace) != (allies, peace):
            court.announced, court.announced_peace, post = list(allies), list(peace), PostHouse(phase, realm)
            at_peace = f", and at peace with {listing(peace)}" if peace else ""
            text = f"We are now allied with {listing(allies) or 'nobody'}{at_peace}."
            for key in sorted(phase.world.views[realm].forces):
                post.send_order(Order(text, key), subject="notice")


def gather_generals(phase: TrosPhase) -> None:
    """In Winter every general hears how things stand."""
    world = phase.world
    for key, force in world.forces.items():
        world.loyalties[key] = world.crowns[force.realm].loyalty(phase.number)
    for realm, court in world.courts.items():
        court.announced, court.announced_peace = list(world.crowns[realm].allies), list(world.crowns[realm].peace)
