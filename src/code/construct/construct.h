/* A matrix from a recipe. */
#ifndef LDPC_CODE_CONSTRUCT_CONSTRUCT_H
#define LDPC_CODE_CONSTRUCT_CONSTRUCT_H

#include "code/matrix.h"
#include "ldpcsim/construct.h"

/* `*girth` is as in ldpc_construction. On failure `h` is zeroed. */
ldpc_status ldpc_matrix_construct(ldpc_matrix *h, uint32_t *girth, const ldpc_recipe *recipe,
                                  ldpc_error *error);

#endif
