"""Reading an attack or action from a sentence."""
