"""The steps of a phase, one to a file."""
