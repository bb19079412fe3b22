"""Playing by a GM's own rules: counters, roll tables and steps."""
