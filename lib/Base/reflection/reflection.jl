# Looking into types, values, modules and methods.

include("properties.jl")
include("types.jl")
include("fields.jl")
include("modules.jl")
include("methods.jl")
include("deepcopy.jl")
include("memory_use.jl")

export supertype, supertypes, subtypes, typejoin, typeintersect, isconcretetype, isabstracttype, isprimitivetype,
    isstructtype, ismutabletype, isbitstype, isdispatchtuple, isbits, ismutable, isimmutable, sizeof,
    fieldnames, fieldname, fieldcount, fieldtypes, fieldoffset, hasfield, propertynames, hasproperty, isconst,
    nameof, parentmodule, fullname, names, isdefinedglobal, methods, hasmethod, which, functionloc, precompile,
    deepcopy

# Programs know these under Core's name.
module Compiler
const return_type = Core.return_type
end
Core.eval(Core, :(const Compiler = $Compiler; const SimpleVector = $SimpleVector; const svec = $svec))
