"""Who is at a table: the knocks at its door, each member's presence, and the line."""
