"""Variants: their subtypes, the conversions between them, and the operators."""
