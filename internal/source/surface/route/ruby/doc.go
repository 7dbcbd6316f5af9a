// Package ruby reads the routes of Rails.
package ruby
