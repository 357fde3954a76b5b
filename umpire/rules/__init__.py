"""The rule systems. Each is one value, which the rest of the service uses without asking which it is."""
