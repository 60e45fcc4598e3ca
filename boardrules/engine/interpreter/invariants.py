"""Checks a game's declared invariants."""

from boardrules.engine.state.machine import Fault, Table


def check_invariants(table: Table, phase: int | None) -> None:
    """Those for the end of a phase, or with `None`, those for every decision. Each must hold for every seat."""
    for invariant in table.model.invariants:
        for seat in range(table.layout.seats) if invariant.phase == phase else ():
            if not table.use(invariant.holds, seat):
                raise Fault(f"the invariant `{invariant.name}` ({invariant.span}) does not hold for seat {seat}")
