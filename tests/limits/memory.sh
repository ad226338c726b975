# Under a cap, running out of memory is an error that can be caught, again and again, and steady work stays under it.
. "$ROOT/tests/files/check.sh"
[ -z "${SANITIZERS:-}" ] || exit 0 # they reserve terabytes
export KILN_NUM_THREADS=1 MALLOC_ARENA_MAX=1

capped() (
    ulimit -v 260000
    "$KILN" "$@"
)

survives() { # DEFINITIONS [OPTION...]
    prints $'OutOfMemoryError()\nOutOfMemoryError()\n500500' capped "${@:2}" -e "$1
        for _ in 1:2 try consume() catch e println(e) end end
        println(sum(collect(1:1000)))"
}

survives 'mutable struct Node next::Any; data::NTuple{64,Int} end
    consume(list=nothing) = (for _ in 1:10^9 list = Node(list, ntuple(identity, Val(64))) end; println(list))'
tree='struct Tree sides::NTuple{2,Union{Tree,Nothing}}; data::NTuple{64,Int} end
    tree(n) = Tree(n == 0 ? (nothing, nothing) : (tree(n - 1), tree(n - 1)), ntuple(identity, Val(64)))'
survives "$tree; consume() = tree(40)" --native=forced
survives 'consume(all=String[]) = while true push!(all, "a"^500) end'
survives 'consume() = replace("a"^10^5, "a" => "b"^10^5)'
exits 1 'Cannot allocate memory' capped -e 'readline("/dev/zero")'
# The parser's own error gives way to an OutOfMemoryError if what it frees is too scattered to refill the reserve.
prints true capped -e 'try Meta.parse("f(x);"^10^7) catch e
    println(e isa OutOfMemoryError || occursin("no memory left to parse", e.msg)) end'
exits 1 'out of memory' capped --check -e 'using CUDA; set!(a) = a[1000blockIdx().x] = 1
    @cuda blocks=10^4 set!(CuArray{UInt8}(undef, 10^7)); synchronize()'

# Garbage in cycles makes way, even when so much is alive that the next pass is far off.
prints 1000000 capped -e 'mutable struct Ring next::Any; data::Vector{UInt8} end
    alive = Any[1:10^6;]; GC.gc()
    for _ in 1:500 ring = Ring(nothing, Vector{UInt8}(undef, 2^22)); ring.next = ring end
    println(length(alive))'
