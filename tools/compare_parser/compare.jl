# Compares Kiln's parser with Meta.parseall on every .jl file under some folders. See `run`.
# With --lines, each distinct line is parsed by itself, which also compares what the two refuse.

function print_bytes(io::IO, bytes)
    for byte in bytes
        0x20 < byte < 0x7f ? write(io, byte) : print(io, '\\', string(byte, base = 16, pad = 2))
    end
end

function print_tree(io::IO, @nospecialize(tree))
    if Meta.isexpr(tree, :macrocall) && tree.args[1] in (GlobalRef(Core, Symbol("@int128_str")), GlobalRef(Core, Symbol("@uint128_str")))
        tree.args[2] === nothing && return print_tree(io, eval(tree))  # Kiln gives the value itself
    end
    if tree isa Expr
        tree.head in (:error, :incomplete) && throw(Meta.ParseError(""))
        print(io, '(')
        print_bytes(io, codeunits(string(tree.head)))
        for arg in tree.args
            print(io, ' ')
            print_tree(io, arg)
        end
        return print(io, ')')
    end
    print(io, nameof(typeof(tree)), ':')
    tree isa Union{Symbol,String} ? print_bytes(io, codeunits(string(tree))) :
    tree isa QuoteNode ? print_tree(io, tree.value) :
    tree isa GlobalRef ? print_tree(io, tree.name) :
    tree isa LineNumberNode ? print(io, tree.line) :
    tree === nothing ? nothing : print_bytes(io, reinterpret(UInt8, [tree]))
end

function julia_tree(text::String)
    try
        sprint(print_tree, Meta.parseall(text))
    catch
        "error"
    end
end

function report(label::String, expected::String, found::String)
    at = something(findfirst(i -> expected[i] != found[i], 1:min(length(expected), length(found))), 1)
    excerpt(tree) = replace(tree[max(1, at - 90):min(end, at + 70)], "Symbol:" => "", "LineNumberNode:" => "#")
    println(label, "\n  julia: ", excerpt(expected), "\n  kiln:  ", excerpt(found))
end

function main(printer::String, arguments::Vector{String})
    folders = filter(!=("--lines"), arguments)
    labels = [joinpath(root, name) for folder in folders for (root, _, names) in walkdir(folder) for name in names if endswith(name, ".jl")]
    texts = read.(labels, String)
    if "--lines" in arguments
        labels = texts = unique(String(strip(line)) for text in texts for line in split(text, '\n'))
    end
    keep = .!contains.(texts, '\0')
    trees = readlines(pipeline(`$printer`, stdin = IOBuffer(join(texts[keep] .* '\0'))))
    differences = 0
    for (label, text, found) in zip(labels[keep], texts[keep], trees)
        expected = julia_tree(text)
        expected == found && continue
        differences += 1
        report(label, expected, found)
    end
    println(differences, " of ", length(trees), " differ")
    exit(differences > 0)
end

main(ARGS[1], ARGS[2:end])
