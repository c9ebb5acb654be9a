"""From a hit to its consequences: defence, location, wound and injury."""
