# Showing what the compiler makes of a call on the host. The listings are Kiln's own, and C stands in for LLVM's IR.

function stage_text(stage::Symbol, f, types)
    types isa Type && !(types isa DataType) && throw(ArgumentError("a listing needs concrete argument types"))
    parameters = types isa Type ? Tuple(types.parameters) : Tuple(types)
    hasmethod(f, Tuple{parameters...}) || throw(ArgumentError("no method of `$f` takes ($(join(parameters, ", ")))"))
    all(T -> isconcretetype(T) || T <: Type, parameters) || throw(ArgumentError("a listing needs concrete argument types"))
    text = Core.method_text(stage === :native ? :source : stage, Core.Typeof(f), parameters...)
    isempty(text) && return "`$f` always runs in the interpreter.\n"
    stage === :native ? assembly(text) : text
end

function assembly(source::String)
    compiler = get(ENV, "KILN_CC", "cc")
    Sys.which(compiler) === nothing && error("showing native code needs a C compiler. Install gcc, or set KILN_CC")
    mktemp() do path, file
        write(file, source)
        close(file)
        read(`$compiler -x c -S -O3 -march=native -ffp-contract=off -fno-math-errno -w -o - $path`, String)
    end
end

# Julia's keywords choose among forms of output that Kiln has only one of.
code_lowered(f, types=(); options...) = [Text(stage_text(:lowered, f, types))]
code_typed(f, types=(); optimize::Bool=true, options...) =
    [Text(stage_text(optimize ? :optimised : :inferred, f, types)) => only(Base.return_types(f, types))]

for (name, stage) in (:code_warntype => :inferred, :code_llvm => :source, :code_native => :native)
    @eval $name(io::IO, f, types=(); options...) = print(io, stage_text($(QuoteNode(stage)), f, types))
    @eval $name(f, types=(); options...) = $name(stdout, f, types)
end

function list_call(lister::Function, options::NamedTuple, f, args...; keywords...)
    call = isempty(keywords) ? (f, args...) : (Core.kwcall, values(keywords), f, args...)
    result = lister(call[1], map(Core.Typeof, Base.tail(call)); options...)
    result isa Vector ? only(result) : result
end

is_broadcast(ex) = Meta.isexpr(ex, :.=) || (Meta.isexpr(ex, :., 2) && Meta.isexpr(ex.args[2], :tuple)) ||
                   (Meta.isexpr(ex, :call) && ex.args[1] isa Symbol && startswith(String(ex.args[1]), '.'))

# A broadcast is listed as a function of the operands that are not themselves broadcasts.
function with_parameters(ex, operands::Vector{Any})
    is_broadcast(ex) || return Symbol("x", length(push!(operands, ex)))
    inner(args) = [with_parameters(arg, operands) for arg in args]
    ex.head === :.= ? Expr(:.=, inner(ex.args)...) :
    ex.head === :call ? Expr(:call, ex.args[1], inner(ex.args[2:end])...) :
    Expr(:., ex.args[1], Expr(:tuple, inner(ex.args[2].args)...))
end

function listed_parts(ex, macro_name::String)
    is_broadcast(ex) || return Base.call_parts(ex, macro_name)
    operands = Any[]
    body = with_parameters(ex, operands)
    Expr(:->, Expr(:tuple, Symbol.("x", eachindex(operands))...), body), Any[], operands
end

for name in (:code_lowered, :code_typed, :code_warntype, :code_llvm, :code_native)
    @eval macro $name(args...)
        f, keywords, operands = listed_parts(args[end], $("@$name"))
        options = Expr(:tuple, Expr(:parameters, (Expr(:kw, option.args...) for option in Base.front(args))...))
        esc(Expr(:call, list_call, Expr(:parameters, keywords...), $name, options, f, operands...))
    end
end
