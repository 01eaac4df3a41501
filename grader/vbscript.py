"""`python -m grader.vbscript`, which runs a script as `cscript` would."""

from grader.plugins.vbscript.engine.cscript import main

if __name__ == "__main__":
    main()
