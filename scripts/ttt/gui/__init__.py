"""A window for ttt-engine, and a model for other front ends.

link and game speak the protocol through ttt.client, session is the flow of a game,
and the rest draws.
"""
