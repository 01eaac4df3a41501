"""The built-in features. Each is a folder with a `plugin.py`, and is found by being here.

Every command imports each `plugin.py`, so its hooks import the rest only when they are called. A
folder whose `BUILDS_ON` names one that is missing is left out too.
"""
