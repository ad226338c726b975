# Characters, strings, and what is done with them.

include("chars.jl")
include("abstract.jl")
include("dense.jl")
include("building.jl")
include("unicode.jl")
include("search.jl")
include("trimming.jl")
include("regex.jl")
include("splitting.jl")
include("replacing.jl")
include("escaping.jl")
include("parsing.jl")
include("encodings.jl")
include("versions.jl")

export SubString, StringIndexError, Regex, RegexMatch, AbstractPattern, AbstractMatch, SubstitutionString, VersionNumber
export codepoint, codeunit, codeunits, ncodeunits, isvalid, thisind, nextind, prevind, reverseind, transcode, ascii
export string, join, repeat, unsafe_string, bitstring, bytes2hex, hex2bytes, hex2bytes!, parse, tryparse, cmp
export isascii, iscntrl, isdigit, isletter, islowercase, isnumeric, isprint, ispunct, isspace, isuppercase, isxdigit
export lowercase, lowercasefirst, titlecase, uppercase, uppercasefirst, textwidth
export occursin, contains, startswith, endswith, match, eachmatch, replace, escape_string, unescape_string
export strip, lstrip, rstrip, chop, chopprefix, chopsuffix, chomp, lpad, rpad, ltruncate, rtruncate, ctruncate
export split, rsplit, eachsplit, eachrsplit
export @r_str, @s_str, @b_str, @raw_str, @lazy_str, @v_str, VERSION
