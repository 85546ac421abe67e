/* The kernel's interface is spelt out here, since a system's headers may be older than its kernel.
 */
#include "bench/harness/base/system.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum { ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    MAKE_DEVICES = 1 << 6 | 1 << 11,
    FIRST_RIGHTS = (1 << 13) - 1,
    MOVE = 1 << 13,     /* from version 2 */
    TRUNCATE = 1 << 14, /* from version 3 */
};
enum {
    BIND_AND_CONNECT_TCP = 3 /* from version 4 */,
    SOCKETS_AND_SIGNALS = 3 /* from version 6 */
};

typedef struct {
    uint64_t files, network, scopes;
} Ruleset;

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t path;
} PathRule;

int32_t landlock_version(void) {
    const long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    return version > 0 ? (int32_t)version : 0;
}

static bool allow(int ruleset, const Names *paths, uint64_t rights) {
    bool allowed = true;
    FOR_NAMES(path, *paths) {
        PathRule rule = {rights, open(path, O_PATH | O_CLOEXEC)};
        struct stat status;
        if (rule.path < 0) {
            continue;
        }
        if (fstat(rule.path, &status) != 0 || !S_ISDIR(status.st_mode)) {
            rule.rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
        }
        allowed &= syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) == 0;
        /* On 9P, which is how WSL reaches Windows's drives, a rule holds only while its path is
         * open. */
        struct statfs disk;
        if (fstatfs(rule.path, &disk) == 0 && disk.f_type == V9FS_MAGIC) {
            (void)fcntl(rule.path, F_SETFD, 0);
        } else {
            (void)close(rule.path);
        }
    }
    return allowed;
}

bool landlock_restrict(const Names *readable, const Names *writable) {
    const int32_t version = landlock_version();
    if (version == 0) {
        return true;
    }
    const Ruleset handled = {
        FIRST_RIGHTS | (version >= 2 ? MOVE : 0U) | (version >= 3 ? TRUNCATE : 0U),
        version >= 4 ? BIND_AND_CONNECT_TCP : 0, version >= 6 ? SOCKETS_AND_SIGNALS : 0};
    const int ruleset = (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0);
    return ruleset >= 0 && allow(ruleset, readable, EXECUTE | READ_FILE | READ_FOLDER) &&
           allow(ruleset, writable, handled.files & ~(uint64_t)MAKE_DEVICES) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0 &&
           close(ruleset) == 0;
}
