atexit(() -> println("registered first"))
atexit(code -> println("registered last, sees ", code))
println(basename(PROGRAM_FILE), " ", ARGS, " ", isinteractive())
function (@main)(args)
    println("main runs after the file")
    try
        exit()
    finally
        println("exit does not unwind")
    end
end
println("end of file")
