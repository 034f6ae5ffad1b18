"""`--ui plain`: the game as lines of text, for any terminal, a screen reader or a pipe.

`program` is the front end, and `pages` its renderer. At a table, `player` hears events and typed lines,
`narration` tells of the one and `commands` carries out the other.
"""
