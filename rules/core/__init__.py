"""What every game system shares."""
