"""Battles fought unit by unit, on a grid of four ranks a side."""
