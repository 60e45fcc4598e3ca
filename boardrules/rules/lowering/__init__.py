"""Lowers effect objects, actions and phases to the core, which is all that an executor has to know."""
