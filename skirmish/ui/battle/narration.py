"""The log: every event in words. The dice are in spans of their own, so that a short log can leave them out."""

from collections import Counter
from collections.abc import Sequence

from skirmish.model import events
from skirmish.model.answers import Dice
from skirmish.model.attack import Result
from skirmish.model.content import Rules
from skirmish.model.events import Change, Event, Trial
from skirmish.model.grid import COMPASS, distance, facing_towards
from skirmish.model.state import State, other
from skirmish.model.steps import Gait, Journey
from skirmish.model.unit import Fate
from skirmish.rules import fog
from skirmish.ui.battle import names
from skirmish.ui.text import Line, Span, counted, signed

DICE = "dice"

CHANGES = {
    Change.TOOK_OFF: "takes off",
    Change.LANDED: "lands",
    Change.ROSE: "gets up, which is its move",
    Change.WITHDREW: "has fled the field",
    Change.DUG_IN: "takes cover",
    Change.SPLASHED: "is caught in it",
    Change.HELD_BACK: "waits in reserve",
    Change.EXITED: "is through, and leaves the field",
    Change.TOOK_PRIZE: "has the prize",
    Change.DROPPED_PRIZE: "drops the prize",
    Change.LOST_FROM_SIGHT: "is lost from sight",
}
# These go on from the entry before, and whether each is good for the unit.
SEQUELS = {
    Change.CRIPPLED: ("Crippled.", False),
    Change.SHAKEN: ("Shaken.", False),
    Change.FLEEING: ("It flees.", False),
    Change.RALLIED: ("It rallies.", True),
    Change.BUMPED: ("An unseen enemy bars the way.", False),
}

# What starts an entry (or nothing), the roll's name, what it has to be, and the words for passing and failing.
TRIALS = {
    Trial.GRIP: ("is grappled", "Slip", "{} or more", "It slips free.", "It cannot get away."),
    Trial.BREAK_AWAY: ("tries to break away", "Maneuver", "under {}", "It does.", "It cannot get away."),
    Trial.DODGE: ("", "Dodge", "under {}", "Dodged.", ""),
    Trial.PARRY: ("", "Parry", "{}", "Parried.", "Parry fails."),
    Trial.BLOCK: ("", "Block", "{}", "Blocked.", "Block fails."),
    Trial.MORALE: ("tests Morale", "Rolls", "{} or less", "It passes.", "It fails."),
    Trial.ESCAPE: ("tries to eject", "Rolls", "{} or more", "", ""),
    Trial.FORTITUDE: ("", "Fortitude, to live:", "under {}", "", ""),
    Trial.DROP: ("drops in", "Piloting", "{} or more", "It is on course.", ""),
    Trial.SEARCH: ("searches a cache", "Rolls", "{} or more", "Found!", "It is empty."),
}
RESULTS = {
    Result.NO_EFFECT: "No effect.",
    Result.STUNNED: "Stunned.",
    Result.DAMAGED: "One counter.",
    Result.KNOCKDOWN: "One counter, knocked down.",
    Result.DISABLING: "Disabling hit.",
}
GAITS = {Gait.WALK: "moves", Gait.RUN: "runs", Gait.ADVANCE: "advances", Gait.RETREAT: "retreats", Gait.FLEE: "flees"}
FATES = {Fate.SAFE: "is safe", Fate.WOUNDED: "is wounded", Fate.KILLED: "is killed"}


def without_dice(entry: Line) -> Line:
    return [span for span in entry if span[1] != DICE]


def _dice(words: str) -> Span:
    return f" {words}", DICE


def _sum(dice: Dice, bonus: int) -> str:
    return "+".join(map(str, dice)) + (f" {signed(bonus)}" if bonus else "")


class Narrator:
    """Keeps one entry for each thing that a unit did, and adds to them as the log grows."""

    def __init__(self, rules: Rules, state: State) -> None:
        self._rules, self._state = rules, state
        self._told: Sequence[Event] = ()
        self._entries: list[Line] = []
        self._given: Counter[int] = Counter()

    def entries(self, log: Sequence[Event]) -> list[Line]:
        if log is not self._told and log[: len(self._told)] != self._told:
            self._told, self._entries = (), []
        for index in range(len(self._told), len(log)):
            self._tell(log[index], log[index - 1] if index else None)
        self._told = log
        return self._entries

    def _new(self, *parts: Span | str) -> None:
        self._entries.append([(part, "text") if isinstance(part, str) else part for part in parts])

    def _more(self, *parts: Span | str) -> None:
        self._new(*(self._entries.pop() if self._entries else ()), *parts)

    def _unit(self, unit: int) -> Span:
        return names.called(self._rules, self._state, self._state.units[unit])

    def _news(self, words: str, unit: int, good: bool) -> Span:
        """Words that are good or bad for a unit, coloured as the player feels them."""
        return f" {words}" * bool(words), "good" if good == (self._state.units[unit].side == names.PLAYER) else "bad"

    def _side_does(self, side: int, verb: str) -> tuple[Span, str]:
        return names.side_name(self._state, side), f" {verb}{'' if side == names.PLAYER else 's'}"

    def _tell(self, event: Event, previous: Event | None) -> None:
        match event:
            case events.Moved():
                self._moved(event.journey, previous)
            case events.Changed():
                self._changed(event)
            case events.Tested():
                self._tested(event, previous)
            case events.PointGiven():
                self._point_given(event, previous)
            case events.FateDecided():
                unit = self._state.units[event.unit]
                who = (f"{unit.name}'s crew" if unit.asset else unit.name, names.side_role(unit.side))
                fate = self._news(f"{FATES[event.fate]}.", unit.id, event.fate is Fate.SAFE)
                rolled = isinstance(previous, events.Tested) and previous.unit == event.unit
                self._more(" ", who, fate) if rolled else self._new(self._unit(unit.id), ": ", who, fate)
            case _:
                self._tell_of_attack(event)
                self._tell_of_turn(event)
                self._tell_of_field(event, previous)

    def _changed(self, event: events.Changed) -> None:
        if event.change in SEQUELS:
            words, good = SEQUELS[event.change]
            self._more(self._news(words, event.unit, good))
        elif event.change is Change.REROLLED:
            self._more(" It spends 1 AP to roll again.")
        elif event.change is Change.GUARDED:
            self._more(" ", self._unit(event.unit), " takes it.")
        else:
            self._new(self._unit(event.unit), f" {CHANGES[event.change]}.")

    def _tell_of_turn(self, event: Event) -> None:
        match event:
            case events.RolledOff(dice=(own, theirs), winner=winner):
                verdict = ("A tie.",) if winner is None else (*self._side_does(winner, "win"), " it.")
                self._new("Roll-off.", _dice(f"{own} against {theirs}."), " ", *verdict)
            case events.GroundChosen():
                edge = facing_towards(self._state.areas[1 - event.area].middle, self._state.areas[event.area].middle)
                order = "first" if event.first else "second"
                self._new(*self._side_does(event.side, "deploy"), f" {order}, in the {COMPASS[edge]}.")
            case events.TurnBegan():
                self._new((f"Turn {event.turn}.", "title"))
            case events.InitiativeRolled(dice=dice, bonuses=bonuses, winner=winner):
                self._more(_dice(f"Initiative {dice[0]}+{bonuses[0]} against {dice[1]}+{bonuses[1]}."))
                self._more(
                    *((_dice("A tie."),) if winner is None else (" ", *self._side_does(winner, "act"), " first."))
                )
            case events.PointsRolled():
                ours, others = (_sum((die,), bonus) for die, bonus in zip(event.dice, event.bonuses, strict=True))
                enemy = self._state.sides[other(names.PLAYER)].name
                self._more(" AP: ", (f"you {ours}", "friend"), ", ", (f"{enemy} {others}", "enemy"), ".")
            case events.GroundScored(holders=(own, theirs), side=side):
                verdict = ("No points.",) if side is None else (*self._side_does(side, "score"), f" {event.points}.")
                # In fog the points are public, but not how many enemies earned them.
                count = "counted" if fog.limit(self._rules) else f"held {own} to {theirs}"
                self._new(f"The centre is {count}. ", *verdict)
            case events.LengthRolled():
                verdict = ("The battle goes on." if event.die >= event.needs else "That was the last turn.",)
                self._new(*verdict, _dice(f"Rolled {event.die}; it takes {event.needs} or more."))
            case events.BattleEnded():
                self._new(("The battle is over.", "title"))

    def _tell_of_field(self, event: Event, previous: Event | None) -> None:
        match event:
            case events.WeatherRolled():
                self._more(_dice(f"Weather {event.die}:"), (f" {event.name}.", "dusk"))
            case events.Placed(from_reserve=True) if getattr(previous, "unit", None) != event.unit:
                self._new(self._unit(event.unit), " enters from reserve.")
            case events.Spotted():
                self._new(self._unit(event.unit), (" is spotted.", "warning"))
            case events.Scattered():
                miss = distance(event.aimed, event.landed)
                where = f"{counted(miss, 'cell')} {COMPASS[facing_towards(event.aimed, event.landed)]}" if miss else ""
                if event.unit is None:
                    self._new(*self._side_does(event.side, "call"), " a strike.")
                self._more(_dice(f"Scatter {' '.join(map(str, event.dice))}."), f" It lands {where or 'true'}.")
            case events.TrapTested():
                news = (
                    ("A mined building blows up!", "warning") if event.die >= event.needs else "A mine fails to go off."
                )
                self._new(news, _dice(f"Rolled {event.die}; it takes {event.needs} or more."))
            case events.Exploded():
                self._more(_dice(f"POW {event.power}, with a die of {event.die}."))

    def _tell_of_attack(self, event: Event) -> None:
        match event:
            case events.AttackDeclared():
                options = "".join(f", {self._rules.traits[option].name}" for option in event.options)
                weapon, spent = self._rules.weapons[event.weapon].name, (f"{options}, {event.ap} AP in all", DICE)
                extras = [spent] if event.ap else [(options, DICE)]
                self._new(self._unit(event.unit), f", {weapon}", *extras, " at ", self._unit(event.target), ":")
            case events.AttackRolled():
                self._rolled(event)
            case events.ArmorStruck():
                armor = f"Armor {event.armor}" + (f" less {event.penetration}" if event.penetration else "")
                self._more(_dice(f"POW {event.power} against {armor}."))
                self._more(self._news("" if event.through else "The armor holds.", event.target, True))
            case events.DamageRolled():
                harmless = event.result is Result.NO_EFFECT
                self._more(_dice(f"Damage {_sum(event.dice, event.bonus)}."))
                self._more(self._news(RESULTS[event.result], event.target, harmless))
            case events.ReloadLost():
                weapon = self._rules.weapons[event.weapon].name
                left = _dice(f"{weapon}: {counted(event.left, 'Reload')} left.")
                self._more(left if event.left else (f" {weapon} empty.", "warning"))
            case events.KnockedOut():
                news = self._news(f"is out of action, {event.wreck}.", event.unit, False)
                self._new(self._unit(event.unit), news, _dice(f"Rolled {event.die}."))

    def _rolled(self, event: events.AttackRolled) -> None:
        if event.defence is None:
            self._more(_dice(f"Bullet die {max(event.bullets)}."))
        else:
            total = sum(event.white) + sum(event.bullets) + event.bonus
            again = f" (a Bullet die of {event.rerolled[0]} rerolled)" if event.rerolled else ""
            self._more(
                _dice(f"{_sum(event.white + event.bullets, event.bonus)} = {total} against {event.defence}{again}.")
            )
        self._more(self._news("Hit.", event.unit, True) if event.hit else (" Miss.", "faint"))
        if event.hit and event.extra_power:
            self._more(_dice(f"Extra POW {event.extra_power}."))

    def _moved(self, journey: Journey, previous: Event | None) -> None:
        who, facing = self._unit(journey.unit), COMPASS[journey.facing]
        verb = "leaps and goes" if journey.jump else GAITS.get(journey.gait)
        went = f"{verb} {counted(len(journey.path), 'cell')}" if journey.path else "holds"
        if journey.gait is Gait.FALL:
            self._more(" It falls.")
        elif journey.target is not None:
            self._new(who, " charges ", self._unit(journey.target), ".")
        elif isinstance(previous, events.Changed | events.Tested) and previous.unit == journey.unit:
            self._more(f" It {went}, facing {facing}.")
        else:
            self._new(who, f" {went}, facing {facing}.")

    def _tested(self, event: events.Tested, previous: Event | None) -> None:
        opening, name, needs, passed, failed = TRIALS[event.trial]
        again = isinstance(previous, events.Changed) and previous.change is Change.REROLLED
        same = isinstance(previous, events.Tested) and (previous.unit, previous.trial) == (event.unit, event.trial)
        if opening and not (again or same):
            self._new(self._unit(event.unit), f" {opening}.")
        roll = _dice(f"{name} {_sum(event.dice, event.bonus)}, needs {needs.format(event.against)}.")
        self._more(roll, self._news(passed if event.passed else failed, event.unit, event.passed))

    def _point_given(self, event: events.PointGiven, previous: Event | None) -> None:
        """One entry for a side, rewritten as its points are handed out."""
        side = self._state.units[event.unit].side
        if isinstance(previous, events.PointGiven) and self._state.units[previous.unit].side == side:
            self._entries.pop()
        else:
            self._given.clear()
        self._given[event.unit] += 1
        shares = ", ".join(f"{count} to {self._unit(unit)[0]}" for unit, count in sorted(self._given.items()))
        self._new((f"AP: {shares}.", DICE))
