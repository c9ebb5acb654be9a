"""How a system declares its phrases and stat lines."""
