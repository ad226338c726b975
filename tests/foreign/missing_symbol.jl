# expect: could not load symbol "no_such_function"
ccall(:no_such_function, Cint, ())  # <- here
