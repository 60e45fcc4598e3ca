"""Print and play: a game's pieces, counters and boards as sheets to cut up, as pictures, or for a virtual tabletop.

`cutouts` and `boards` say what there is, and `parts.html` draws each. `sheets` puts them on paper, `pictures` and
`tabletop` in files of their own, and `browser` renders both.
"""

from boardrules.tools.render.paper.sheets import BOARDS, MOST_BLEED, PAPERS, PrintSet, chosen, gather, lay_out

__all__ = ["BOARDS", "MOST_BLEED", "PAPERS", "PrintSet", "chosen", "gather", "lay_out"]
