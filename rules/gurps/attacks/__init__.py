"""Each kind of attack, up to the point where it hits."""
