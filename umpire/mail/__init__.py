"""Fetching, reading, composing and sending mail. This package knows no game."""
