"""What is kept: games, their logs and the messages owed, in SQLite."""
