#include "bench/app/submissions/build/signatures.h"

#include "bench/app/submissions/build/debug_info.h"

static bool has_tag(const DebugEntry *entry, const char *tags) {
    return entry && is_listed(entry->tag, tags);
}

#define POINTERS "pointer_type,reference_type,rvalue_reference_type"

static const char *type_text(const DebugInfo *info, const DebugEntry *type) {
    if (!type || type->name) {
        return type ? type->name : "void";
    }
    const DebugEntry *const inner = type_of(info, type);
    const char *const text = type_text(info, inner);
    if (has_tag(type, POINTERS)) {
        return arena_printf("%s%s%c", text, ends_with(text, "*") ? "" : " ",
                            has_tag(type, "pointer_type") ? '*' : '&');
    }
    if (has_tag(type, "const_type")) {
        return has_tag(inner, POINTERS) ? text : arena_printf("const %s", text);
    }
    return has_tag(type, "structure_type,class_type,union_type") ? "struct" : text;
}

static const DebugEntry *without_names(const DebugInfo *info, const DebugEntry *type) {
    while (has_tag(type, "typedef,const_type,volatile_type,restrict_type,atomic_type,array_type")) {
        type = type_of(info, type);
    }
    return type;
}

/* Signs and qualifiers change nothing in a call. What is no number or pointer is taken on trust. */
static bool are_alike(const DebugInfo *info, const DebugEntry *declared,
                      const DebugEntry *defined) {
    declared = without_names(info, declared);
    defined = without_names(info, defined);
    if (!has_tag(declared, "base_type," POINTERS) || !has_tag(defined, "base_type," POINTERS)) {
        return true;
    }
    if (has_tag(declared, POINTERS) && has_tag(defined, POINTERS)) {
        return are_alike(info, type_of(info, declared), type_of(info, defined));
    }
    return same_text(declared->tag, defined->tag) && declared->bytes == defined->bytes &&
           declared->is_floating == defined->is_floating;
}

typedef struct {
    const DebugEntry *function;
    DebugEntry *parameters;
    size_t count;
    bool is_open; /* it ends in "...", or has no list of parameters */
} Signature;

static Signature signature_of(const DebugInfo *info, const DebugEntry *function) {
    Signature signature = {.function = function};
    for (const DebugEntry *child = function + 1;
         child < info->entries + info->count && child->depth > 1; child++) {
        signature.is_open |= has_tag(child, "unspecified_parameters");
        if (has_tag(child, "formal_parameter")) {
            APPEND(signature.parameters, signature.count, *child);
        }
    }
    return signature;
}

static const char *signature_text(const DebugInfo *info, const Signature *signature) {
    Names types = {0};
    FOR_EACH(parameter, signature->parameters, signature->count) {
        names_add(&types, type_text(info, type_of(info, parameter)));
    }
    return arena_printf("%s %s(%s)", type_text(info, type_of(info, signature->function)),
                        signature->function->name, types.count ? names_join(&types, ", ") : "void");
}

static bool fits(const DebugInfo *info, const Signature *declared, const Signature *defined) {
    if (declared->is_open || defined->is_open) {
        return true;
    }
    bool is_alike =
        declared->count == defined->count &&
        (defined->function->type || !declared->function->type) &&
        are_alike(info, type_of(info, declared->function), type_of(info, defined->function));
    for (size_t index = 0; is_alike && index < declared->count; index++) {
        is_alike = are_alike(info, type_of(info, &declared->parameters[index]),
                             type_of(info, &defined->parameters[index]));
    }
    return is_alike;
}

static bool is_function(const DebugEntry *entry) {
    return entry->depth == 1 && entry->name && entry->is_external &&
           same_text(entry->tag, "subprogram");
}

/* In C++ several functions may have the name, and one that fits is enough. */
static const char *mismatch_of(const DebugInfo *info, const DebugEntry *declaration,
                               bool is_strict) {
    const Signature declared = signature_of(info, declaration);
    const char *other = NULL;
    FOR_EACH(entry, info->entries, info->count) {
        if (entry->file != declaration->file && is_function(entry) && !entry->is_declaration &&
            same_text(entry->name, declaration->name)) {
            const Signature defined = signature_of(info, entry);
            other = signature_text(info, &defined);
            if (is_strict ? same_text(other, signature_text(info, &declared))
                          : fits(info, &declared, &defined)) {
                return NULL;
            }
        }
    }
    return other ? arena_printf("The function has other types than the exercise declares.\n"
                                "    declared: %s\n    defined:  %s\n",
                                signature_text(info, &declared), other)
                 : NULL;
}

const char *signature_mismatch(const Units *units, bool is_strict) {
    if (units->first_own == 0 || units->files.count == units->first_own) {
        return NULL;
    }
    const DebugInfo info = read_debug_info(built_file(units->submission, PLAIN_BUILD));
    const char *exercise = NULL;
    FOR_EACH(entry, info.entries, info.count) {
        exercise = entry->depth > 0                                                 ? exercise
                   : entry->name && fits_pattern(basename(entry->name), "0.c?(pp)") ? entry->name
                                                                                    : NULL;
        if (exercise && is_function(entry) && entry->is_declaration &&
            !is_from_c_library(units, entry->name)) {
            const char *const mismatch = mismatch_of(&info, entry, is_strict);
            if (mismatch) {
                return mismatch;
            }
        }
    }
    return NULL;
}
