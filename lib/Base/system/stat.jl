# What the file system knows about a path. A path that doesn't exist has a mode of zero.

struct StatStruct
    desc::String
    device::UInt
    inode::UInt
    mode::UInt
    nlink::Int
    uid::UInt
    gid::UInt
    rdev::UInt
    size::Int
    blksize::Int
    blocks::Int
    mtime::Float64
    ctime::Float64
end

# Linux's `struct statx`, which unlike `struct stat` is the same on every processor.
struct Statx
    mask::UInt32
    blksize::UInt32
    attributes::UInt64
    nlink::UInt32
    uid::UInt32
    gid::UInt32
    mode::UInt16
    inode::UInt64
    size::Int64
    blocks::Int64
    attributes_mask::UInt64
    times::NTuple{4,Tuple{Int64,UInt32}} # of access, birth, change and modification
    rdev::NTuple{2,UInt32}
    device::NTuple{2,UInt32}
    spare::NTuple{14,UInt64}
end

const AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH, STATX_BASIC_STATS = -100, 0x100, 0x1000, 0x7ff

function stat_at(folder::Integer, path::AbstractString, flags::Integer)
    result = Ref{Statx}()
    status = ccall(:statx, Cint, (Cint, Cstring, Cint, Cuint, Ref{Statx}), folder, path, flags,
                   STATX_BASIC_STATS, result)
    status < 0 && Libc.errno() in (Libc.ENOENT, Libc.ENOTDIR) &&
        return StatStruct(path, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    check_call(status, "stat", path)
    x = result[]
    device_number((major, minor)) = ccall(:gnu_dev_makedev, UInt64, (Cuint, Cuint), major, minor)
    seconds((whole, nanoseconds)) = whole + nanoseconds / 1e9
    StatStruct(path, device_number(x.device), x.inode, x.mode, x.nlink, x.uid, x.gid, device_number(x.rdev), x.size,
               x.blksize, x.blocks, seconds(x.times[4]), seconds(x.times[3]))
end

stat(st::StatStruct) = st
stat(path::AbstractString, parts::AbstractString...) = stat_at(AT_FDCWD, joinpath(path, parts...), 0)
lstat(path::AbstractString, parts::AbstractString...) = stat_at(AT_FDCWD, joinpath(path, parts...), AT_SYMLINK_NOFOLLOW)
stat(io::CStream) = (flush(io); GC.@preserve io stat_at(descriptor(io), "", AT_EMPTY_PATH))

show(io::IO, st::StatStruct) =
    print(io, "StatStruct(", repr(st.desc), " size: ", st.size, " bytes mode: 0o", string(st.mode; base=8, pad=6), ')')

file_kind(st::StatStruct) = st.mode & 0o170000

filemode(place...) = stat(place...).mode
filesize(place...) = stat(place...).size
mtime(place...) = stat(place...).mtime
ctime(place...) = stat(place...).ctime
ispath(place...) = file_kind(stat(place...)) != 0
isfifo(place...) = file_kind(stat(place...)) == 0o010000
ischardev(place...) = file_kind(stat(place...)) == 0o020000
isdir(place...) = file_kind(stat(place...)) == 0o040000
isblockdev(place...) = file_kind(stat(place...)) == 0o060000
isfile(place...) = file_kind(stat(place...)) == 0o100000
issocket(place...) = file_kind(stat(place...)) == 0o140000
islink(st::StatStruct) = file_kind(st) == 0o120000
islink(path::AbstractString...) = islink(lstat(path...))
issetuid(place...) = filemode(place...) & 0o4000 != 0
issetgid(place...) = filemode(place...) & 0o2000 != 0
issticky(place...) = filemode(place...) & 0o1000 != 0
uperm(place...) = UInt8(filemode(place...) >> 6 & 7)
gperm(place...) = UInt8(filemode(place...) >> 3 & 7)
operm(place...) = UInt8(filemode(place...) & 7)

function samefile(a, b)
    x, y = stat(a), stat(b)
    ispath(x) && ispath(y) && x.device == y.device && x.inode == y.inode
end

function ismount(parts::AbstractString...)
    here, above = lstat(parts...), lstat(parts..., "..")
    isdir(here) && (here.device != above.device || here.inode == above.inode)
end

has_access(path::AbstractString, right::Int) = ccall(:access, Cint, (Cstring, Cint), path, right) == 0
isreadable(path::AbstractString) = has_access(path, 4)
iswritable(path::AbstractString) = has_access(path, 2)
isexecutable(path::AbstractString) = has_access(path, 1)
