/* Lists of names, and help for someone who mistyped one. */
#pragma once

#include "bench/harness/base/support.h"

/* Owns its strings. */
typedef struct {
    char **items;
    size_t count;
} Names;

void names_add(Names *names, const char *name);
void names_take(Names *names, char *name); /* takes it over */
void names_add_once(Names *names, const char *name);
bool names_contain(const Names *names, const char *name);
void names_free(Names *names);

/* Adds each piece of `list` between commas. */
void names_split(Names *names, const char *list);

char *names_join(const Names *names, const char *separator);

/* Dies unless `name` is known, suggesting the nearest and listing all. */
void require_known(const char *kind, const char *name, const Names *known);
