"""A window for ttt-engine, and a model for other front ends.

game and analysis read replies, link carries them, and files runs ttt-convert. session is the flow
of a game, study asks about it, and coach puts the answers into words. view/ draws.
"""
