# Regular expressions, which PCRE2 compiles and matches.

# Option bits from pcre2.h.
module PCRE
const ALT_BSUX, CASELESS, DOTALL, EXTENDED = 0x00000002, 0x00000008, 0x00000020, 0x00000080
const MULTILINE, UCP, UTF, MATCH_INVALID_UTF = 0x00000400, 0x00020000, 0x00080000, 0x04000000
const ENDANCHORED, NO_UTF_CHECK, ANCHORED = 0x20000000, 0x40000000, 0x80000000
const NOTEMPTY_ATSTART = 0x00000008
const UNICODE = UTF | UCP | MATCH_INVALID_UTF
const FLAGS = ('i' => CASELESS, 'm' => MULTILINE, 's' => DOTALL, 'x' => EXTENDED)
end

mutable struct Regex <: AbstractPattern
    const pattern::String
    const compile_options::UInt32
    const match_options::UInt32
    code::Core.Resource

    Regex(pattern::AbstractString, compile_options::Integer, match_options::Integer) =
        new(pattern, compile_options, match_options, Core.regex_compile(String(pattern), UInt32(compile_options)))
end

function Regex(pattern::AbstractString, flags::AbstractString="")
    options = PCRE.ALT_BSUX | ('a' in flags ? 0x00000000 : PCRE.UNICODE)
    for flag in flags
        i = findfirst(known -> known.first == flag, PCRE.FLAGS)
        i === nothing && flag != 'a' && throw(ArgumentError("unknown regex flag: $flag"))
        options |= i === nothing ? 0x00000000 : PCRE.FLAGS[i].second
    end
    Regex(pattern, options, 0)
end

macro r_str(pattern, flags...)
    Regex(pattern, flags...)
end

# A literal in the library comes out of the image without its code.
function compiled(re::Regex)
    re.code.handle == C_NULL && (re.code = Core.regex_compile(re.pattern, re.compile_options))
    re.code
end

regex_flags(options::UInt32) = join(flag for (flag, bit) in PCRE.FLAGS if options & bit != 0)

# The start and end offsets of the first match from index `i` on, and of its groups.
function match_bounds(re::Regex, s::AbstractString, i::Integer, options::UInt32=0x00000000)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    Core.regex_match(compiled(re), dense(s), Int(i) - 1, re.match_options | options)::Union{Nothing,Vector{Int}}
end

abstract type AbstractMatch end

struct RegexMatch{S<:AbstractString} <: AbstractMatch
    match::SubString{S}
    captures::Vector{Union{Nothing,SubString{S}}}
    offset::Int
    offsets::Vector{Int}
    regex::Regex
end

function match(re::Regex, s::DenseString, i::Integer=1, options::UInt32=0x00000000)
    bounds = match_bounds(re, s, i, options)
    bounds === nothing && return nothing
    group(k) = bounds[k] < 0 ? nothing : between(s, bounds[k] + 1, bounds[k+1] + 1)
    starts = 3:2:length(bounds)
    captures = Union{Nothing,SubString{String}}[group(k) for k in starts]
    RegexMatch{String}(group(1), captures, bounds[1] + 1, Int[bounds[k] + 1 for k in starts], re)
end

match(::Regex, ::AbstractString, ::Integer=1) =
    throw(ArgumentError("regex matching is only available for the String type; use String(s) to convert"))

keys(m::RegexMatch) = [something(Core.regex_group_name(compiled(m.regex), i), i) for i in eachindex(m.captures)]

function group_number(m::RegexMatch, name::Union{AbstractString,Symbol})
    findfirst(i -> Core.regex_group_name(compiled(m.regex), i) == String(name), eachindex(m.captures))
end

getindex(m::RegexMatch, i::Integer) = m.captures[i]

function getindex(m::RegexMatch, name::Union{AbstractString,Symbol})
    i = group_number(m, name)
    i === nothing ? error("no capture group named $name found in regex") : m[i]
end

haskey(m::RegexMatch, i::Integer) = i in eachindex(m.captures)
haskey(m::RegexMatch, name::Union{AbstractString,Symbol}) = group_number(m, name) !== nothing
iterate(m::RegexMatch, state...) = iterate(m.captures, state...)
length(m::RegexMatch) = length(m.captures)
eltype(m::RegexMatch) = eltype(m.captures)
NamedTuple(m::RegexMatch) = NamedTuple{Tuple(Symbol(key) for key in keys(m))}(Tuple(m.captures))
Dict(m::RegexMatch) = Dict(pairs(m))

function findnext(re::Regex, s::AbstractString, i::Integer)
    bounds = match_bounds(re, s, i)
    bounds === nothing ? nothing : found_range(dense(s), bounds[1], bounds[2] - bounds[1])
end

occursin(re::Regex, s::AbstractString; offset::Integer=0) = match_bounds(re, s, offset + 1) !== nothing
startswith(s::AbstractString, re::Regex) = match_bounds(re, s, 1, PCRE.ANCHORED) !== nothing
endswith(s::AbstractString, re::Regex) = match_bounds(re, s, 1, PCRE.ENDANCHORED) !== nothing

function chopprefix(s::AbstractString, re::Regex)
    bounds = match_bounds(re, s, 1, PCRE.ANCHORED)
    between(dense(s), bounds === nothing ? 1 : bounds[2] + 1, sizeof(dense(s)) + 1)
end

function chopsuffix(s::AbstractString, re::Regex)
    bounds = match_bounds(re, s, 1, PCRE.ENDANCHORED)
    between(dense(s), 1, (bounds === nothing ? sizeof(dense(s)) : bounds[1]) + 1)
end

struct RegexMatchIterator{S<:AbstractString}
    regex::Regex
    string::S
    overlap::Bool
end

eachmatch(re::Regex, s::AbstractString; overlap::Bool=false) = RegexMatchIterator(re, String(s), overlap)
eltype(::Type{<:RegexMatchIterator}) = RegexMatch
IteratorSize(::Type{<:RegexMatchIterator}) = SizeUnknown()

function iterate(matches::RegexMatchIterator, (i, was_empty)::Tuple{Int,Bool}=(1, false))
    m = match(matches.regex, matches.string, i, was_empty ? PCRE.NOTEMPTY_ATSTART : 0x00000000)
    m === nothing && return nothing
    isempty(m.match) && return m, (m.offset, true)
    m, (matches.overlap ? nextind(matches.string, m.offset) : m.offset + ncodeunits(m.match), false)
end

==(a::Regex, b::Regex) =
    a.pattern == b.pattern && a.compile_options == b.compile_options && a.match_options == b.match_options
hash(re::Regex, h::UInt) = hash(re.pattern, hash(re.compile_options, h))

# A flag that all the parts share stays outside; the others apply to their own part.
function *(first_part::Union{Regex,TextPiece}, other_parts::Union{Regex,TextPiece}...)
    parts = (first_part, other_parts...)
    shared = reduce(&, part.compile_options for part in parts if part isa Regex)
    Regex(join(regex_group(part, shared) for part in parts), shared, 0)
end

*(re::Regex) = re
regex_group(re::Regex, shared::UInt32) = string("(?", regex_flags(re.compile_options & ~shared), ':', re.pattern, ')')
regex_group(s::TextPiece, ::UInt32) = string("\\Q", replace(string(s), "\\E" => "\\\\E\\QE"), "\\E")
^(re::Regex, n::Integer) = Regex(string("(?:", re.pattern, "){", n, '}'), re.compile_options, re.match_options)
