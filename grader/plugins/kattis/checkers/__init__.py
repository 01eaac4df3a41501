"""How a package's inputs and outputs are judged: by the default validator, or by its own."""
