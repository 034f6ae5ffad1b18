"""A tournament on this computer: the tables that play it, and its pages."""
