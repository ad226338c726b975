# Variables survive a MAT file. The compressed one was written by SciPy.
using MAT

path = joinpath(mktempdir(), "state.mat")
file = matopen(path, "w")
write(file, "T", Float32[1 2 3; 4 5 6])
write(file, "steps", 7)
close(file)
println(matopen(file -> (read(file, "T"), read(file, "steps"), haskey(file, "x")), path))

matwrite(path, Dict("z" => [1.0 + 2im], "mask" => [true, false], "about" => Dict("name" => "Δt", "list" => Any[1.5, "a"])))
foreach(println, sort(collect(matread(path)); by=first))

write(path, rpad("MATLAB 5.0", 124), hex2bytes("0001494d0f00000030000000789ce36360600800623620e680d220c00ae533413123102602694e20566080810ff6109ac3012a00a5051c0066390317"))
println(matread(path))

matwrite(path, Dict("done" => true, "z" => 2im))
@assert matread(path) == Dict("done" => true, "z" => 2im)

# Octave sets the word that marks a vector in Kiln's own files.
matwrite(path, Dict("A" => [1 2; 3 4]))
bytes = read(path)
bytes[1:116], bytes[149] = codeunits(rpad("MATLAB 5.0 MAT-file, written by Octave", 116)), 1
write(path, bytes)
println(matread(path))

for mistake in (() -> matwrite(path, Dict("2x" => 1)), () -> matwrite(path, Dict("x" => 1 // 2)), () -> matread(@__FILE__))
    println(try mistake() catch e; replace(e.msg, @__FILE__() => "this") end)
end
println(keys(matread(path)))
