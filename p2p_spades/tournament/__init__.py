"""A tournament as a small pure value. It adds no protocol: each of its games is an ordinary one.

`event` has the value, and `pairings` and `standings` what follows from it. `entries` and `running` change it.
"""
