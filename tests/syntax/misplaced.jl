# Valid but senseless code, in which a form stands where its usual surroundings are missing.

# A declared return type converts only what the body returns.
in_type(x)::(return 1.5) = 2
println(in_type(1))
println(include_string(Main, "in_signature(x::(return 3.5))::Int = 2"))
in_default(x=(return 4.5))::Int = 2
println(in_default())
