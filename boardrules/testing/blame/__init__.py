"""Finds the rule text that caused a failure: `tracing` replays it, `suspects` ranks what ran, `removal` confirms."""
