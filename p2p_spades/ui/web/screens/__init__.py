"""What one browser shows, as JSON, and what its taps do. The shapes are private to the page, and may change.

The page draws the lobby and the felt itself. All else is widgets, which `pages` renders, so a new choice,
rule or setting needs no change to a script.
"""
