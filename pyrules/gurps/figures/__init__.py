"""What follows from a character: each number with the parts that add up to it."""

from pyrules.gurps.figures.character import Figures, figures

__all__ = ["Figures", "figures"]
