"""Kinds of foe, as a bestiary keeps them: typed in, converted from Pendragon, or from a sheet."""
