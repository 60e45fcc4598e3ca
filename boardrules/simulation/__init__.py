"""Many games between bots. The results depend on the seed, and never on who did the work."""

from boardrules.simulation.plans import Fault, Outcome, Plan
from boardrules.simulation.running import outcomes, simulate
from boardrules.simulation.totals import Record, Rows, Totals
from boardrules.simulation.workers import WorkerError

__all__ = ["Fault", "Outcome", "Plan", "Record", "Rows", "Totals", "WorkerError", "outcomes", "simulate"]
