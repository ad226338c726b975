"`@reexport using M` also exports what that brings in."
module Reexport

using Base: isexpr

export @reexport

export_names(home::Module, names) = Core.eval(home, Expr(:export, names...))
export_all(home::Module, source::Module) = export_names(home, filter(name -> Base.isexported(source, name), names(source)))

bound_name(path::Expr) = isexpr(path, :as) ? path.args[2] : path.args[end]

function with_exports(ex, home::Module)
    ex isa LineNumberNode && return ex
    isexpr(ex, :block) && return Expr(:toplevel, (with_exports(line, home) for line in ex.args)...)
    isexpr(ex, :module) && return Expr(:toplevel, ex, with_exports(:(using .$(ex.args[2])), home))
    isexpr(ex, (:using, :import)) || throw(ArgumentError("@reexport needs `using`, `import`, a module, or a block of them"))
    is_selective = isexpr(ex.args[1], :(:))
    bound = map(bound_name, is_selective ? ex.args[1].args[2:end] : ex.args)
    (is_selective || ex.head === :import) && return Expr(:toplevel, ex, Expr(:export, bound...))
    return Expr(:toplevel, ex, (:($export_all($home, $name)) for name in bound)...)
end

macro reexport(ex)
    return esc(with_exports(ex, __module__))
end

end
