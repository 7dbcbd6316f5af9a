#include "flatten.h"

#include <stdlib.h>

#include "arena.h"

// The part of tree-sitter's interface that is used here. The two structs are
// passed by value, so their sizes must match the version in go.mod.
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t words[4]; const void *pointers[2]; } TSNode;
typedef struct { const void *pointers[2]; uint32_t words[3]; } TSTreeCursor;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_timeout_micros(TSParser *, uint64_t);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
TSNode ts_tree_root_node(const TSTree *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

static FlatStatus copy_nodes(TSTreeCursor *cursor, size_t capacity, uint32_t max_depth, FlatTree *flat) {
  int32_t parent = -1;
  uint32_t depth = 0;
  for (;;) {
    if (flat->nodes == NULL || (size_t)flat->count == capacity) {
      capacity += flat->count + 1;
      FlatNode *grown = realloc(flat->nodes, capacity * sizeof(FlatNode));
      if (grown == NULL) return FLAT_NO_MEMORY;
      flat->nodes = grown;
    }
    TSNode node = ts_tree_cursor_current_node(cursor);
    int32_t index = flat->count++;
    flat->nodes[index] = (FlatNode){
        .start = ts_node_start_byte(node),
        .end = ts_node_end_byte(node),
        .parent = parent,
        .after = flat->count,
        .kind = ts_node_symbol(node),
        .field = ts_tree_cursor_current_field_id(cursor),
        .named = ts_node_is_named(node),
    };
    if (ts_tree_cursor_goto_first_child(cursor)) {
      if (++depth > max_depth) return FLAT_TOO_DEEP;
      parent = index;
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(cursor)) {
      if (!ts_tree_cursor_goto_parent(cursor)) return FLAT_OK;
      depth--;
      flat->nodes[parent].after = flat->count;
      parent = flat->nodes[parent].parent;
    }
  }
}

FlatTree flat_parse(const TSLanguage *language, const char *source, uint32_t length,
                    uint64_t timeout_micros, const size_t *cancelled, uint32_t max_depth) {
  FlatTree flat = {.status = FLAT_STOPPED};
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  ts_parser_set_timeout_micros(parser, timeout_micros);
  ts_parser_set_cancellation_flag(parser, cancelled);
  TSTree *tree = ts_parser_parse_string(parser, NULL, source, length);
  if (tree != NULL) {
    TSNode root = ts_tree_root_node(tree);
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    flat.has_errors = ts_node_has_error(root);
    flat.status = copy_nodes(&cursor, ts_node_descendant_count(root), max_depth, &flat);
  }
  // A grammar's scanner may have memory outside the arena. The tree and the cursor have none.
  ts_parser_delete(parser);
  arena_free_all();
  return flat;
}
