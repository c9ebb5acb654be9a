"""The words of GURPS attacks, by subject."""
