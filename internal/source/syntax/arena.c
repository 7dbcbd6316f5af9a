#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

enum { WORD = 8, CHUNK_BYTES = 4 << 20, MAX_SMALL_BYTES = 256, SIZE_CLASSES = MAX_SMALL_BYTES / WORD + 64 };

// A link starts each chunk, and each block that was freed.
typedef struct Link { struct Link *next; } Link;

typedef struct {
  Link *chunks;
  char *unused;
  size_t unused_bytes;
  // Freed blocks are used again, or recovering from errors could take any amount of memory.
  Link *freed[SIZE_CLASSES];
} Arena;

static _Thread_local Arena arena;

// Rounds a size up, to a word if it is small and otherwise to a power of two, and returns its class.
static size_t round_up(size_t *size) {
  if (*size <= MAX_SMALL_BYTES) {
    size_t words = *size == 0 ? 1 : (*size + WORD - 1) / WORD;
    *size = words * WORD;
    return words;
  }
  size_t doublings = 0;
  while ((size_t)MAX_SMALL_BYTES << doublings < *size) doublings++;
  *size = (size_t)MAX_SMALL_BYTES << doublings;
  return MAX_SMALL_BYTES / WORD + doublings;
}

// The word before a block holds its rounded size.
static size_t *size_of(void *block) { return (size_t *)((char *)block - WORD); }

static void add_chunk(size_t bytes) {
  Link *chunk = malloc(WORD + bytes);
  if (chunk == NULL) {
    // Tree-sitter's own allocator does the same, and it never checks for NULL.
    fputs("recount: out of memory while parsing a file\n", stderr);
    abort();
  }
  chunk->next = arena.chunks;
  arena.chunks = chunk;
  arena.unused = (char *)chunk + WORD;
  arena.unused_bytes = bytes;
}

static void *allocate(size_t size) {
  size_t class = round_up(&size);
  Link *reused = arena.freed[class];
  if (reused != NULL) {
    arena.freed[class] = reused->next;
    return reused;
  }
  size_t needed = WORD + size;
  if (needed > arena.unused_bytes) add_chunk(needed > CHUNK_BYTES ? needed : CHUNK_BYTES);
  void *block = arena.unused + WORD;
  arena.unused += needed;
  arena.unused_bytes -= needed;
  *size_of(block) = size;
  return block;
}

static void *allocate_zeroed(size_t count, size_t size) { return memset(allocate(count * size), 0, count * size); }

static void release(void *block) {
  if (block == NULL) return;
  size_t class = round_up(size_of(block));
  ((Link *)block)->next = arena.freed[class];
  arena.freed[class] = block;
}

static void *reallocate(void *block, size_t size) {
  if (block == NULL) return allocate(size);
  if (size <= *size_of(block)) return block;
  void *grown = memcpy(allocate(size), block, *size_of(block));
  release(block);
  return grown;
}

void arena_install(void) { ts_set_allocator(allocate, allocate_zeroed, reallocate, release); }

// The first chunk is kept for the next file, since fresh memory is slow to touch.
void arena_free_all(void) {
  while (arena.chunks->next != NULL) {
    Link *next = arena.chunks->next;
    free(arena.chunks);
    arena.chunks = next;
  }
  arena = (Arena){.chunks = arena.chunks, .unused = (char *)arena.chunks + WORD, .unused_bytes = CHUNK_BYTES};
}
