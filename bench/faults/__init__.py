"""The fault run: real mail through `umpire serve`, while everything breaks. See docs/reliability.md."""
