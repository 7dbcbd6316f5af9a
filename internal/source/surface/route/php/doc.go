// Package php reads the routes of Laravel.
package php
