"""A window for ttt-engine, and a model for other front ends.

client and game speak the protocol, session is the flow of a game, and the rest draws.
"""
