"""Card English: translates the sentences of printed cards into the exact language, which the parser then reads."""
