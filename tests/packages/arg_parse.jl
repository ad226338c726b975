using ArgParse

settings = ArgParseSettings("Diffuses heat."; prog="heat", exc_handler=ArgParse.debug_handler, exit_after_help=false)
@add_arg_table! settings begin
    "--size", "-n"
        arg_type = Int
        default = 64
        range_tester = >(0)
        help = "points along each side of the grid, which is always a square"
    "--verbose", "-v"
        action = :count_invocations
    "--gpu"
        action = :store_true
    "--limits"
        nargs = 2
        arg_type = Float64
    "output"
        required = true
        help = "where to write"
end
attempt(line) = try sort(collect(parse_args(split(line), settings)); by=first) catch e e.text end
for line in ("out", "-vvn8 --gpu out --limits -1 2", "--si=3 -- -odd", "", "a b", "out -n x", "out -n 0", "out --what", "out --limits 1")
    println(attempt(line))
end
parse_args(["--help"], settings)

tool = ArgParseSettings()
add_arg_table!(tool, "run", Dict(:action => :command), "stop", Dict(:action => :command))
@add_arg_table! tool["run"] "--tag" action = :append_arg
found = parse_args(split("run --tag a --tag b"), tool; as_symbols=true)
println(found[:_COMMAND_], " ", found[:run][:tag])
