"""Message-IDs, and the bytes of a mail that we send."""

import base64
import quopri
import re
import secrets
from collections.abc import Mapping
from datetime import datetime
from email.generator import BytesGenerator
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.policy import compat32
from email.utils import format_datetime, quote
from io import BytesIO
from types import MappingProxyType
from typing import Any, Literal

MAX_SUBJECT = 250  # characters; these limits keep a header line under SMTP's 998 bytes
MAX_NAME = 100

# The newer policies decode "=?" in what they are given, and break a long Message-ID into encoded words.
_WIRE = compat32.clone(linesep="\r\n", max_line_length=998)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_UNFIT_FOR_A_HEADER = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def new_message_id(address: str) -> str:
    """An unguessable Message-ID, since a reply that cites one proves who wrote it."""
    return f"<{secrets.token_hex(16)}@{address.rpartition('@')[2]}>"


def compose(
    *,
    sender: str,
    sender_name: str,
    to: str,
    reply_to: str | None,
    subject: str,
    text: str,
    html: str | None,
    message_id: str,
    date: datetime,
    in_reply_to: str | None = None,
    automatic: Literal["auto-generated", "auto-replied"],
    pictures: Mapping[str, bytes] = MappingProxyType({}),
    files: Mapping[str, bytes] = MappingProxyType({}),
) -> bytes:
    """A whole mail, in 7-bit bytes with CRLF. The same arguments give the same bytes.

    The addresses and `message_id` are ours, or have passed `check_address`; the rest may be anything.
    The HTML shows `pictures["map"]` by `src="cid:map"`. `files` are UTF-8 text, or gzip if named so.
    """
    parent = _MESSAGE_ID.search(in_reply_to or "")
    headers = {
        "From": f"{_display_name(sender_name)} <{_token(sender)}>".lstrip(),
        "To": _token(to),
        "Reply-To": _token(reply_to) if reply_to else None,
        "Subject": _subject(subject),
        "Date": format_datetime(date),
        "Message-ID": _token(message_id),
        "In-Reply-To": parent[0] if parent else None,
        # Outlook.com and Amazon SES replace the Message-ID. They leave this alone, and a reply repeats it.
        "References": f"{parent[0]}\n {message_id}" if parent else message_id,
        "Auto-Submitted": automatic,
        "X-Auto-Response-Suppress": "All",
        "MIME-Version": "1.0",
    }
    body, enclosed = [_text(text, "plain")], [_picture(name, png) for name, png in pictures.items()]
    if html is not None:
        body.append(_multipart("related", [_text(html, "html"), *enclosed], type="text/html"))
        enclosed = []
    for name, content in files.items():
        kind = "application/gzip" if name.endswith(".gz") else 'text/plain; charset="utf-8"'
        enclosed.append(_file(content, kind, "attachment", _token(name)))
    mail = _multipart("mixed", [_multipart("alternative", body), *enclosed])
    del mail["MIME-Version"]  # which only a multipart brings along
    for name, value in headers.items():
        if value is not None:
            mail[name] = value
    _Writer(wire := BytesIO(), mangle_from_=False, policy=_WIRE).flatten(mail)
    return wire.getvalue()


class _Writer(BytesGenerator):
    def _write_lines(self, lines: str) -> None:
        """In one piece: line by line takes longer than all the rest. Our encoded parts hold no carriage return."""
        self.write(lines.replace("\n", "\r\n"))


def _part(kind: str, encoding: str, encoded: bytes) -> Message:
    part = Message()
    part["Content-Type"], part["Content-Transfer-Encoding"] = kind, encoding
    part.set_payload(encoded.decode())
    return part


def _text(text: str, subtype: str) -> Message:
    lines = b"\n".join(_encodable(text).encode().splitlines()) + b"\n"
    return _part(f'text/{subtype}; charset="utf-8"', "quoted-printable", quopri.encodestring(lines))


def _file(content: bytes, kind: str, disposition: str, name: str) -> Message:
    part = _part(kind, "base64", base64.encodebytes(content))
    part.add_header("Content-Disposition", disposition, filename=name)
    return part


def _picture(content_id: str, png: bytes) -> Message:
    name = _token(content_id).strip("<>")
    part = _file(png, "image/png", "inline", name.partition("@")[0].removesuffix(".png") + ".png")
    part["Content-ID"] = f"<{name}>"
    return part


def _multipart(subtype: str, parts: list[Message], **parameters: Any) -> Message:
    """One part alone stands for itself. The boundary is safe, as neither quoted-printable nor base64 holds "=_"."""
    return MIMEMultipart(subtype, f"=_{subtype}", parts, **parameters) if len(parts) > 1 else parts[0]


def _token(text: str) -> str:
    if not re.fullmatch(r"[!-~]{1,900}", text):
        raise ValueError(f"{text!r} cannot stand in a mail header as an address or an ID")
    return text


def _encodable(text: str) -> str:
    """Lone surrogates, which undecodable mail leaves behind, have no UTF-8."""
    return text.encode(errors="replace").decode()


def _one_line(text: str, limit: int) -> str:
    line = _UNFIT_FOR_A_HEADER.sub(" ", _encodable(text)).strip()
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _is_plain(line: str) -> bool:
    # Left bare, "=?" would be decoded by the reader, perhaps into a line break.
    return line.isascii() and "=?" not in line


def _subject(subject: str) -> str:
    line = _one_line(subject, MAX_SUBJECT)
    return line if _is_plain(line) else Header(line, "utf-8", header_name="Subject").encode(maxlinelen=76)


def _display_name(name: str) -> str:
    line = _one_line(name, MAX_NAME)
    if _is_plain(line):
        return f'"{quote(line)}"' if line else ""
    return Header(line, "utf-8", header_name="From").encode(maxlinelen=76)
