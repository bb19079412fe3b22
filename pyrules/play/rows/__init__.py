"""A sheet's rows: as people type them, name them and look for them."""
