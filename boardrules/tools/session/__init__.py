"""What the terminal and the browser share of a game between people and bots: seats, saves and playing it again."""
