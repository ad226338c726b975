# expect: nested more than 2000 levels deep
Meta.parse("("^200_000 * "1" * ")"^200_000)
