# `@info` and its kin. The message and its values are evaluated only if a logger wants them.

function log_expression(mod::Module, source::LineNumberNode, level, message, extras)
    file = string(source.file)
    place = Dict{Symbol,Any}(:_module => mod, :_file => file, :_line => source.line, :_id => QuoteNode(gensym("log")),
                             :_group => QuoteNode(Symbol(splitext(basename(file))[1])))
    values = Any[]
    for extra in extras
        if isexpr(extra, :(=)) || isexpr(extra, :kw)
            name, value = extra.args
            haskey(place, name) ? (place[name] = value) : push!(values, Expr(:kw, name, value))
        else
            push!(values, isexpr(extra, :...) ? extra : Expr(:kw, Symbol(extra), extra))
        end
    end
    origin = (place[:_module], place[:_group], place[:_id])
    logger, rank = gensym("logger"), gensym("level")
    call = Expr(:call, CoreLogging.handle_message, Expr(:parameters, values...), logger, rank,
                message, origin..., place[:_file], place[:_line])
    esc(quote
        let $rank = $level, $logger = $(CoreLogging.logger_for)($rank, $(origin...))
            $logger === $nothing || $call
        end
        $nothing
    end)
end

macro logmsg(level, message, extras...)
    log_expression(__module__, __source__, level, message, extras)
end

macro debug(message, extras...)
    log_expression(__module__, __source__, CoreLogging.Debug, message, extras)
end

macro info(message, extras...)
    log_expression(__module__, __source__, CoreLogging.Info, message, extras)
end

macro warn(message, extras...)
    log_expression(__module__, __source__, CoreLogging.Warn, message, extras)
end

macro error(message, extras...)
    log_expression(__module__, __source__, CoreLogging.Error, message, extras)
end
