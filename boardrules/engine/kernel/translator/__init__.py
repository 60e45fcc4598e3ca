"""Translates a subset of Python, which `subset.py` describes, into WebAssembly text. It knows nothing of games."""
