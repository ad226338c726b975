# The wording of a MethodError: the call, a likely cause, and the methods that come closest.

const MOST_CANDIDATES = 3

argument_type(x) = x isa Type ? Type{x} : typeof(x)
callee_text(f) =
    f isa Type ? (f isa DataType ? string(f) : "($f)") : f isa Function && is_named_function(f) ? string(f) :
    "(::$(typeof(f)))"

function call_text(f, args::Tuple, keywords::NamedTuple)
    positional = join(("::$(argument_type(x))" for x in args), ", ")
    named = join(("$name::$(argument_type(x))" for (name, x) in pairs(keywords)), ", ")
    string(callee_text(f), '(', positional, isempty(named) ? "" : "; ", named, ')')
end

# A method's declared types, without the function's. Each stands alone, with its own `where`s.
function declared_types(m::Method)
    Any[T isa Core.TypeofVararg ? T : rewrap_unionall(T, m.sig) for T in unwrap_unionall(m.sig).parameters[2:end]]
end

vararg_element(T::Core.TypeofVararg) = isdefined(T, :T) ? T.T : Any

# Whether each of the method's parameters is met by the call.
function parameters_met(m::Method, args::Tuple)
    map(enumerate(declared_types(m))) do (i, T)
        T isa Core.TypeofVararg ? all(x -> x isa rewrap_unionall(vararg_element(T), m.sig), args[i:end]) :
        i <= length(args) && args[i] isa T
    end
end

# Higher is closer: the user's own methods, then those that take this many arguments and fit most of them.
function closeness(m::Method, args::Tuple)
    met = parameters_met(m, args)
    telling = count(i -> met[i] && declared_types(m)[i] !== Any, eachindex(met))
    home, is_for_missing = moduleroot(m.module), Missing in declared_types(m)
    (home === Main, length(met) == length(args), !is_for_missing, telling, count(met) - length(met), home === Base)
end

function print_candidate(io::IO, f, m::Method, args::Tuple)
    parameters = map(unwrap_unionall(m.sig).parameters[2:end], parameters_met(m, args)) do T, is_met
        name(T) = T isa TypeVar ? T.name : T
        string(is_met ? "::" : "!Matched::", T isa Core.TypeofVararg ? "$(name(vararg_element(T)))..." : name(T))
    end
    print(io, "\n  ", f isa Type ? nameof(f) : callee_text(f), '(', join(parameters, ", "), ')', where_text(m))
    print(io, "\n   @ ", m.module, ' ', m.file, ':', m.line)
end

function print_candidates(io::IO, title::String, f, candidates::Vector, args::Tuple)
    isempty(candidates) && return
    print(io, "\n\n", title)
    ranks = map(m -> closeness(m, args), candidates)
    for i in first(sortperm(ranks; rev=true), MOST_CANDIDATES)
        print_candidate(io, f, candidates[i], args)
    end
    print(io, length(candidates) > MOST_CANDIDATES ? "\n  ...\n" : "\n")
end

function method_error_hint(f, args::Tuple)
    f isa AbstractArray && return "Use square brackets [] for indexing an Array."
    f isa Number && return "Maybe you forgot to use an operator such as *, ^, %, / etc. ?"
    f === (+) && !isempty(args) && all(x -> x isa AbstractString, args) &&
        return "String concatenation is performed with *."
    has_array, has_number = any(x -> x isa AbstractArray, args), any(x -> x isa Number, args)
    if (f === (+) || f === (-)) && has_array && has_number
        operation = f === (+) ? "addition" : "subtraction"
        return "For element-wise $operation, use broadcasting with dot syntax: array .$f scalar"
    end
    nothing
end

function showerror(io::IO, e::MethodError)
    f, args, keywords = e.f, Tuple(e.args), (;)
    f === Core.kwcall && ((keywords, f, args) = (args[1], args[2], args[3:end]))
    candidates = collect(methods(f))
    fitting = filter(m -> Tuple{argument_type(f),map(argument_type, args)...} <: m.sig, candidates)
    print(io, "MethodError: ")
    if isempty(keywords) && length(fitting) > 1 && !applicable(f, args...)
        print(io, call_text(f, args, keywords), " is ambiguous.")
        return print_candidates(io, "Candidates:", f, fitting, args)
    elseif f === convert && length(args) == 2 && args[1] isa Type
        print(io, "Cannot `convert` an object of type ", argument_type(args[2]), " to an object of type ", args[1])
    elseif isempty(candidates) && !(f isa Callable)
        print(io, "objects of type ", typeof(f), " are not callable")
    else
        print(io, "no method matching ", call_text(f, args, keywords))
    end
    hint = method_error_hint(f, args)
    hint === nothing || print(io, '\n', hint)
    print(io, '\n', method_error_cause(f, !isempty(fitting), !isempty(keywords)))
    print_candidates(io, "Closest candidates are:", f, candidates, args)
end

function method_error_cause(f, has_fitting_method::Bool, has_keywords::Bool)
    has_fitting_method && return has_keywords ?
        "This method does not support all of the given keyword arguments (and may not support any)." :
        "The applicable method may be too new: it was defined after the running code began. Try `invokelatest`."
    lacking = "exists, but no method is defined for this combination of argument types"
    f isa Function && return "The function `$f` $lacking."
    f isa Type && return "The type `$f` $lacking when trying to construct it."
    "The object of type `$(typeof(f))` $lacking when trying to treat it as a callable object."
end
