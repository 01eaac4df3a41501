from grader import hookimpl


@hookimpl
def grader_generate(rng):
    return str(rng.randrange(100))
