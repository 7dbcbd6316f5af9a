// Package claim checks a model's statements against the evidence that it was given.
package claim

// Dropped is a model's statement that was not printed.
type Dropped struct {
	Text   string `json:"text"`
	Reason string `json:"reason"`
}
