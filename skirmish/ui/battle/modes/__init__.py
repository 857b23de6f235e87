"""One way of asking for each kind of decision."""

from skirmish.model.answers import Decision, Kind
from skirmish.ui.battle.modes.attack import AttackMode
from skirmish.ui.battle.modes.base import Host, Mode
from skirmish.ui.battle.modes.choices import ChargeMode, GroundMode, ManeuverMode, ReactionMode
from skirmish.ui.battle.modes.deploy import DeployMode
from skirmish.ui.battle.modes.move import MoveMode
from skirmish.ui.battle.modes.points import PointsMode
from skirmish.ui.battle.modes.support import ArrivalMode, StrikeMode


def mode_for(host: Host, decision: Decision) -> Mode:
    match decision.kind:
        case Kind.GROUND:
            return GroundMode(host, decision)
        case Kind.DEPLOY:
            return DeployMode(host)
        case Kind.POINTS:
            return PointsMode(host)
        case Kind.CHARGE:
            return ChargeMode(host, decision)
        case Kind.MOVE:
            return MoveMode(host)
        case Kind.SHOOT | Kind.MELEE:
            return AttackMode(host)
        case Kind.PARRY | Kind.BLOCK | Kind.REROLL | Kind.GUARD:
            return ReactionMode(host, decision)
        case Kind.MANEUVER:
            return ManeuverMode(host, decision)
        case Kind.ARRIVE:
            return ArrivalMode(host)
        case Kind.STRIKE:
            return StrikeMode(host)
