"""Reading a mail that has arrived: its headers, a person's reply, or a bounce."""

from umpire.mail.bounces import Bounce, read_bounce
from umpire.mail.headers import Headers, read_headers
from umpire.mail.limits import Unreadable
from umpire.mail.reply import Reply, read_reply

__all__ = ["Bounce", "Headers", "Reply", "Unreadable", "read_bounce", "read_headers", "read_reply"]
