"""The mail that kings read, made from a View and the Board alone."""
