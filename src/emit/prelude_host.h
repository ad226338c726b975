// prelude_host.h: what native host code may use. The layouts are those of object/value.h and emit/runtime.h.

typedef struct {
    void *type;
    u32 count, flags;
    _Alignas(16) char data[];
} Object;

typedef struct {
    void *type;
    u64 bits;
} Value;

typedef struct {
    void *cx;
    const Value *constants;
    void **caches;
    volatile int *attention;
    const char **stack_limit;
    Value *exception, *callback_error;
    void (*destroy)(void *cx, Object *object);
    Object *(*allocate)(void *cx, void *type, u64 size);
    Value (*call)(void *cx, const Value *args, int count, void **cache);
    Value (*invoke)(void *cx, void *instance, const Value *args, int count);
    Value (*evaluate)(void *cx, void *builtin, const Value *args, int count);
    Value (*raise)(void *cx, void *recipe, const Value *leaves);
    Value (*read_global)(void *cx, void *binding);
    _Bool (*assign_global)(void *cx, void *binding, Value value);
    _Bool (*global_is_set)(void *cx, void *binding);
    void (*throw_unset)(void *cx);
    _Bool (*stack_is_full)(void *cx);
    _Bool (*attend)(void *cx);
    _Bool (*attend_quietly)(void *cx);
    void (*trace)(void *cx, void *site);
} Runtime;

#define HELPER static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))
#define CONSTANT(n) (rt->constants[n])
#define POINTER(n) ((void *)rt->constants[n].bits)
#define OBJECT(value) ((Object *)(value).bits)
#define IS_COUNTED(value) ((value).type && *(u8 *)(value).type == 2)

#ifdef KILN_SHARES_OBJECTS
#define COUNT_UP(object) __atomic_add_fetch(&(object)->count, 1, __ATOMIC_RELAXED)
#define COUNT_DOWN(object) __atomic_sub_fetch(&(object)->count, 1, __ATOMIC_ACQ_REL)
#else
#define COUNT_UP(object) (++(object)->count)
#define COUNT_DOWN(object) (--(object)->count)
#endif

HELPER Object *retain_object(Object *object)
{
    if (object)
        COUNT_UP(object);
    return object;
}

HELPER Value retain(Value value)
{
    if (IS_COUNTED(value))
        COUNT_UP(OBJECT(value));
    return value;
}

HELPER void release_object(const Runtime *rt, Object *object)
{
    if (object && COUNT_DOWN(object) == 0)
        rt->destroy(rt->cx, object);
}

OUT_OF_LINE void release(const Runtime *rt, Value value)
{
    if (IS_COUNTED(value))
        release_object(rt, OBJECT(value));
}

HELPER Object *counted(Value value)
{
    return IS_COUNTED(value) ? OBJECT(value) : 0;
}

OUT_OF_LINE void drop(const Runtime *rt, Object **place)
{
    Object *object = *place;
    *place = 0;
    release_object(rt, object);
}

OUT_OF_LINE void unwind(const Runtime *rt, int site, Object **held, int count)
{
    rt->trace(rt->cx, POINTER(site));
    while (count--)
        drop(rt, held + count);
}

OUT_OF_LINE void pass_on_callback_error(const Runtime *rt)
{
    *rt->exception = *rt->callback_error;
    rt->callback_error->type = 0;
}

// A factor that the C compiler can't see through. It would round a maths function of constants in its own way.
__attribute__((visibility("hidden"))) f32 kiln_one = 1;

#define TRUNCATED(x) (kiln_unlikely(!(__builtin_fabs(x) < 0x1p63)) ? truncated_wide(x) : (i64)(x))

__attribute__((const)) OUT_OF_LINE __int128 truncated_wide(f64 x)
{
    unsigned __int128 magnitude = __builtin_fabs(x) < 0x1p128 ? (unsigned __int128)__builtin_fabs(x) : 0;
    return x < 0 ? -magnitude : magnitude;
}

HELPER const char *stack_pointer(void)
{
    return __builtin_dwarf_cfa();
}

HELPER _Bool same_string(const Object *a, const Object *b)
{
    u64 length = *(const u64 *)a->data;
    return a == b || (length == *(const u64 *)b->data && !__builtin_memcmp(a->data + 8, b->data + 8, length));
}

HELPER Value of_object(Object *object)
{
    return (Value){object ? object->type : 0, (u64)object};
}

// Plain bits of more than a word go on the heap, and the result is then the caller's to release.
HELPER Value box(const Runtime *rt, void *type, const void *bytes, u64 size)
{
    Value value = {type, 0};
    if (size > 8)
        value.bits = (u64)rt->allocate(rt->cx, type, size);
    kiln_copy(size > 8 ? (void *)OBJECT(value)->data : &value.bits, bytes, size);
    return value;
}

HELPER void unbox(void *bytes, Value value, u64 size)
{
    kiln_copy(bytes, size > 8 ? (void *)OBJECT(value)->data : &value.bits, size);
}

// Takes over the reference in `value`.
HELPER void replace(const Runtime *rt, void *place, Value value)
{
    Value old = *(Value *)place;
    *(Value *)place = value;
    release(rt, old);
}
