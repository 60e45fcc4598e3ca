"""How `expert` learns and plays.

The features, `network`, `rewards` and `self_play` are in the kernel's subset of Python, on the records of `policy`.
`naming` ties a policy to a game, `training` runs the learners, and `policy_file` writes and reads the result.
"""
