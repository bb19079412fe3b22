"""Attacks, defences and wounds, as functions of a Fighter."""
