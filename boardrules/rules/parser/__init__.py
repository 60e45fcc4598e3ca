"""Reads rule text: Lark finds its shape, and a game's vocabulary gives its words their meaning."""
