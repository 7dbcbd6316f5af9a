package shop

import (
	"fmt"
	str "strings"
)

const Timeout, retries = 30 * time.Second, 3

const (
	Low Level = iota
	High
)

var DefaultPort = 8080

// Cart holds items.
type Cart[T any] struct{ items []T }

type (
	Store interface{ Load(id string) error }
	id    = string
)

// Total adds up.
//
// Deprecated: use Sum.
func (c *Cart[T]) Total(a, b int, rest ...string) (int, error) {
	for range c.items {
		switch {
		case a > 0 && b > 0:
		default:
		}
	}
	return func() int {
		if a > 0 {
			return 1
		}
		return 0
	}(), nil
}

func (h hidden) Visible() {}

func TestTotal(t *testing.T) {}
func TestMain(m *testing.M)  {}
func Testify()               {}
