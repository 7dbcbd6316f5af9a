// A grammar lists the actions of most states in rows that the parser has to search, which
// takes a tenth of its time. It looks up those of the others in a dense table.
#ifndef RECOUNT_DENSE_H
#define RECOUNT_DENSE_H

#include "flatten.h"

// Returns the size of a dense table for all states.
size_t dense_table_bytes(const TSLanguage *);

// Returns a copy of a grammar that has such a table, or else the grammar itself. It is never freed.
const TSLanguage *dense_copy(const TSLanguage *);

#endif
