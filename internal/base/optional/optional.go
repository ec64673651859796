// Package optional reads values that may be absent.
package optional

// Value returns what a pointer points at, or the zero value for nil.
func Value[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
