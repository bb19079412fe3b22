"""A GM writing their own rules."""
