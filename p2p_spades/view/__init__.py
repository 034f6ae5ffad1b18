"""What one player sees and may do, worked out once for every front end.

`view.View` folds the events. From it `questions` gives what is asked and offered, `prompts` what to do next,
`scoreboard` the figures, and `snapshot` all of that as JSON. `words` and `game_text` have the sentences.
"""
