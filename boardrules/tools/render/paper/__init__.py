"""Print and play: a game's pieces as one HTML file of sheets to cut up."""

from boardrules.tools.render.paper.sheets import PAPERS, Printout, chosen, lay_out

__all__ = ["PAPERS", "Printout", "chosen", "lay_out"]
