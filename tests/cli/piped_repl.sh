. "$ROOT/tests/files/check.sh"

prints $'2\n4\n"a"' "$KILN" <<<$'1 + 1\nans * 2\nx = 3;  # hidden\n"a"  # shown;'
prints '6' "$KILN" <<<$'total = 0;\nfor i in 1:3\n    total += i\nend\ntotal'
prints '11' "$KILN" -i -e 'x = 10' <<<'x + 1'
exits 1 'still here' "$KILN" <<<$'error("first")\nprintln("still here")'
exits 0 'Adds one.' "$KILN" <<<$'"Adds one." next(x) = x + 1\n?next'
