# Lanes that wait for each other in different places are reported, where a GPU would hang.
# backend: cpu
# expect: deadlock
using CUDA

stuck() = threadIdx().x == 1 ? sync_threads() : sync_warp()

@cuda threads=32 stuck()
synchronize()
