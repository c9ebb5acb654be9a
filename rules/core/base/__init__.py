"""Values, text, refusals and limits, which everything else uses."""
