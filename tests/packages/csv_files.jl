# A file gives the table that it shows, or a message that says what is in doubt.
using CSV, DataFrames, Dates, Test

table(text; options...) = CSV.read(IOBuffer(text), DataFrame; options...)
quietly(text; options...) = @test_logs table(text; options...)
warned(pattern, text; options...) = @test_logs (:warn, pattern) table(text; options...)

# Blank lines and comments count towards `header` and `skipto`.
@test quietly("Run 7\n\n# note\na,b\n1,2\n3,4\n"; header=4, comment="#") == DataFrame(a=[1, 3], b=[2, 4])
@test quietly("a,b\r\n\r\n1,2\r\n3,4\r\n"; skipto=4) == DataFrame(a=3, b=4)
@test quietly("title, with, commas\n1;2\n"; header=["a", "b"], skipto=2) == DataFrame(a=1, b=2)

german = "count;mass\n950;2,5\n1.200;1.000,5\n"
@test_throws ["\"1.200\" may mark thousands", "\"2,5\" has a decimal comma", "groupmark='.'"] table(german)
@test quietly(german; decimal=',', groupmark='.') == DataFrame(count=[950, 1200], mass=[2.5, 1000.5])
@test warned(r"groupmark='\.'", "mass;n\n2,5;1\n1.000,5;2\n"; decimal=',').mass == ["2,5", "1.000,5"]
@test warned(r"may mark thousands", "n;a\n950;x\n1.200;y\n").n == [950, 1.2]
@test quietly("n;a\n950;x\n1.200;y\n"; decimal='.').n == [950, 1.2]
@test quietly("a,b\n1.200,\"1,200\"\n"; groupmark=',') == DataFrame(a=1.2, b=1200)
@test quietly("1,5;2,5\n"; header=false, decimal=',') == DataFrame(Column1=1.5, Column2=2.5)
warned(r"keeps its spaces", "a, b\n1, 2\n")
warned(r"Pass delim", "a,b;c\nd,e;f\n")
warned(r"line 3 has only delimiters", "a,b\n1,2\n,\n")
@test_throws "UTF-16" table("a\0,\0b\0")

@test quietly("a b\n1 2\n") == quietly("a   b\n 1  2\n"; delim=' ', ignorerepeated=true) == DataFrame(a=1, b=2)
@test eltype.(eachcol(quietly("a,b,c,d,e\n0x1f,TRUE,2020-01-02,,9223372036854775809\n"))) == [String, Bool, Date, Missing, Int128]
@test names(quietly("time (s),2x,a,a\n1,2,3,4\n"; normalizenames=true, drop=[3])) == ["time_s_", "_2x", "a_1"]
@test_throws "no column" table("a\n1\n"; types=Dict(:b => Float64))

path = CSV.write(joinpath(mktempdir(), "a.csv"), Tables.table([1.5 2]); delim=';', decimal=',')
@test_throws "`nothing`" CSV.write(path, (a=[1, nothing],))
@test sprint(CSV.write, Dict("a" => 1)) == "first,second\na,1\n"
print(read(path, String))
println([row.Column1 for row in CSV.File(path; decimal=',')])
