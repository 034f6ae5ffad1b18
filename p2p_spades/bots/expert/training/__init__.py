"""How the weights are made: self-play from a random start, with nothing learnt from anybody's games."""
