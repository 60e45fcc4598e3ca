"""Reads a game's files into a `Program`, in four stages: loader, parser, checker and lowering."""
