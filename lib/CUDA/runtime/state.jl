# The process's state, and each task's device and stream. Both are made on first use.

mutable struct TaskState
    stream::CuStream                 # whose device is the task's
    const streams::Vector{CuStream}  # the ones that it had on other devices
    scalars_allowed::Bool            # inside `@allowscalar`
end

mutable struct ProcessState
    devices::Handle
    free_buffer::Handle
    is_gpu::Bool
    task::Any                        # the last to ask for its state, which is `current`
    current::Union{Nothing,TaskState}
    default_ordinal::Int             # where new tasks start
    used::Vector{CuDevice}
    on_compile::Any                  # what `@device_code_typed` and its kin are to call, or `nothing`
    profile::Any                     # the running `@profile`, or `nothing`
    fast_math::Bool
    finding::Any                     # the first of `--check`'s, or `nothing`
end

const PROCESS = ProcessState(C_NULL, C_NULL, false, nothing, nothing, 0, CuDevice[], nothing, nothing, false, nothing)

# Starts the driver in the background, so that it overlaps with reading the program.
__init__() = all_devices()

function all_devices()
    if PROCESS.devices == C_NULL
        PROCESS.devices = Handle(Core.devices_pointer())
        PROCESS.free_buffer = cglobal((:buffer_free, :kiln))
    end
    return PROCESS.devices
end

function task_state()
    current = PROCESS.current
    return current !== nothing && PROCESS.task === current_task() ? current : switch_task_state()
end

@noinline function switch_task_state()
    state = get!(task_local_storage(), :CUDA) do
        TaskState(first_stream(CuDevice(PROCESS.default_ordinal)), CuStream[], false)
    end::TaskState
    PROCESS.task = current_task()
    PROCESS.current = state
    return state
end

function first_stream(d::CuDevice)
    if isempty(PROCESS.used)
        PROCESS.is_gpu = @native devices_are_gpus(all_devices()::Handle)::Bool
        atexit(finish_work)
    end
    d in PROCESS.used || push!(PROCESS.used, d)
    return new_stream(d, 0, 0)
end

# Kernels that nothing waited for still print, and their errors still fail the program.
function finish_work(exit_code::Integer)
    for d in PROCESS.used
        try
            device_synchronize(d)
            PROCESS.finding === nothing || throw(PROCESS.finding)
        catch e
            exit_code == 0 || continue
            print(stderr, "ERROR: ")
            showerror(stderr, e)
            println(stderr)
            Base.exit(1)
        end
    end
end

"`:cuda` if kernels run on a GPU, and `:cpu` if they run on the CPU."
backend() = is_cpu() ? :cpu : :cuda
is_cpu() = (task_state(); !PROCESS.is_gpu)
