# expect: this `for` is never closed
for i in 1:3  # <- here
    println(i)
