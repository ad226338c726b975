// prelude_common.h: the start of all generated code. It uses no headers, and is both C and CUDA C++.

typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;

#ifdef __CUDACC__
#define kiln_copy memcpy
#define kiln_unlikely(x) __builtin_expect(x, 0)
#define kiln_popcount(x) __popcll(x)
#define kiln_popcount32(x) __popc(x)
#define kiln_clz(x) __clzll(x)
#define kiln_ctz(x) __clzll(__brevll(x))
#define kiln_f32(bits) __uint_as_float(bits)
#define kiln_f64(bits) __longlong_as_double((i64)(bits))
#else
#define kiln_copy __builtin_memcpy
#define kiln_unlikely(x) __builtin_expect(!!(x), 0)
#define kiln_popcount(x) __builtin_popcountll(x)
#define kiln_popcount32(x) __builtin_popcount(x)
#define kiln_clz(x) ((x) ? __builtin_clzll(x) : 64)
#define kiln_ctz(x) ((x) ? __builtin_ctzll(x) : 64)
// clang-format off
#define kiln_f32(bits) ((union { u32 i; f32 f; }){bits}.f)
#define kiln_f64(bits) ((union { u64 i; f64 f; }){bits}.f)
// clang-format on
#endif
