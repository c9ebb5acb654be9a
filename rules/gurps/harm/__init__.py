"""From a hit to its consequences: location, wound and injury."""
