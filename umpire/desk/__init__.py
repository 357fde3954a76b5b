"""The umpire's desk in a browser: a face on the same use cases as the command line."""
