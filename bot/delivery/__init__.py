"""Getting messages to Discord: replies, stored cards, and the rates and permissions that both depend on."""
