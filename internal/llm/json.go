package llm

import jsonv1 "github.com/go-json-experiment/json/v1"

// jsonOptions accept what servers and models really send: repeated keys, keys
// in any case, and invalid UTF-8. They also fix the bytes of a schema, which
// are part of the cache key.
var jsonOptions = jsonv1.DefaultOptionsV1()
