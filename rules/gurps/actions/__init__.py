"""The actions other than attacks."""
