"""The people who play through this computer, on phones.

A `Household` knows their browsers, and lasts as long as the program. Each browser is a `Member`, whose page
follows from who it is and from what the computer is doing. The computer's `LendingSession` is at one table,
where its `Lending` runs a whole peer for each of them.
"""
