package capture

import (
	"crypto/sha256"

	"github.com/amber-graph/amber/internal/base/tokens"
	"github.com/amber-graph/amber/internal/store/database"
)

var counts = database.NewCache[[sha256.Size]byte](func(int) int { return 0 })

// counter counts tokens, and keeps the counts of all but the shortest texts: hashing one is many times quicker.
func counter(r *database.Reader) func(string) int {
	const worthKeeping = 48
	return func(text string) int {
		if len(text) < worthKeeping {
			return tokens.Count(text)
		}
		n, _ := counts.One(r.Outside(), sha256.Sum256([]byte(text)), func() (int, error) { return tokens.Count(text), nil })
		return n
	}
}

// countBytes is never less than a count of tokens, since no token is shorter than a byte.
func countBytes(text string) int { return len(text) }
