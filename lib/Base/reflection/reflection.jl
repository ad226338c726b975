# Looking into types, values, modules and methods.

include("properties.jl")
include("types.jl")
include("fields.jl")
include("modules.jl")
include("methods.jl")
include("deepcopy.jl")

export supertype, supertypes, subtypes, typejoin, typeintersect, isconcretetype, isabstracttype, isprimitivetype,
    isstructtype, ismutabletype, isbitstype, isdispatchtuple, isbits, ismutable, isimmutable, sizeof,
    fieldnames, fieldname, fieldcount, fieldtypes, fieldoffset, hasfield, propertynames, hasproperty, isconst,
    nameof, parentmodule, fullname, names, isdefinedglobal, methods, hasmethod, which, functionloc, precompile,
    deepcopy
