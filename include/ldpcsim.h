/* ldpcsim: LDPC codes, decoders and error-rate simulation.
 *
 * A function that can fail returns an ldpc_status and, when `error` is not NULL, fills it with a
 * message for a person. The library never prints, exits or aborts. */
#ifndef LDPCSIM_H
#define LDPCSIM_H

#include "ldpcsim/analysis.h"
#include "ldpcsim/chart.h"
#include "ldpcsim/code.h"
#include "ldpcsim/construct.h"
#include "ldpcsim/limits.h"
#include "ldpcsim/matrix_file.h"
#include "ldpcsim/run.h"
#include "ldpcsim/settings.h"
#include "ldpcsim/status.h"

#endif
