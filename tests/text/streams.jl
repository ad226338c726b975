# Buffers, files, paths, redirection and commands.
io = IOBuffer()
write(io, Int16(7), 1.5f0, "é\r\nrest;of it", 'ü')
seekstart(io)
println((read(io, Int16), read(io, Float32), peek(io, Char), readline(io), readuntil(io, ";o"), position(io), read(io, String), eof(io)))
println(take!(truncate(io, 2)), countlines(IOBuffer("a\nb")), readlines(IOBuffer("a\n\nb"); keep=true), write(IOBuffer(maxsize=2), "abc"))
println(joinpath("a", "/b", "c"), normpath("a/./b/../../../c/"), splitext("x/.y.tar.gz"), splitdir("/a"), splitpath("/a//b/"), relpath("/a/b", "/a/c/d"))

mktempdir() do dir
    cd(dir) do
        write("a.txt", "one\ntwo\n")
        open(io -> println(io, "three"), "a.txt", "a")
        mkpath("deep/er")
        cp("a.txt", "deep/b.txt")
        mv("deep/b.txt", "deep/er/c.txt")
        symlink("a.txt", "link")
        println(collect(walkdir(".")), readlink("link"), filesize("link"), samefile("link", "a.txt"))
        println(try mv("absent", "a.txt"; force=true) catch e; readlines("a.txt") end)
        open("out.txt", "w") do file
            redirect_stdout(() -> (println("from here"); flush(stdout); run(`echo from a child`)), file)
        end
        println(readlines("out.txt"))
        run(pipeline("a.txt", `sort`, `head -n 2`, "sorted.txt"))
        println(readlines("sorted.txt"))
    end
end

word, list = "a b; \$c", ["x", "y"]
println(`printf '%s|' $word pre$list "q $word"`, readchomp(`printf '%s|' $word pre$list`), success(`false`))
captured = IOBuffer()
run(pipeline(`tr a-z A-Z`; stdin=IOBuffer("loud"), stdout=captured))
println(String(take!(captured)), withenv(() -> readchomp(`printenv KILN_WORD`), "KILN_WORD" => 1), haskey(ENV, "KILN_WORD"))

# A BitArray is packed, and a read that comes up short takes nothing.
let io = IOBuffer(), bits = isodd.(1:70)
    println((write(io, bits), read(seekstart(io), UInt8), read!(seekstart(io), falses(70)) == bits))
    println((try read(seek(io, 12), Int) catch e typeof(e) end, position(io), collect(keys(IOContext(io, :a => 1)))))
end
