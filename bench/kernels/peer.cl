// The kernels of kiln.jl in OpenCL C: one work-item an output, 32-bit indices, column-major matrices.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define IN global const float *restrict
#define OUT global float *restrict

kernel void haversine(OUT d, IN lat, IN lon, int n)
{
    int i = get_global_id(0), j = get_global_id(1);
    if (i < n && j < n) {
        float u = sin(0.5f * (lat[j] - lat[i])), v = sin(0.5f * (lon[j] - lon[i]));
        d[j * n + i] = 12742.f * asin(fmin(1.f, sqrt(u * u + cos(lat[i]) * cos(lat[j]) * v * v)));
    }
}

kernel void stencil(OUT out, IN a, int n)
{
    int i = get_global_id(0), j = get_global_id(1), p = j * n + i;
    if (i > 0 && i < n - 1 && j > 0 && j < n - 1)
        out[p] = 0.2f * (a[p] + a[p - 1] + a[p + 1] + a[p - n] + a[p + n]);
}

kernel void matmul(OUT c, IN a, IN b, int n)
{
    local float sa[32][32], sb[32][32];
    int i = get_global_id(0), j = get_global_id(1), tx = get_local_id(0), ty = get_local_id(1);
    float acc = 0;
    for (int t = 0; t < n; t += 32) {
        sa[ty][tx] = a[(t + ty) * n + i];
        sb[ty][tx] = b[j * n + t + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 32; k++)
            acc += sa[k][tx] * sb[ty][k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[j * n + i] = acc;
}

kernel void nbody(OUT acc, global const float4 *restrict body, int n)
{
    local float4 tile[256];
    int i = get_global_id(0), lane = get_local_id(0);
    float4 p = body[i];
    float ax = 0, ay = 0, az = 0;
    for (int t = 0; t < n; t += 256) {
        tile[lane] = body[t + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 256; k++) {
            float dx = tile[k].x - p.x, dy = tile[k].y - p.y, dz = tile[k].z - p.z;
            float r = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f), w = tile[k].w * r * r * r;
            ax += dx * w, ay += dy * w, az += dz * w;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    acc[3 * i] = ax, acc[3 * i + 1] = ay, acc[3 * i + 2] = az;
}

kernel void histogram(global int *bins, IN x, int n)
{
    local int counts[256];
    int lane = get_local_id(0);
    counts[lane] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&counts[min(255, (int)(x[i] * 256.f))]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[lane], counts[lane]);
}

// OpenCL 1.2 has neither shuffles nor atomics on floats: the tree is in local memory, and the addition is a loop.
kernel void shuffle_sum(volatile global int *total, IN x, int n)
{
    local float sums[256];
    int lane = get_local_id(0);
    float s = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        s += x[i];
    sums[lane] = s;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int d = 128; d; d /= 2) {
        if (lane < d)
            sums[lane] += sums[lane + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane == 0) {
        int old;
        do
            old = *total;
        while (atomic_cmpxchg(total, old, as_int(as_float(old) + sums[0])) != old);
    }
}

kernel void diffusion(global double *restrict out, global const double *restrict a, int n)
{
    int i = get_global_id(0), j = get_global_id(1), k = get_global_id(2), p = (k * n + j) * n + i;
    if (i > 0 && i < n - 1 && j > 0 && j < n - 1 && k > 0 && k < n - 1)
        out[p] = a[p] + 0.1 * (a[p - 1] + a[p + 1] + a[p - n] + a[p + n] + a[p - n * n] + a[p + n * n] - 6 * a[p]);
}
