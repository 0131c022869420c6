/* One target for each parser. Each reads a text, and puts what it got to some use. */
#ifndef INQ_TESTS_FUZZ_TARGETS_H
#define INQ_TESTS_FUZZ_TARGETS_H

#include <inquest/base.h>

typedef struct {
    const char *name; /* also that of its folder of cases */
    inq_status (*read)(inq_source *source, const char *format);
    const char *format;
} fuzz_target;

/* Ends with a null name. */
extern const fuzz_target fuzz_targets[];

/* Reads the text in the target's format, and by content. Returns the first status. Aborts if what
 * the library writes of it cannot be read back. */
inq_status fuzz_run(const fuzz_target *target, const char *bytes, size_t size);

#endif
