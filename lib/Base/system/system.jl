# The operating system: files, processes, time and logging.

include("libc.jl")
include("environment.jl")
include("paths.jl")
include("stat.jl")
include("files.jl")
include("temporary.jl")
include("pipes.jl")
include("commands.jl")
include("shell_words.jl")
include("processes.jl")
include("sys.jl")
include("timing.jl")
include("logging.jl")
include("log_macros.jl")

export Libc, Sys, ENV, withenv, getpid, gethostname, time, time_ns
export abspath, basename, contractuser, dirname, expanduser, homedir, isabspath, isdirpath, joinpath, normpath, realpath
export relpath, splitdir, splitdrive, splitext, splitpath
export stat, lstat, ctime, mtime, filemode, filesize, gperm, operm, uperm, samefile, isblockdev, ischardev, isdir
export isexecutable, isfifo, isfile, islink, ismount, ispath, issetgid, issetuid, issocket, issticky
export cd, pwd, mkdir, mkpath, rm, cp, mv, touch, chmod, chown, symlink, hardlink, readlink, readdir, walkdir
export tempdir, tempname, mktemp, mktempdir
export Pipe, redirect_stdin, redirect_stdout, redirect_stderr, redirect_stdio
export Cmd, @cmd, pipeline, ignorestatus, setenv, addenv, run, success, kill, wait, process_exited, process_running
export ProcessFailedException
export @time, @timev, @timed, @showtime, @elapsed, @allocated, @allocations, @debug, @info, @warn, @error
