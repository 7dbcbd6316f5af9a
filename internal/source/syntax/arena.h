// Tree-sitter allocates and frees a block for nearly every node, which took a sixth of its time.
// So each thread's blocks are cut from large chunks, and all are freed at once.
#ifndef RECOUNT_ARENA_H
#define RECOUNT_ARENA_H

// Makes tree-sitter allocate from arenas. Call it once, before any parse.
void arena_install(void);

// Frees all that tree-sitter has allocated on this thread.
void arena_free_all(void);

#endif
