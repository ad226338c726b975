# expect: "x" does not name a module
x = 1
using .x  # <- here
