"""The speed targets, each beside its yardstick: python -m bench.speed [PART...]."""
