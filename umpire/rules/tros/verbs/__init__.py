"""The verbs, checked against a View. What a general does about them is in `duties`."""
