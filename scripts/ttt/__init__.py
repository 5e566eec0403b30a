"""The project's Python: a client for the engine's protocol, and the programs built on it."""
