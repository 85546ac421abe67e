#include "bench/app/submissions/build/debug_info.h"

#include "bench/harness/base/process.h"

/* An attribute's line is "<OFFSET> DW_AT_NAME : VALUE". A string may follow a note in brackets. */
static void read_attribute(DebugEntry *entry, const char *attribute) {
    const char *value = attribute + strcspn(attribute, ":");
    value += strspn(value, ": ");
    const size_t length = strcspn(attribute, " :");
    const char *const key = arena_printf("%.*s", (int)length, attribute);
    if (same_text(key, "name")) {
        entry->name = *value == '(' && strstr(value, "): ") ? strstr(value, "): ") + 3 : value;
    } else if (same_text(key, "type") && strchr(value, '<')) {
        entry->type = strtoull(strchr(value, '<') + 1, NULL, 16);
    } else if (same_text(key, "byte_size")) {
        entry->bytes = strtoll(value, NULL, 0);
    }
    entry->is_floating |= same_text(key, "encoding") && strstr(value, "float");
    entry->is_external |= same_text(key, "external");
    entry->is_declaration |= same_text(key, "declaration");
}

/* An entry's line is " <DEPTH><OFFSET>: Abbrev Number: N (DW_TAG_NAME)". */
DebugInfo read_debug_info(const char *library) {
    Process readelf = {.words = COMMAND("env", "LC_ALL=C", "readelf", "--debug-dump=info",
                                        "--dwarf-depth=3", library),
                       .limit = 60};
    run_programs(&readelf, 1, NULL);
    DebugInfo info = {0};
    size_t files = 0;
    char *rest = arena_printf("%s", has_succeeded(&readelf) ? readelf.output.text : "");
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *const tag = strstr(line, "(DW_TAG_");
        const char *const attribute = strstr(line, " DW_AT_");
        if (tag && starts_with(line, " <")) {
            char *end = NULL;
            DebugEntry entry = {.depth = (int32_t)strtol(line + 2, &end, 10),
                                .tag = tag + strlen("(DW_TAG_")};
            entry.offset = strtoull(end + 2, NULL, 16);
            tag[strcspn(tag, ")")] = '\0';
            files += entry.depth == 0;
            entry.file = files - 1;
            APPEND(info.entries, info.count, entry);
        } else if (attribute && info.count > 0) {
            const size_t mark = arena_mark();
            read_attribute(&info.entries[info.count - 1], attribute + strlen(" DW_AT_"));
            arena_rewind(mark);
        }
    }
    return info;
}

static int by_offset(const void *offset, const void *entry) {
    const uint64_t wanted = *(const uint64_t *)offset;
    const uint64_t found = ((const DebugEntry *)entry)->offset;
    return (wanted > found) - (wanted < found);
}

const DebugEntry *type_of(const DebugInfo *info, const DebugEntry *entry) {
    return entry->type
               ? bsearch(&entry->type, info->entries, info->count, sizeof *info->entries, by_offset)
               : NULL;
}
