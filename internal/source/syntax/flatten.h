// Parses a file and copies its tree into one array, so that Go crosses into C
// once a file instead of several times a node.
#ifndef RECOUNT_FLATTEN_H
#define RECOUNT_FLATTEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TSLanguage TSLanguage;

// Nodes are in source order, each followed by its descendants. rawNode in
// parser.go has the same layout.
typedef struct {
  uint32_t start, end;
  int32_t parent;
  int32_t after; // index of the first node that is no descendant
  uint16_t kind, field;
  bool named;
} FlatNode;

typedef enum { FLAT_OK, FLAT_STOPPED, FLAT_TOO_DEEP, FLAT_NO_MEMORY } FlatStatus;

typedef struct {
  FlatNode *nodes; // the caller frees it
  int32_t count;
  bool has_errors;
  FlatStatus status;
} FlatTree;

// Stops after timeout_micros, or once *cancelled is not zero.
FlatTree flat_parse(const TSLanguage *language, const char *source, uint32_t length,
                    uint64_t timeout_micros, const size_t *cancelled, uint32_t max_depth);

// The Go module compiles these, but offers no header to other packages.
uint32_t ts_language_symbol_count(const TSLanguage *);
uint32_t ts_language_field_count(const TSLanguage *);
const char *ts_language_symbol_name(const TSLanguage *, uint16_t);
const char *ts_language_field_name_for_id(const TSLanguage *, uint16_t);

#endif
