// Package golang reads the routes of net/http, chi and gin.
package golang
