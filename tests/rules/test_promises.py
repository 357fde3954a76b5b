"""The promises of a phase, tried on worlds that bots have played into."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests import mailbag
from tests.games import game_of
from umpire.game.papers import Clause
from umpire.game.record import Inputs
from umpire.game.world import Plan
from umpire.rules.game import encode
from umpire.rules.simulation import play

FOGS = ["open", "scouted"]
moments = st.tuples(st.sampled_from(FOGS), st.sampled_from(["a", "b"]), st.integers(0, 13))


@cache
def campaign(fog, seed):
    game = game_of("five-crowns", fog=fog, battles="quick", pictures=False)
    return game, [(world, inputs) for world, _, inputs, _ in play(game, seed, 14)]


def moment(fog, seed, phase):
    game, history = campaign(fog, seed)
    return game, *history[phase], seed


@given(moments, st.randoms(use_true_random=False))
@settings(max_examples=30)
def test_the_order_of_submissions_changes_nothing(when, luck):
    game, world, inputs, seed = moment(*when)
    before = encode(world)
    shuffled = {}
    for realm, filed in luck.sample(list(inputs.submissions.items()), len(inputs.submissions)):
        plans = [order for order in filed.orders if order.force]
        orders = (*luck.sample(plans, len(plans)), *(order for order in filed.orders if not order.force))
        shuffled[realm] = replace(filed, orders=orders, letters=filed.letters[::-1])
    one, other = game.resolve(world, inputs, seed), game.resolve(world, replace(inputs, submissions=shuffled), seed)
    assert (encode(one.world), encode(one.record)) == (encode(other.world), encode(other.record))
    assert encode(world) == before


@given(moments, st.data())
@settings(max_examples=30)
def test_changing_one_order_changes_no_unrelated_roll(when, data):
    game, world, inputs, seed = moment(*when)
    view = world.views[data.draw(st.sampled_from([realm for realm, view in world.views.items() if view.forces]))]
    force = view.forces[data.draw(st.sampled_from(sorted(view.forces)))]
    filed = game.read(view, f"{force.name}: hold; by 3 couriers", inputs.submissions.get(view.realm)).filed
    changed = replace(inputs, submissions=inputs.submissions | {view.realm: filed})
    before, after = (game.settle(world, each, seed)[1].record.rolls for each in (inputs, changed))
    faces = {(roll.purpose, roll.subject): roll.value for roll in before}
    assert len(faces) == len(before), "two rolls share a key"
    assert all(faces.get((roll.purpose, roll.subject), roll.value) == roll.value for roll in after)
    # Couriers ride before anything moves, so everyone else's errands meet exactly the same dice.
    errands = [
        [
            roll
            for roll in rolls
            if roll.purpose == "courier" and force.name not in roll.subject and "news" not in roll.subject
        ]
        for rolls in (before, after)
    ]
    assert errands[0] == errands[1]


def mail_of(game, world, realm):
    """His dispatch, and the receipt for a mail that probes for what he shouldn't know."""
    view = world.views[realm]
    probes = [f"{force.name}: pursue Shadow Hots" for force in view.forces.values()]
    probes += [f"{force.name}: march to {seat}" for force in view.forces.values() for seat in game.board.seats.values()]
    probes += [f"Letter to {other}\nHello\nEnd" for other in game.board.seats]
    return mailbag.dispatch(game, view), mailbag.receipt(game, view, game.read(view, "\n".join(probes)))


def far_from(game, world, realm, reach):
    near = {place for place, owner in world.owners.items() if owner == realm}
    near |= {force.at for force in world.forces.values() if force.realm == realm}
    for _ in range(reach):
        near |= {further for place in near for further in game.board.borders[place]}
    return sorted(game.board.places.keys() - near)


@given(moments, st.data())
@settings(max_examples=60)
def test_worlds_that_differ_only_in_hidden_facts_give_a_king_the_same_mail(when, data):
    game, world, inputs, seed = moment(*when)
    realm, other = data.draw(st.permutations([name for name, crown in world.crowns.items() if not crown.out]))[:2]
    plain = game.settle(world, inputs, seed)[1]
    twin = game.decode_world(encode(world))
    # Secrets that touch nothing this phase: a bank, later steps of plans, and the troops of quiet, distant forces.
    twin.banks[twin.crowns[other].seat] = twin.banks.get(twin.crowns[other].seat, 0) + 50
    far = far_from(game, world, realm, 2)
    for key, force in twin.forces.items():
        if force.realm == other and key in twin.plans and len(twin.plans[key].steps) > 0:
            twin.plans[key].steps.append(Clause("hold", number=1))
        alone = all(near.realm == other for near in world.forces.values() if near.at in game.board.borders[force.at])
        if force.realm == other and force.at in far and alone and not force.fleet and not force.aboard:
            force.general = ""
    busy = {place for way in (*plain.record.moves, *plain.record.rides) for place in way.path}
    busy |= {force.at for force in world.forces.values()}
    busy |= {near for place in busy for near in game.board.borders[place]}
    lairs = [place for place in far if place not in busy and world.owners[place] == other]
    if when[0] != "open" and lairs:
        shadow = game.board.muster(other, "Shadow Host", data.draw(st.sampled_from(lairs)), {"hq": 1, "guard": 9})
        twin.add(shadow)
        twin.plans[shadow.id] = Plan(twin.phase, [Clause("hold")])
    hidden = game.settle(twin, inputs, seed)[1]
    assert encode(hidden.world) != encode(plain.world)
    if [e for e in hidden.record.events if e.kind == "siege_won" and e.place == twin.crowns[other].seat]:
        return  # whoever takes the town counts its bank
    assert mail_of(game, hidden.world, realm) == mail_of(game, plain.world, realm)


@given(
    st.sampled_from(FOGS), st.integers(1, 30), st.sampled_from(["hold", "hold 3 phases; avoid battle"]), st.booleans()
)
@settings(max_examples=20)
def test_a_neighbours_secrets_show_in_no_phase(fog, guards, green_order, letter):
    def mails(guards, order, letter):
        game = game_of(fog=fog)
        world = game.begin("seed").world
        game.board.reinforce(world.forces["Blue's First Army"], {"guard": guards})
        green = f"Army of the Hills: {order}" + ("\nLetter to Blue\nBetray Red.\nEnd" if letter else "")
        texts = {"Red": "First Army: march to Ivel\nHorse Guards: capture Fenwick" * (fog == "open"), "Green": green}
        seen = []
        for _ in range(3):
            filed = {realm: game.read(world.views[realm], text).filed for realm, text in texts.items()}
            world, texts = game.settle(world, Inputs(filed), "seed")[1].world, {}
            seen.append(mail_of(game, world, "Red"))
        return seen

    assert mails(guards, green_order, letter) == mails(0, "hold", False)
