"""The War Table: factions advise their units on a map that is revealed by scouting."""
