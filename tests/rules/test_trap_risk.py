from skirmish.model.state import Marker, MarkerKind
from skirmish.model.steps import Phase
from skirmish.rules.hazards import trap_risk
from tests.table import Table, kobold, under


def test_the_risk_of_a_trap_reaches_2_cells_and_falls_with_each_explosion():
    def risks(sprung):
        mined = (Marker(MarkerKind.TRAP, ((10, 8),)),)
        table = Table(
            Phase.MOVEMENT, kobold(), kobold(at=(25, 0)), rules=under("demolitions"), markers=mined, traps_sprung=sprung
        )
        return trap_risk(table.rules, table.state)[8, 12:14].tolist()

    assert [risks(sprung) for sprung in range(4)] == [[3 / 6, 0], [2 / 6, 0], [1 / 6, 0], [0, 0]]
