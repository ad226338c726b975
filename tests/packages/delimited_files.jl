# Tables as spreadsheets and people save them.
using DelimitedFiles
table(text, args...; options...) = println(try repr(readdlm(IOBuffer(text), args...; options...)) catch e; e.msg end)
table("\ufeff1,2\r\n\r\n3,4\r\n", ',')
table("  1\t 2\n3   4", Int)
table("name;n\n\"a;\"\"b\"\"\nc\";1\n", ';'; header=true)
table("title\n1,,true\n2.5", ','; skipstart=1)
table("# note\n1 2 # more\n"; comments=true)
table("1,2\n\n3,x\n", ',', Float64)
table("1,\"2\n", ',')
table("\n")
writedlm(stdout, Any[1f0 "a,b" "q\""], ',')
writedlm(stdout, zip(1:2, ("x", "y")))
