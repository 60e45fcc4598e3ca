"""What stands behind `Game` and `State`: the loaded rules, the executors, history and saves."""
