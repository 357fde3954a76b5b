"""What a general does about each step of his plan."""
