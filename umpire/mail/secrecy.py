"""Keeping secrets out of errors and logs."""

import re
from collections.abc import Iterable

MOST_TOKENS = 64  # older ones have long expired

_tokens: dict[str, None] = {}


def remember(*tokens: str) -> None:
    """From now on, `masked` hides these too."""
    for token in tokens:
        _tokens.pop(token, None)
        _tokens[token] = None
    for token in list(_tokens)[:-MOST_TOKENS]:
        _tokens.pop(token, None)


def masked(text: str, secrets: Iterable[str | None] = ()) -> str:
    for secret in sorted(filter(None, {*secrets, *_tokens.copy()}), key=len, reverse=True):
        if len(secret) < 6:  # a seed such as 7 must not blot out part of every number
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
            continue
        as_imap = secret.replace("\\", "\\\\").replace('"', '\\"')
        for form in (as_imap, repr(secret)[1:-1], repr(secret.encode(errors="replace"))[2:-1], secret):
            text = text.replace(form, "***")
    return text
