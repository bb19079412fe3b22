"""Changes to a character, each of which gives a new one."""
