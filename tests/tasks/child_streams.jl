# A command's output can go where its errors would have, even if those are sent elsewhere.
mktemp() do path, io
    redirect_stderr(() -> run(pipeline(`echo kept`; stdout=stderr, stderr=devnull)), io)
    print(read(path, String))
end

before = Base.gc_num()
held = zeros(UInt8, 10^6)
println(10^6 <= Base.GC_Diff(Base.gc_num(), before).allocd < 10^6 + 10^5)
