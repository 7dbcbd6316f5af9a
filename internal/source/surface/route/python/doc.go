// Package python reads the routes of Flask, FastAPI and Django.
package python
