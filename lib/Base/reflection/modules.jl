# Names, and the modules that they belong to.

nameof(m::Module) = Core.property(m, :name)
@foldable nameof(T::Union{DataType,UnionAll}) = typename(T).name
@foldable nameof(f::Function) = typename(typeof(f)).singletonname

parentmodule(m::Module) = Core.property(m, :parent)
parentmodule(T::Union{DataType,UnionAll}) = typename(T).module
parentmodule(f::Function) = parentmodule(typeof(f))
parentmodule(m::Method) = m.module
parentmodule(f, types) = which(f, types).module

is_root_module(m::Module) = parentmodule(m) === m || m === Base || m === Core
moduleroot(m::Module) = is_root_module(m) ? m : moduleroot(parentmodule(m))
fullname(m::Module) = is_root_module(m) ? (nameof(m),) : (fullname(parentmodule(m))..., nameof(m))

isconst(m::Module, name::Symbol) = Core.binding_is(m, name, :const)
isconst(g::GlobalRef) = isconst(g.mod, g.name)
isexported(m::Module, name::Symbol) = Core.binding_is(m, name, :exported) || name === nameof(m)
ispublic(m::Module, name::Symbol) = Core.binding_is(m, name, :public) || name === nameof(m)
isdefinedglobal(m::Module, name::Symbol) = isdefined(m, name)
binding_module(m::Module, name::Symbol) = Core.binding_owner(m, name)

function which(m::Module, name::Symbol)
    isdefined(m, name) || error("\"$name\" is not defined in module $m")
    return binding_module(m, name)
end

function names(m::Module; all::Bool=false, imported::Bool=false, usings::Bool=false)
    found = Symbol[]
    for name in Core.module_names(m)
        is_own = (all || (m === Main && !startswith(String(name), '#'))) && Core.binding_is(m, name, :owned)
        is_imported = (imported || usings) && Core.binding_is(m, name, :imported)
        (is_own || is_imported || ispublic(m, name)) && push!(found, name)
    end
    for used in (usings ? Core.module_usings(m) : Any[])
        append!(found, filter(name -> isexported(used, name), names(used)))
    end
    return unique!(sort!(found))
end

# Main, and every module that it uses or names, directly or not.
function reachable_modules()
    found = Module[Main]
    for m in found
        for other in Core.module_usings(m)
            other in found || push!(found, other)
        end
        for name in names(m; all=true, imported=true)
            other = isdefined(m, name) ? getglobal(m, name) : nothing
            other isa Module && !(other in found) && push!(found, other)
        end
    end
    return found
end
