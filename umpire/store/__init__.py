"""Tables and queries. Game values are kept as bytes, so the store needs no rule system."""
