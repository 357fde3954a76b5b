"""A play-by-email umpire for wargame campaigns."""

__version__ = "0.1.0"
