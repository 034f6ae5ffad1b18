"""From the charter on, where every peer is a peer like the others."""
