"""The war as a static site."""

from umpire.service.chronicle.site import write

__all__ = ["write"]
