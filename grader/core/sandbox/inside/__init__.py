"""The code that runs inside a sandbox.

It is imported there as the top-level package `inside`, so it uses the standard library and
relative imports only. Every module that it imports makes each case's fork a little slower.
"""
