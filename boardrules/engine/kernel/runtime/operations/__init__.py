"""The primitive values that depend on the position. Those that depend only on the layout become tables."""
