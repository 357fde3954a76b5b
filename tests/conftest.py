import pytest
from hypothesis import HealthCheck, settings

from tests import servers

# The same examples on every run, however slow the machine.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mail_servers():
    """Each pytest-xdist worker has its own."""
    with servers.dovecot() as dovecot, servers.submission(dovecot) as submission:
        yield submission


@pytest.fixture
def post(mail_servers):
    yield servers.Post(mail_servers)
    mail_servers.troubles.clear()
