"""What a GURPS game stores, and what can be declared."""
