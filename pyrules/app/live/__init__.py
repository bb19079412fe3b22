"""This device at the live table. All but `transport` is loaded only on going live."""
