"""The log: every event in words, with its dice."""

from collections.abc import Sequence

from skirmish.model import events
from skirmish.model.answers import Dice
from skirmish.model.attack import Result
from skirmish.model.content import Rules
from skirmish.model.events import Change, Event, Trial
from skirmish.model.grid import COMPASS, facing_towards
from skirmish.model.state import State, other
from skirmish.model.steps import Gait, Journey
from skirmish.model.unit import Fate
from skirmish.ui.battle import names
from skirmish.ui.text import Line, Span, counted, signed

CHANGES = {
    Change.TOOK_OFF: "takes off",
    Change.LANDED: "lands",
    Change.ROSE: "gets up, which is its move",
    Change.CRIPPLED: "is crippled",
    Change.SHAKEN: "is shaken",
    Change.FLEEING: "breaks and flees",
    Change.RALLIED: "rallies",
    Change.WITHDREW: "has fled the field",
    Change.DUG_IN: "takes cover",
    Change.REROLLED: "spends 1 AP to roll again",
    Change.SPLASHED: "is hit too",
}
FOLLOW_ON = (Change.CRIPPLED, Change.SHAKEN, Change.FLEEING, Change.RALLIED, Change.REROLLED)

# The name of a roll, what it has to be, and the words for passing and failing.
TRIALS = {
    Trial.GRIP: ("is grappled", "{} or more", "Slips free", "Held"),
    Trial.BREAK_AWAY: ("tries to break away", "under {}", "Away", "Held"),
    Trial.DODGE: ("Dodge", "under {}", "Dodged", "Fails"),
    Trial.PARRY: ("Parry", "{}", "Parried", "Fails"),
    Trial.BLOCK: ("Block", "{}", "Blocked", "Fails"),
    Trial.MORALE: ("tests Morale", "{} or less", "Passed", "Failed"),
    Trial.ESCAPE: ("tries to eject", "{} or more", "Clear", "Trapped"),
    Trial.FORTITUDE: ("Fortitude", "under {}", "Passed", "Failed"),
}
RESULTS = {
    Result.NO_EFFECT: "no effect",
    Result.STUNNED: "stunned",
    Result.DAMAGED: "one counter",
    Result.KNOCKDOWN: "knockdown",
    Result.DISABLING: "disabling hit",
}
GAITS = {Gait.WALK: "moves", Gait.RUN: "runs", Gait.ADVANCE: "advances", Gait.RETREAT: "retreats", Gait.FLEE: "flees"}
FATES = {Fate.SAFE: "is safe", Fate.WOUNDED: "is wounded", Fate.KILLED: "is killed"}


class Narrator:
    """Keeps one entry for each thing that a unit did, and adds to them as the log grows."""

    def __init__(self, rules: Rules, state: State) -> None:
        self._rules, self._state = rules, state
        self._told: Sequence[Event] = ()
        self._entries: list[Line] = []

    def entries(self, log: Sequence[Event]) -> list[Line]:
        if log[: len(self._told)] != self._told:
            self._told, self._entries = (), []
        for index in range(len(self._told), len(log)):
            self._tell(log[index], log[index - 1] if index else None)
        self._told = log
        return self._entries

    def _new(self, *parts: Span | str) -> None:
        self._entries.append([(part, "text") if isinstance(part, str) else part for part in parts])

    def _more(self, *parts: Span | str) -> None:
        self._new(*(self._entries.pop() if self._entries else ()), " ", *parts)

    def _unit(self, unit: int) -> Span:
        return names.called(self._rules, self._state, self._state.units[unit])

    def _for(self, unit: int, good: bool) -> str:
        """The role of news that is good or bad for a unit, as the player feels it."""
        return "good" if good == (self._state.units[unit].side == names.PLAYER) else "bad"

    def _side_does(self, side: int, verb: str) -> tuple[Span, str]:
        return names.side_name(self._state, side), f" {verb}{'' if side == names.PLAYER else 's'}"

    def _tell(self, event: Event, previous: Event | None) -> None:
        match event:
            case events.Moved():
                self._moved(event.journey, previous)
            case events.Changed():
                tell = self._more if event.change in FOLLOW_ON else self._new
                tell(self._unit(event.unit), f" {CHANGES[event.change]}.")
            case events.Tested():
                self._tested(event, previous)
            case events.PointGiven():
                self._point_given(event, previous)
            case events.FateDecided():
                rolled = isinstance(previous, events.Tested) and previous.unit == event.unit
                unit = self._state.units[event.unit]
                words = (f" {FATES[event.fate]}.", self._for(unit.id, event.fate is Fate.SAFE))
                (self._more if rolled else self._new)((unit.name, names.side_role(unit.side)), words)
            case _:
                self._tell_of_attack(event)
                self._tell_of_turn(event)

    def _tell_of_turn(self, event: Event) -> None:
        enemy = names.side_name(self._state, other(names.PLAYER))
        match event:
            case events.RolledOff(dice=(own, theirs), winner=winner):
                self._new(f"Roll-off: {own} against {theirs}.")
                self._more(*(("A tie.",) if winner is None else (*self._side_does(winner, "pick"), " the ground.")))
            case events.GroundChosen():
                edge = facing_towards(self._state.areas[1 - event.area].middle, self._state.areas[event.area].middle)
                order = "first" if event.first else "second"
                self._new(*self._side_does(event.side, "deploy"), f" {order}, in the {COMPASS[edge]}.")
            case events.TurnBegan():
                self._new((f"Turn {event.turn}.", "title"))
            case events.InitiativeRolled(dice=dice, bonuses=bonuses, winner=winner):
                self._more(f"Initiative {dice[0]}+{bonuses[0]} against {dice[1]}+{bonuses[1]}.")
                self._more(*(("A tie.",) if winner is None else (*self._side_does(winner, "act"), " first.")))
            case events.PointsRolled(dice=(own, theirs)):
                self._new("Action points: ", (f"you {own}", "friend"), ", ", (f"{enemy[0]} {theirs}", "enemy"), ".")
            case events.GroundScored(holders=(own, theirs), side=side):
                self._new(f"The centre is held {own} to {theirs}.")
                self._more(
                    *(("No points.",) if side is None else (*self._side_does(side, "score"), f" {event.points}."))
                )
            case events.BattleEnded(points=(own, theirs)):
                self._new((f"The battle is over, {own} points to {theirs}.", "title"))

    def _tell_of_attack(self, event: Event) -> None:
        match event:
            case events.AttackDeclared():
                options = "".join(f", {self._rules.traits[option].name}" for option in event.options)
                cost = f" ({event.ap} AP)" if event.ap else ""
                weapon = self._rules.weapons[event.weapon].name
                self._new(self._unit(event.unit), f", {weapon}{options}{cost} at ", self._unit(event.target), ":")
            case events.AttackRolled():
                self._rolled(event)
            case events.ArmorStruck():
                power = f"POW {event.power}" + (f"+{event.penetration}" if event.penetration else "")
                held = (f"Armor {event.armor} holds.", self._for(event.target, True))
                self._more(*((f"{power} beats Armor {event.armor}.",) if event.through else (f"{power}: ", held)))
            case events.DamageRolled():
                result = (f"{RESULTS[event.result]}.", self._for(event.target, event.result is Result.NO_EFFECT))
                self._more(f"Damage {_sum(event.dice, event.bonus)}: ", result)
            case events.ReloadLost():
                weapon = self._rules.weapons[event.weapon].name
                self._more(
                    (
                        f"{weapon}: {counted(event.left, 'Reload')} left." if event.left else f"{weapon} is empty.",
                        "warning",
                    )
                )
            case events.KnockedOut():
                words = (f" is out of action: {event.die}, {event.wreck}.", self._for(event.unit, False))
                self._new(self._unit(event.unit), words)

    def _rolled(self, event: events.AttackRolled) -> None:
        if event.defence is None:
            self._more(f"Bullet die {max(event.bullets)}.")
        else:
            if event.rerolled:
                self._more(f"(Bullet {event.rerolled[0]} rerolled)")
            total = sum(event.white) + sum(event.bullets) + event.bonus
            self._more(f"{_sum(event.white + event.bullets, event.bonus)} = {total} against {event.defence}.")
        self._more(("Hit.", self._for(event.unit, True)) if event.hit else ("Miss.", "faint"))
        if event.hit and event.extra_power:
            self._more(f"Extra POW {event.extra_power}.")

    def _moved(self, journey: Journey, previous: Event | None) -> None:
        who, facing = self._unit(journey.unit), COMPASS[journey.facing]
        went = f"{GAITS.get(journey.gait)} {counted(len(journey.path), 'cell')}" if journey.path else "holds"
        if journey.gait is Gait.FALL:
            self._more(who, " falls to the ground.")
        elif journey.target is not None:
            self._new(who, " charges ", self._unit(journey.target), ".")
        elif isinstance(previous, events.Changed | events.Tested) and previous.unit == journey.unit:
            self._more(f"It {went}, facing {facing}.")
        else:
            self._new(who, f" {went}, facing {facing}.")

    def _tested(self, event: events.Tested, previous: Event | None) -> None:
        name, needs, passed, failed = TRIALS[event.trial]
        roll = f"{_sum(event.dice, event.bonus)}, needs {needs.format(event.against)}. "
        verdict = (f"{passed if event.passed else failed}.", self._for(event.unit, event.passed))
        again = isinstance(previous, events.Changed) and previous.change is Change.REROLLED
        if name[0].isupper():
            self._more(f"{name} {roll}", verdict)
        elif again or (
            isinstance(previous, events.Tested) and (previous.unit, previous.trial) == (event.unit, event.trial)
        ):
            self._more(roll, verdict)
        else:
            self._new(self._unit(event.unit), f" {name}: {roll}", verdict)

    def _point_given(self, event: events.PointGiven, previous: Event | None) -> None:
        unit = self._state.units[event.unit]
        span = (names.letter(self._state, unit), names.side_role(unit.side))
        self._more(*(() if isinstance(previous, events.PointGiven) else ("Given to ",)), span)


def _sum(dice: Dice, bonus: int) -> str:
    return "+".join(map(str, dice)) + (f" {signed(bonus)}" if bonus else "")
