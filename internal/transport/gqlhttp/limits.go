package gqlhttp

import (
	"time"

	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// Limits on one request. Each is checked before the work that it bounds.
const (
	// MaxBodyBytes bounds a request body, a WebSocket message, and the JSON that a query's literals
	// grow to once their variables are filled in.
	MaxBodyBytes = wire.MaxBodyBytes
	// MaxQueryBytes bounds the text of a query, literals included.
	MaxQueryBytes = 2 << 20
	// MaxTokens bounds the tokens of a query. A literal takes about one for every six bytes.
	MaxTokens = 100_000
	// MaxNameBytes bounds a name or an alias, which a response may repeat for every row.
	MaxNameBytes = 256
	// MaxNesting bounds how deeply the brackets of a query nest, whatever their kind.
	MaxNesting = exact.MaxDepth
	// MaxDepth bounds how deeply fields nest, through fragments too.
	MaxDepth = 32
	// MaxSelections bounds the fields and fragments of an operation, each fragment written out in full.
	MaxSelections = 2000
	// MaxVariables bounds the variables that an operation declares.
	MaxVariables = 256
	// MaxInputValues bounds the values in an operation's variables. A JSON scalar counts as one.
	MaxInputValues = 100_000
	// MaxErrors is how many mistakes in a query, or in its variables, are reported.
	MaxErrors = 20
)

// What the cost of an operation is estimated with.
const (
	// DefaultMaxCost stands in for a Config.MaxCost of zero.
	DefaultMaxCost = 100_000
	// DefaultPage is the assumed size of a page when neither first nor last is given.
	DefaultPage = 25
	// DefaultItems is the assumed length of a list that has no page arguments and no FieldCost.
	DefaultItems = 10
)

// Limits on the cache that holds validated and persisted queries.
const (
	// MaxCacheBytes bounds the memory of the whole cache.
	MaxCacheBytes = 64 << 20
	// MaxCachedQueryBytes is the longest query that is cached or persisted.
	MaxCachedQueryBytes = 32 << 10
	// MaxCachedLiteralBytes is the longest string that a cached query may hold: room for an id or a
	// cursor, but not for a document. A cached mutation may hold none at all.
	MaxCachedLiteralBytes = 128
	// CacheLifetime is how long a query stays cached, however often it is used.
	CacheLifetime = 10 * time.Minute
)

// Limits on WebSockets and event streams.
const (
	// MaxOperations bounds the operations that one WebSocket runs at once.
	MaxOperations = 100
	// MaxInitBytes bounds a WebSocket message until the connection has been admitted.
	MaxInitBytes = 16 << 10
	// InitTimeout is how long a new WebSocket has to send connection_init.
	InitTimeout = 10 * time.Second
	// MessageTimeout is how long a large WebSocket message has to arrive, once there is room for it.
	MessageTimeout = 30 * time.Second
	// KeepAliveInterval is the time between a WebSocket's pings, between the checks of its token, and
	// between an event stream's comments.
	KeepAliveInterval = 15 * time.Second
	// WriteTimeout is how long a client has to take an event or answer a ping before it is dropped.
	WriteTimeout = 10 * time.Second
)
