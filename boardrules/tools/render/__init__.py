"""One model of cards and of the table, which the terminal, the browser and paper all draw.

`looks` and `components` say how a game's things look, `cards` and `table` are the model, and `outline` is the log.
`plain_text`, `html` and `paper` draw the model, as do `tools.cli.board` and `tools.web.pages`.
"""
