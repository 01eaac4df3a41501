"""Sets a formula in TeX as MathML for the site, or as Unicode for the terminal."""
