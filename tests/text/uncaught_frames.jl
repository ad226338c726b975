# The report suggests a name, and quotes the user's frames.
# expect: UndefVarError: `lenght` not defined
# expect: did you mean `length`?
# expect: [1] measure at
# expect: uncaught_frames.jl:7
# expect: [2] top-level scope at
measure(x) = lenght(x)
map(measure, [[1]])
