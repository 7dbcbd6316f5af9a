# These rules read only the built-in types.
version: 1
