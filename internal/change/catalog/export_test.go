package catalog

// Parsed counts the documents in the reader's cache.
func (r *Reader) Parsed() int {
	count := 0
	for range r.documents.entries.Range {
		count++
	}
	return count
}
