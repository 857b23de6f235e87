"""The utility-scored bot: it lists the options of a decision, scores them by a profile and takes the best."""

from attrs import frozen

from skirmish.ai import fighting, moving, preparing, support
from skirmish.ai.appraisal import Appraisal
from skirmish.model.answers import Answer, Decision, Kind
from skirmish.model.content import Rules
from skirmish.model.design import Profile
from skirmish.model.state import State


@frozen
class UtilityBot:
    profile: Profile

    def __call__(self, rules: Rules, state: State, decision: Decision) -> Answer:
        appraisal = Appraisal(rules, state, self.profile, decision.side)
        match decision.kind:
            case Kind.GROUND:
                return preparing.choose_ground(appraisal, decision)
            case Kind.DEPLOY:
                return preparing.choose_place(appraisal)
            case Kind.POINTS:
                return preparing.choose_point(appraisal)
            case Kind.CHARGE:
                return moving.choose_charge(appraisal)
            case Kind.MOVE:
                return moving.choose_move(appraisal)
            case Kind.SHOOT | Kind.MELEE:
                return fighting.choose_attack(appraisal)
            case Kind.PARRY | Kind.BLOCK | Kind.REROLL | Kind.GUARD:
                return fighting.choose_reaction(appraisal, decision)
            case Kind.MANEUVER:
                return moving.choose_maneuver(appraisal)
            case Kind.ARRIVE:
                return support.choose_arrival(appraisal)
            case Kind.STRIKE:
                return support.choose_strike(appraisal)
