"""The real bot on a simulated server, for `enfilade play`, `enfilade demo` and the tests."""
