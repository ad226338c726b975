# Semantic version numbers.

const VersionTags = Tuple{Vararg{Union{UInt64,String}}}

struct VersionNumber
    major::UInt32
    minor::UInt32
    patch::UInt32
    prerelease::VersionTags
    build::VersionTags

    VersionNumber(major::Integer, minor::Integer=0, patch::Integer=0, prerelease::Tuple=(), build::Tuple=()) =
        new(major, minor, patch, map(version_tag, prerelease), map(version_tag, build))
end

version_tag(tag::Integer) = UInt64(tag)
version_tag(tag::AbstractString) = !isempty(tag) && all(isdigit, tag) ? parse(UInt64, tag) : String(tag)

VersionNumber(v::VersionNumber) = v
VersionNumber(parts::Tuple) = VersionNumber(parts...)
VersionNumber(s::AbstractString) = parse(VersionNumber, s)

function parse(::Type{VersionNumber}, s::AbstractString)
    v = tryparse(VersionNumber, s)
    v === nothing ? throw(ArgumentError("invalid version string: $s")) : v
end

# The text before `marker`, and the dotted tags after it.
function split_tags(s::AbstractString, marker::Char)
    parts = split(s, marker; limit=2)
    parts[1], length(parts) == 1 ? () : Tuple(split(parts[2], '.'))
end

function tryparse(::Type{VersionNumber}, s::AbstractString)
    release, build = split_tags(chopprefix(strip(s), "v"), '+')
    core, prerelease = split_tags(release, '-')
    numbers = map(part -> tryparse(UInt32, part; base=10), split(core, '.'))
    is_tag(tag) = all(c -> isascii(c) && (isletter(c) || isdigit(c) || c == '-'), tag)
    length(numbers) <= 3 && !any(isnothing, numbers) && all(is_tag, (prerelease..., build...)) || return nothing
    VersionNumber(numbers[1], get(numbers, 2, 0), get(numbers, 3, 0), prerelease, build)
end

macro v_str(s)
    VersionNumber(s)
end

# Numbers come before words. An empty tag marks the lowest prerelease, or the highest build.
tag_key(tag::UInt64, ::Int) = (1, tag, "")
tag_key(tag::String, empty_rank::Int) = (isempty(tag) ? empty_rank : 2, UInt64(0), tag)

version_key(v::VersionNumber) = (v.major, v.minor, v.patch, isempty(v.prerelease),
                                 map(tag -> tag_key(tag, 0), v.prerelease), map(tag -> tag_key(tag, 3), v.build))

==(a::VersionNumber, b::VersionNumber) = version_key(a) == version_key(b)
isless(a::VersionNumber, b::VersionNumber) = isless(version_key(a), version_key(b))
hash(v::VersionNumber, h::UInt) = hash(version_key(v), h)

"The version of Julia whose language and library Kiln follows."
const VERSION = VersionNumber(1, 12, 0)
