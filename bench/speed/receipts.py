"""From a mail's arrival in Dovecot to its receipt's, with `umpire serve` waiting by IDLE: at rest, and in a release."""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from email.parser import BytesHeaderParser
from itertools import product
from pathlib import Path
from statistics import quantiles

from sqlalchemy import select, update

from bench.speed.row import Row
from bench.speed.war import War
from tests import servers
from tests.postgres import postgres
from tests.service.table import SCENARIO, letter
from umpire.scenario.load import load_scenario
from umpire.service.clock.schedule import Schedule
from umpire.service.config import load_config
from umpire.service.context import open_campaign
from umpire.service.inbound import intake
from umpire.service.phases import founding
from umpire.store.tables import Outgoing

AT_REST = 20  # mails
MEAN_GAP = 0.3  # seconds between two
PATIENCE = 300
CONFIG = 'address = "{}"\ndatabase = "{}"\nreplies_an_hour = 1000000\n'


def measure(sizes: tuple[int, ...] = (30, 100)) -> list[Row]:
    rows = []
    for name, realms in product(("SQLite", "PostgreSQL"), sizes):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = (
                f"sqlite:///{folder}/umpire.db" if name == "SQLite" else stack.enter_context(postgres()).new_database()
            )
            post = servers.Post(stack.enter_context(servers.submission(stack.enter_context(servers.dovecot()))))
            at_rest, busy = _run(realms, folder, url, post)
            for when, seconds in [("at rest", at_rest)] * (realms == sizes[0]) + [(f"in a release of {realms}", busy)]:
                slow = quantiles(seconds, n=20, method="inclusive")[-1]
                rows.append(Row(f"Receipts on {name} {when}: 95th percentile of {len(seconds)}", slow, 2, "s", 1))
    return rows


def _run(realms, folder, url, post):
    ours, config = post.new_mailbox("umpire"), folder / "config.toml"
    config.write_text(CONFIG.format(ours, url) + post.config_tables(ours), "utf-8")
    war, kings = War(realms, folder, pictures=True), [f"king{realm}@example.test" for realm in range(realms)]
    war.config = load_config(config)
    post.submission.mailboxes.update(kings)
    writers = [(realm, post.new_mailbox(realm)) for realm in ("Red", "Blue", "Green")]
    with closing(war.found()) as service:
        war.give_orders(service)
        with open_campaign(service, None) as ctx:
            ctx.campaign.schedule = ctx.game.codec.encode(Schedule(auto_release=True))
        founding.new_campaign(service, "Small", load_scenario(str(SCENARIO)), writers)
        with service.transaction(write=False) as session:
            welcomes = dict(session.execute(select(Outgoing.recipient, Outgoing.message_id)).all())

        def reply(king, text, **headers):
            return letter(king, text, To=ours, In_Reply_To=welcomes[king], **headers)

        intake.ingest(service, [reply(king, "Ready") for king in kings[1:]])
        with service.transaction() as session:
            session.execute(update(Outgoing).values(state="dropped"))
        time.sleep(1)  # IMAP dates mail in whole seconds, and none may seem older than the database
        arrivals, dice = _watch(post), random.Random(1)

        def write_until(enough):
            """The seconds that each mail waited for its receipt."""
            sent, end = {}, time.monotonic() + PATIENCE
            while not enough(sent):
                assert time.monotonic() < end, "the service has stalled"
                king, name = dice.choice(writers)[1], f"<{dice.getrandbits(64)}@kings.test>"
                post.send(king, ours, reply(king, "Letter to Red\nAll is well.\nEnd", Message_ID=name))
                sent[name] = time.monotonic()
                time.sleep(dice.uniform(0, 2 * MEAN_GAP))
            while sent.keys() - arrivals.keys():
                assert time.monotonic() < end, "a receipt is missing"
                time.sleep(0.05)
            return [arrivals[name] - began for name, began in sent.items()]

        with _serving(config):
            write_until(len)  # start-up
            at_rest = write_until(lambda sent: len(sent) == AT_REST)
            post.send(kings[0], ours, reply(kings[0], "Ready"))
            return at_rest, write_until(lambda _: arrivals.keys() >= set(kings))


def _watch(post):
    """When each of our mails is first delivered: a reply by the Message-ID that it answers, another by its reader."""
    arrivals, deliver = {}, post.dovecot.deliver

    def watched(sender, recipient, raw):
        deliver(sender, recipient, raw)
        arrivals.setdefault((BytesHeaderParser().parsebytes(raw)["In-Reply-To"] or recipient).strip(), time.monotonic())

    post.dovecot.deliver = watched
    return arrivals


@contextmanager
def _serving(config):
    command = [sys.executable, "-m", "umpire", "serve", "--no-desk", "--config", config]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()
