# expect: could not load library "libnosuch"
ccall((:f, "libnosuch"), Cint, ())  # <- here
