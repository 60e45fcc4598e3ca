"""Any game, for research tools: `openspiel.make` and `pettingzoo.make`. Both need the extra `rl`."""
