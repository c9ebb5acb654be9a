"""Reports to messages. Only this package knows Discord's limits and escaping."""
