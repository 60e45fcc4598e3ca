"""One model of cards and of the table, which the terminal, the browser and paper all draw."""
