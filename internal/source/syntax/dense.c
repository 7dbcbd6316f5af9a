#include "dense.h"

#include <stdlib.h>
#include <string.h>

// The layout that tree-sitter gives grammars of this version.
enum { KNOWN_VERSION = 14 };

struct TSLanguage {
  uint32_t version, symbol_count, other_counts[3], state_count, dense_state_count, more_counts[3];
  const uint16_t *dense_table, *rows;
  const uint32_t *row_starts;
  const void *rest[21];
};

size_t dense_table_bytes(const TSLanguage *language) {
  return (size_t)language->state_count * language->symbol_count * sizeof(uint16_t);
}

// A row is a number of groups, each an action, a number of symbols and those symbols.
static void expand_row(const uint16_t *row, uint16_t *by_symbol) {
  for (uint16_t groups = *row++; groups > 0; groups--) {
    uint16_t action = *row++;
    for (uint16_t symbols = *row++; symbols > 0; symbols--) by_symbol[*row++] = action;
  }
}

const TSLanguage *dense_copy(const TSLanguage *language) {
  if (language->version != KNOWN_VERSION) return language;
  TSLanguage *copy = calloc(1, sizeof(TSLanguage) + dense_table_bytes(language));
  if (copy == NULL) return language;
  uint16_t *table = (uint16_t *)(copy + 1);
  size_t width = language->symbol_count, dense_states = language->dense_state_count;
  memcpy(table, language->dense_table, dense_states * width * sizeof(uint16_t));
  for (size_t state = dense_states; state < language->state_count; state++) {
    expand_row(language->rows + language->row_starts[state - dense_states], table + state * width);
  }
  *copy = *language;
  copy->dense_table = table;
  copy->dense_state_count = language->state_count;
  return copy;
}
