"""A body's hit locations."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    id: str
    name: str = ""
    dr: int = 0
    parent: str = ""


HUMANOID = (
    Location("eye", "Eyes"),
    Location("skull", "Skull", dr=2),
    Location("face", "Face"),
    Location("leg", "Legs"),
    Location("arm", "Arms"),
    Location("torso", "Torso"),
    Location("groin", "Groin"),
    Location("hand", "Hands"),
    Location("foot", "Feet"),
    Location("neck", "Neck"),
    Location("vitals", "Vitals"),
)
