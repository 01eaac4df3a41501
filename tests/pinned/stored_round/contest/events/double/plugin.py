from grader import hookimpl


@hookimpl
def grader_generate(rng, group):
    return str(rng.randint(10**8, 10**9))
