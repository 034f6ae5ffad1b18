"""Before the charter: one peer gathers the players, and the others wait to see what they are to sign."""
