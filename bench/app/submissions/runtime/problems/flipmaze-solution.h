/* `try` puts this after a user's text that defines solution(), the function that flipmaze's judge
 * asks for. It may change its arguments, so it gets copies.
 *
 *     int solution(vector<vector<int>> visible, vector<vector<int>> hidden, int k); // C++
 *     int solution(int **visible, size_t visible_rows, size_t visible_cols,
 *                  int **hidden, size_t hidden_rows, size_t hidden_cols, int k);    // C
 */
#undef int
#undef long

#ifdef __cplusplus

#include <vector>

extern "C" __attribute__((visibility("default"))) long gridbench_call(const int *header,
                                                                      void *const *grids) {
    std::vector<std::vector<int>> faces[2];
    for (int face = 0; face < 2; face++) {
        for (int row = 0; row < header[0]; row++) {
            const int *const first = (const int *)grids[face] + row * header[1];
            faces[face].emplace_back(first, first + header[1]);
        }
    }
    return solution(faces[0], faces[1], header[2]);
}

#else

#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

__attribute__((visibility("default"))) long gridbench_call(const int *header, void *const *grids) {
    const unsigned long rows = (unsigned long)header[0], columns = (unsigned long)header[1];
    int *faces[2][rows];
    for (int face = 0; face < 2; face++) {
        for (unsigned long row = 0; row < rows; row++) {
            if (!(faces[face][row] = __builtin_malloc(columns * sizeof(int)))) {
                __builtin_abort();
            }
            __builtin_memcpy(faces[face][row], (const int *)grids[face] + row * columns,
                             columns * sizeof(int));
        }
    }
    const long answer = solution(faces[0], rows, columns, faces[1], rows, columns, header[2]);
    for (unsigned long row = 0; row < rows; row++) {
        __builtin_free(faces[0][row]);
        __builtin_free(faces[1][row]);
    }
    return answer;
}

#endif
