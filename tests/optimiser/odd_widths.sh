# Native code compares and lays out primitives of a width that C lacks. A failure to compile would be noted on stderr.
cat >program.jl <<'END'
primitive type Sample 24 end
function count_first(samples)
    count = 0
    for sample in samples
        count += sample === samples[1]
    end
    return count
end
function tagged(samples)
    pairs = Vector{Tuple{UInt8,Sample,UInt8}}(undef, length(samples))
    for i in eachindex(samples)
        pairs[i] = (0x01, samples[i], UInt8(i))
    end
    return pairs
end
samples = collect(reinterpret(Sample, [(0x01, 0x02, last) for last in (0x03, 0x04, 0x03)]))
println(count_first(samples), ' ', tagged(samples)[2], ' ', fieldoffset(Tuple{Sample,UInt8}, 2) == 4)
END
test "$("$KILN" --native=forced program.jl 2>&1)" = "2 (0x01, Sample(0x040201), 0x02) true"
