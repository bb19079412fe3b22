"""Rolls: what can be rolled, and what comes of it."""
