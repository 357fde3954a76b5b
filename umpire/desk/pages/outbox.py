"""Mail that has not gone out."""

from starlette.responses import Response

from umpire.desk.web import Visit, action, page
from umpire.service import outbox


@page("/outbox")
def unsent(visit: Visit) -> Response:
    return visit.page("outbox.html", mails=outbox.unsent(visit.office))


@action("/outbox", "resend")
def resend(visit: Visit) -> Response:
    outbox.requeue_failed(visit.office)
    return visit.done("The mail that was refused will be tried again.")
