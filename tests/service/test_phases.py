"""Drafts, rulings and release."""

import pytest

from tests.service.table import BLUE, GREEN, RED, body, letter
from umpire.game.record import Inputs
from umpire.game.words import Refusal
from umpire.rules.game import Game, encode
from umpire.service import attention, drafting, moderation, releasing, review, rulings, snapshots
from umpire.service.sitting import sit

MARCH = "First Army: march to Brill"


def whereabouts(table, force):
    return review.world(table.office, None)[1].forces[force].at


def meet_in_battle(table):
    table.write(RED, "Horse Guards: march to Corve")
    table.write(GREEN, "Army of the Hills: march to Corve")
    return drafting.resolve(table.office, None)


def test_nothing_is_seen_until_the_release(table):
    table.write(RED, MARCH)
    table.sent()
    with pytest.raises(Refusal, match="no draft"):
        releasing.release(table.office, None)
    draft = drafting.resolve(table.office, None)
    assert drafting.resolve(table.office, None) == draft
    assert (table.sent(), whereabouts(table, "Red's First Army")) == ([], "Ashby")
    preview = review.preview(table.office, None, "red")
    releasing.release(table.office, None, draft.digest)
    dispatches = table.sent()
    assert [mail["To"] for mail in dispatches] == [RED, BLUE, GREEN]
    assert body(dispatches[0]) == " ".join(preview.text.split())
    assert whereabouts(table, "Red's First Army") == "Brill"
    with pytest.raises(Refusal, match="no draft"):
        releasing.release(table.office, None, draft.digest)


def test_a_failure_in_release_changes_nothing(table, monkeypatch):
    drafting.resolve(table.office, None)
    monkeypatch.setattr("umpire.service.receipts.read_again", lambda sitting: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        releasing.release(table.office, None)
    assert (table.sent(), table.pending().phase) == ([], "Early Spring 1801")


def test_a_change_of_orders_makes_the_draft_stale(table):
    table.take(letter(RED, MARCH))
    [request] = table.sent()
    shown = drafting.resolve(table.office, None)
    table.take(letter(RED, "Yes", request))
    with pytest.raises(Refusal, match="stale"):
        releasing.release(table.office, None)
    drafting.resolve(table.office, None)
    with pytest.raises(Refusal, match=f"not {shown.digest}"):
        releasing.release(table.office, None, shown.digest)


def test_amending_and_striking(table):
    table.write(RED, f"{MARCH}\nLetter to Blue\nCome quickly.\nEnd")
    drafting.resolve(table.office, None)
    with pytest.raises(Refusal, match="Nothing was changed"):
        rulings.amend(table.office, None, "Red", "Horse Guards: hold\nFirst Army: march to Ivvel")
    assert table.orders() == {("Red", "First Army"): "march to Brill"}
    rulings.amend(table.office, None, "Red", "First Army: march to Ivel\nHorse Guards: hold", "he phoned")
    rulings.strike(table.office, None, table.pending().letters[0].id[:4])
    rulings.strike(table.office, None, "red's horse guards")
    pending = table.pending()
    assert (len(pending.orders), pending.letters) == (1, [])
    assert [(made.kind, made.reason) for made in pending.rulings] == [("amend", "he phoned"), *[("strike", "")] * 2]
    releasing.release(table.office, None)
    assert whereabouts(table, "Red's First Army") == "Ivel"


def test_a_battle_waits_for_its_answer(table):
    [battle] = meet_in_battle(table).questions
    with pytest.raises(releasing.Waiting):
        releasing.release(table.office, None)
    with pytest.raises(Refusal, match="cannot be used"):
        rulings.answer(table.office, None, battle.id, "the cheese stands alone")
    assert [need.kind for need in attention.status(table.office).campaigns[0].needs] == ["question"]
    assert not rulings.answer(table.office, None, battle.id[:3], None).draft.questions
    assert releasing.release(table.office, None).phase == "Early Spring 1801"


def test_prose_is_answered_while_orders_are_open(table):
    table.write(RED, "First Army: amble seaward as the mood takes you")
    [question] = table.pending().questions
    with pytest.raises(Refusal, match="cannot be used"):
        rulings.answer(table.office, None, question.id, "march to Atlantis")
    rulings.answer(table.office, None, question.id, "march to Ivel")
    assert (table.pending().questions, table.pending().state) == ([], "open")
    table.turn()
    assert whereabouts(table, "Red's First Army") == "Ivel"


def test_a_query_blocks_nothing_and_its_answer_is_mailed(table):
    table.write(RED, "Umpire: may I burn the bridge?")
    table.turn()
    table.sent()
    [query] = table.pending().questions
    rulings.answer(table.office, None, query.id, "You may.")
    [answer] = table.sent()
    assert answer["To"] == RED and "You may." in body(answer) and "burn the bridge" in body(answer)
    assert not table.pending().questions


def test_late_mail_is_filed_for_the_next_phase(table):
    drafting.resolve(table.office, None)
    table.write(RED, f"{MARCH}\nReady")
    assert "late" in table.sent()[0]["Subject"] and not table.orders()
    releasing.release(table.office, None)
    assert len(table.sent()) == 3  # the dispatches, and no second receipt
    assert (table.orders(), table.pending().ready) == ({("Red", "First Army"): "march to Brill"}, [])


def test_late_mail_that_reads_otherwise_gets_a_second_receipt(table):
    table.write(RED, "First Army: detach 2 infantry as Watch")
    drafting.resolve(table.office, None)
    table.write(RED, "Watch: march to Ivel")
    table.sent()
    releasing.release(table.office, None)
    assert "read again" in body(table.sent()[3])
    assert table.orders() == {("Red", "Watch"): "march to Ivel"}


def test_late_mail_can_be_admitted_beside_earlier_rulings(table):
    table.write(RED, "Horse Guards: march to Ashby")
    drafting.resolve(table.office, None)
    late = table.write(RED, MARCH)
    rulings.strike(table.office, None, "Red's Horse Guards")
    moderation.admit(table.office, None, late.id)
    with pytest.raises(Refusal, match="not a late mail"):
        moderation.admit(table.office, None, late.id)
    releasing.release(table.office, None)
    assert (whereabouts(table, "Red's First Army"), whereabouts(table, "Red's Horse Guards")) == ("Brill", "Brill")
    assert not table.orders()


def test_a_phase_replays_from_what_is_stored_bots_included(lay):
    table = lay().found(players=[("Red", RED)], bots=["green"])
    assert not table.orders()
    with sit(table.office, None) as sitting:
        before = snapshots.world(sitting, with_views=True)
    draft = drafting.resolve(table.office, None)
    while draft.questions:
        draft = rulings.answer(table.office, None, draft.questions[0].id, None).draft
    with sit(table.office, None) as sitting:
        stored, inputs = snapshots.draft(sitting), drafting.inputs(sitting)
        assert list(inputs.submissions) == ["Green"] and stored.inputs == encode(inputs) != encode(Inputs())
        assert not snapshots.world(sitting, stored).views
        replayed = sitting.game.resolve(before, inputs, "mustard").world
        assert encode(replayed) == encode(snapshots.world(sitting, stored, with_views=True))


def test_the_last_dispatch_reveals_the_seed(table, monkeypatch):
    resolve = Game.resolve

    def to_the_end(game, *arguments):
        outcome = resolve(game, *arguments)
        for holder in (outcome.world, *outcome.world.views.values()):
            holder.ending = "Red has won."
        return outcome

    table.turn()
    assert not any("mustard" in body(mail) for mail in [*table.welcomes.values(), *table.sent()])
    monkeypatch.setattr(Game, "resolve", to_the_end)
    table.turn()
    assert ["mustard" in body(mail) for mail in table.sent()] == [True] * 3
    table.write(RED, MARCH)
    assert "is over" in body(table.sent()[0]) and not table.orders()
    with pytest.raises(Refusal, match="is over"):
        drafting.resolve(table.office, None)
