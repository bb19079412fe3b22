"""A fighter's turn: its manoeuvre, their posture, and what carries over from the last one."""

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import choice, shown
from pyrules.gurps.combat.aftermath import owing, straining
from pyrules.gurps.combat.fight import MANOEUVRES, Manoeuvre, Owed, Posture, Turn
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.rules import TURNS
from pyrules.gurps.combat.wounds import shock_from
from pyrules.gurps.rolls import RollModifier

# To a melee attack, and to a defence (B551).
POSTURE_PENALTIES: dict[Posture, tuple[int, int]] = {
    "standing": (0, 0),
    "crouching": (-2, 0),
    "kneeling": (-2, -2),
    "sitting": (-2, -2),
    "crawling": (-4, -3),
    "lying": (-4, -3),
}
# The first is taken when none is named.
OPTIONS: dict[Manoeuvre, tuple[str, ...]] = {
    "all-out attack": ("determined", "strong", "double", "feint"),
    "all-out defence": ("dodge", "parry", "block", "double"),
}
ATTACKING: tuple[Manoeuvre, ...] = ("attack", "all-out attack", "move and attack")
MOST_AIM = MOST_EVALUATION = 3


def title(manoeuvre: Manoeuvre, option: str = "") -> str:
    named = manoeuvre.title().replace(" And ", " and ")
    return f"{named} ({option.title()})" if option else named


def read_manoeuvre(name: str, option: str = "") -> tuple[Manoeuvre, str]:
    """The option may also stand in brackets, as `title` writes it."""
    name, _, bracketed = name.removesuffix(")").partition("(")
    try:
        manoeuvre = choice(name, MANOEUVRES)
    except InvalidInput as error:
        raise InvalidInput(f"The manoeuvre {error}.") from None
    option, options = option or bracketed, OPTIONS.get(manoeuvre, ())
    if not options:
        if option:
            raise InvalidInput(f"{title(manoeuvre)} has no option {shown(option)}.")
        return manoeuvre, ""
    try:
        return manoeuvre, choice(option or options[0], options)
    except InvalidInput as error:
        raise InvalidInput(f"The option of {title(manoeuvre)} {error}.") from None


def require_awake(fighter: Fighter) -> None:
    if fighter.fight.is_out:
        state = "dead" if "dead" in fighter.fight.conditions else "unconscious"
        raise Refusal(TURNS, f"{fighter.name} is {state}.")


def require_able(fighter: Fighter) -> None:
    require_awake(fighter)
    if fighter.fight.is_stunned:
        raise Refusal(TURNS, f"{fighter.name} is stunned, and can only Do Nothing.")


def usual_manoeuvre(fighter: Fighter) -> Manoeuvre:
    return "do nothing" if fighter.fight.is_stunned or fighter.fight.is_out else "attack"


def begun(fighter: Fighter, manoeuvre: Manoeuvre, option: str = "") -> Fighter:
    if manoeuvre != "do nothing":
        require_able(fighter)
    last = fighter.fight.turn

    def in_a_row(kind: Manoeuvre, so_far: int, most: int) -> int:
        return min(most, so_far * (last.manoeuvre == kind) + (manoeuvre == kind))

    turn = Turn(
        manoeuvre,
        option,
        shock=shock_from(fighter, last.injury),
        aim=in_a_row("aim", last.aim, MOST_AIM),
        evaluation=in_a_row("evaluate", last.evaluation, MOST_EVALUATION),
        feint=last.next_feint,
        attacks_left=(manoeuvre in ATTACKING) * (2 if option == "double" else 1),
    )
    after = owing(fighter.with_fight(turn=turn), Owed("stun"))
    return after if manoeuvre == "do nothing" else straining(after)


def next_attack(turn: Turn) -> str:
    """The manoeuvre that an attack made now would most likely belong to."""
    return (
        title(turn.manoeuvre, turn.option)
        if turn.manoeuvre and turn.attacks_left
        else title("attack")
    )


def on_the_attack(fighter: Fighter, manoeuvre: Manoeuvre, option: str) -> Fighter:
    """In a turn of that manoeuvre: the present one while it has an attack left, or a new one."""
    turn = fighter.fight.turn
    goes_on = turn.attacks_left and (turn.manoeuvre, turn.option) == (manoeuvre, option)
    return fighter if goes_on else begun(fighter, manoeuvre, option)


def shock(turn: Turn) -> RollModifier:
    return RollModifier("Shock", -turn.shock)
