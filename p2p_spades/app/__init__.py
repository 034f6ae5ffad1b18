"""Every page, described once for all the front ends, and the way from the home screen to a table and back.

A page is a list of `widgets`, and open pages lie on a `stack`. Each front end has one renderer of pages.
Whatever the home screen does not need is imported late, so that it is quick to appear.
"""
