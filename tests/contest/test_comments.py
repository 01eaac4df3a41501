"""A mistake's first comment is its hint, in each language's ways of writing one."""

import pytest

from grader.plugins.native.comments import first_comment


@pytest.mark.parametrize(
    ("marker", "source"),
    [
        ("//", "#include <map>\nusing namespace std;\n/* Add,\n do not subtract. */\n// later"),
        ("//", "/**\n * Add, do not\n * subtract.\n */\nclass Main {}"),
        ("//", "<?php /* Add, do not subtract. */"),
        ("//", "//! Add, do not\n//! subtract.\nfn main() {}\n/* later */"),
        ("//", "//go:build linux\npackage main\n// Add, do not subtract."),
        ("--", "{-# LANGUAGE CPP #-}\n{- Add, do not\nsubtract. -}"),
        ("--", "-- | Add, do not subtract."),
        ("--", "--[[ Add, do not\nsubtract. --]]"),
        ("#", "# frozen_string_literal: true\n# Add, do not subtract."),
    ],
)
def test_the_hint_is_the_comments_words_alone(marker, source):
    assert first_comment(source, marker) == "Add, do not subtract."
