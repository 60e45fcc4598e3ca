"""The small core that every game is lowered to: its types, its code and its declarations."""
