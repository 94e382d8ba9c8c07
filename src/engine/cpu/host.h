/* What this machine's processor offers. */
#ifndef LDPC_ENGINE_CPU_HOST_H
#define LDPC_ENGINE_CPU_HOST_H

#include "engine/engine.h"

bool ldpc_host_has(ldpc_isa isa);

/* The cores that this process may use: its affinity mask, within its control group's quota. */
uint32_t ldpc_host_cores(void);

/* The processor's model. */
void ldpc_host_name(char *name, size_t size);

#endif
