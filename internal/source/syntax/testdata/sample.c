#include <stdio.h>
#include "cart.h"
#define LIMIT 10 /* items */
static const int RETRIES = 3;
struct cart { int size; };
typedef struct { int x; } point;
int declared(void);

static char *name(struct cart *c, const char *names[], ...) {
  switch (c->size) { case 1: break; default: break; }
  do {} while (c && c->size ? 1 : 0);
}

int main(void) { return 0; }
