"""Who fights, how it is settled, and what it costs."""
