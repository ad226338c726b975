# expect: but not Any
ccall(:abs, Cint, (Any,), 1)  # <- here
