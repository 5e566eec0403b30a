"""ttt-match: games between two players, or a grade for one. The rules are all the engine's."""
