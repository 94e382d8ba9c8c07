/* Memory and files that last for one test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

/* Frees the running test's strings and removes its folder. */
void scratch_clear(void);

#endif
