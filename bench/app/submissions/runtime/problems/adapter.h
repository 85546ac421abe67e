/* `try` puts this after a user's text, so that solve() may be static, or C++ with no extern "C". It
 * needs no header, and takes `long long` for int64_t. GRIDBENCH_TYPES lists the types of the
 * problem's arguments, and GRIDBENCH_VALUES their values. */
#undef int
#undef long

#ifdef __cplusplus
template <class R> static void gridbench_check(R (*)(GRIDBENCH_TYPES)) {
    static_assert(sizeof(R) == 8 && R(-1) < 0 && R(1) / 2 == 0, "solve must return int64_t");
}
#define GRIDBENCH_CHECK gridbench_check(&solve)
extern "C"
#else
#define GRIDBENCH_CHECK                                                                            \
    _Static_assert(_Generic(&solve, long (*)(GRIDBENCH_TYPES) : 1,                                 \
                            long long (*)(GRIDBENCH_TYPES) : 1, default : 0),                      \
                   "solve has the wrong type")
#endif
    __attribute__((visibility("default"))) long
    gridbench_call(const int *header, void *const *grids) {
    GRIDBENCH_CHECK;
    return solve(GRIDBENCH_VALUES);
}
