from grader import hookimpl


@hookimpl
def grader_generate(rng, group):
    if group == "large":
        return str(rng.randint(1000, 10**9))
    return str(-rng.randint(1, 999))


@hookimpl
def grader_validate(text):
    int(text)
