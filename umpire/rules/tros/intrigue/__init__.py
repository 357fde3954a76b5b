"""Organizations that spy, treat, build and study between battles."""
