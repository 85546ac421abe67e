#include "bench/app/submissions/build/assembly.h"

#include <ctype.h>

Symbols no_symbols(void) {
    return (Symbols){arena_json(json_object()), arena_json(json_object())};
}

static void add_words(json_t *set, const char *at, const char *end) {
    while (at < end) {
        const char *const start = at;
        while (at < end && (isalnum((uint8_t)*at) || *at == '_' || (*at == '%' && at == start))) {
            at++;
        }
        char word[512];
        snprintf(word, sizeof word, "%.*s", (int)(at - start), start);
        if (*word && !json_object_get(set, word)) {
            json_put(set, word, json_true());
        }
        at += at == start;
    }
}

void add_symbols(Symbols *symbols, const char *assembly) {
    for (const char *line = assembly, *end; line && *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        const char *const text = line + strspn(line, " \t"), *const comment = memchr(
                                                                 line, '#', (size_t)(end - line));
        if (starts_with(text, ".globl") || starts_with(text, ".global") ||
            starts_with(text, ".weak")) {
            add_words(symbols->defined, text + strcspn(text, " \t"), comment ? comment : end);
        } else if (text > line && (isalpha((uint8_t)*text) || *text == '{')) {
            add_words(symbols->used, text, comment ? comment : end);
        }
    }
}

void merge_symbols(Symbols *symbols, const Symbols *more) {
    if (json_object_update(symbols->defined, more->defined) != 0 ||
        json_object_update(symbols->used, more->used) != 0) {
        die(STATUS_FAILED, "out of memory");
    }
}

bool uses(const Symbols *symbols, const char *pattern) {
    Names words = {0};
    const char *word = NULL;
    json_t *unused = NULL;
    json_object_foreach(symbols->used, word, unused) {
        names_add(&words, word);
    }
    return matches(names_join(&words, "\n"), pattern);
}

/* AVX-512 also works on the narrower registers. It then shows in its masks, in registers from 16
 * up, or in instructions that only it has. Every instruction of AVX and AVX2 starts with a v. */
const char *instruction_set_of(const Symbols *symbols) {
    static const char avx512[] = "^%zmm|^%k[0-7]$|^%[xy]mm(1[6-9]|[23][0-9])$|^1to[0-9]+$|"
                                 "^v(pternlog|movdq[au](8|16|32|64)|p(abs|m(in|ax)[su]|mull|sra|"
                                 "srav)q|p(and|andn|or|xor)[dq]$|perm[it]2|"
                                 "perm[bw]$|align[dq]|pro[lr]|ps(ll|rl|ra)vw|pmov(s|us)?(q[bwd]|d["
                                 "bw]|wb)$|p?(compress|expand)|pconflict|plzcnt|popcnt|"
                                 "(extract|insert|broadcast|shuf)[if](32x|64x)|cvt.*(qq|udq|usi)|"
                                 "rndscale|scalef|range|reduce|get(exp|mant)|"
                                 "r(cp|sqrt)14|pdpbusd|pmadd52|psh[lr]d|dbpsadbw|fixupimm)";
    if (uses(symbols, avx512)) {
        return "avx512";
    }
    return uses(symbols, "^%[xy]mm") &&
                   uses(symbols, "^%ymm|^v(p[a-z]|mov|f(n?m(add|sub))|(add|sub|mul|div|xor|and|min|"
                                 "max|sqrt|cvt)[a-z0-9]*[ps][sd]$)")
               ? "avx2"
               : "baseline";
}

/* "histogram" for "_Z9histogramPKhmPj". NULL for any other kind of name. */
static const char *plain_name(const char *symbol) {
    char *name = NULL;
    const long length = starts_with(symbol, "_Z") && isdigit((uint8_t)symbol[2])
                            ? strtol(symbol + 2, &name, 10)
                            : 0;
    return length > 0 && (size_t)length < strlen(name) && name[length] != 'I'
               ? arena_printf("%.*s", (int)length, name)
               : NULL;
}

Names bridges_between_languages(const Symbols *c_symbols, const Symbols *cpp_symbols,
                                bool (*may_join)(const char *name, const void *state),
                                const void *state) {
    Names flags = {0};
    Names bridged = {0};
    const char *symbol = NULL;
    json_t *unused = NULL;
    json_object_foreach(cpp_symbols->defined, symbol, unused) {
        const char *const name = plain_name(symbol);
        if (name && json_object_get(c_symbols->used, name) && !defines(c_symbols, name) &&
            !defines(cpp_symbols, name) && may_join(name, state)) {
            /* Of several functions with one name, C cannot say which it means. */
            names_add(&flags,
                      arena_printf("-Wl,--defsym=%s=%s", name,
                                   names_contain(&bridged, name)
                                       ? arena_printf("only_one_function_may_be_called_%s", name)
                                       : symbol));
            names_add(&flags, arena_printf("-Wl,-u,%s", symbol)); /* or -flto would drop it */
            names_add(&bridged, name);
        }
    }
    json_object_foreach(cpp_symbols->used, symbol, unused) {
        const char *const name = plain_name(symbol);
        if (name && !defines(cpp_symbols, symbol) &&
            (defines(c_symbols, name) || defines(cpp_symbols, name))) {
            names_add(&flags, arena_printf("-Wl,--defsym=%s=%s,-u,%s", symbol, name, name));
        }
    }
    return flags;
}
