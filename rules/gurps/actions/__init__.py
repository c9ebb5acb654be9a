"""The actions other than attacks, and the GM's tools."""
