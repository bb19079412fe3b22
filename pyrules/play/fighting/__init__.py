"""The moves of a fight. Each is written once, for a Fighter, and a Host lends it to a state."""
