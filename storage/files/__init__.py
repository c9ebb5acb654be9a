"""The files that users bring and take away. These readers know formats, and no rules."""
