package gqlhttp

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"sync/atomic"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/base/lru"
)

// document is a valid query, ready to run. Requests share it, and none changes its tree.
type document struct {
	text       string
	tree       *ast.QueryDocument
	operations map[*ast.OperationDefinition]*operation
	// holdsText is set if a literal may be text that is stored, and so may one day be redacted.
	holdsText bool
	// persisted is set once a client has registered the hash. Until then the hash finds nothing, so
	// nobody can ask whether somebody else has sent a query.
	persisted atomic.Bool
}

// operation is one operation of a document.
type operation struct {
	definition *ast.OperationDefinition
	// literals are those that were lifted out of the tree, by the variable that took their place.
	literals map[string]*ast.Value
	// required names the variables that are used where null is not allowed.
	required map[string]bool
	// defers is set if it asked for @defer, which was taken out of the tree.
	defers bool
	// affordable is set once the cost is known to be within the limit, whatever the variables.
	affordable atomic.Bool
}

// size is about how many bytes the document holds. The densest query has a field, and some 250 bytes
// of tree, for every two bytes of text.
func (d *document) size() int {
	const fixedBytes, treeBytesPerByte = 2048, 128
	return fixedBytes + treeBytesPerByte*len(d.text)
}

func (d *document) operation(name string) (*operation, gqlerror.List) {
	if name == "" && len(d.tree.Operations) > 1 {
		return nil, refusal(validationFailed, "the query has several operations: choose one with operationName")
	}
	definition := d.tree.Operations.ForName(name)
	if definition == nil {
		return nil, refusal(validationFailed, "the query has no operation named %s", fault.Quote(name))
	}
	return d.operations[definition], nil
}

func compile(schema *ast.Schema, text string) (*document, gqlerror.List) {
	hanging, errs := scan(text)
	if errs != nil {
		return nil, errs
	}
	tree, errs := parse(&ast.Source{Input: text})
	if errs != nil {
		return nil, errs
	}
	if len(tree.Operations) == 0 {
		return nil, refusal(validationFailed, "the query has no operation")
	}
	if errs := checkShape(tree); errs != nil {
		return nil, errs
	}
	if errs := validate(schema, tree); errs != nil {
		return nil, errs
	}
	doc := &document{text: text, tree: tree}
	doc.rewrite(schema, hanging)
	return doc, nil
}

func parse(source *ast.Source) (*ast.QueryDocument, gqlerror.List) {
	tree, err := parser.ParseQueryWithTokenLimit(source, MaxTokens)
	if err == nil {
		return tree, nil
	}
	syntax := gqlerror.WrapIfUnwrapped(err)
	if strings.HasPrefix(syntax.Message, "exceeded token limit") {
		return nil, refusal(tooComplex, "the query has more than %d tokens: send large values as variables", MaxTokens)
	}
	// Of a malformed token the parser says only that it is invalid. The lexer knows why.
	if strings.HasSuffix(syntax.Message, lexer.Invalid.String()) {
		tokens := lexer.New(source)
		for range MaxTokens + 1 {
			if _, err := tokens.ReadToken(); err != nil {
				syntax = gqlerror.WrapIfUnwrapped(err)
				break
			}
		}
	}
	return nil, gqlerror.List{fromParser(parseFailed, syntax)}
}

type digest = [sha256.Size]byte

// documents compiles queries and caches them by digest, which is also how Apollo's automatic
// persisted queries name them.
type documents struct {
	schema *ast.Schema
	cache  *lru.Cache[digest, *document]
}

func newDocuments(schema *ast.Schema) *documents {
	return &documents{schema: schema, cache: lru.NewExpiring[digest, *document](MaxCacheBytes, CacheLifetime)}
}

func (d *documents) load(req request) (*document, gqlerror.List) {
	if req.query == "" {
		return d.loadPersisted(req.persistedHash)
	}
	if len(req.query) > MaxQueryBytes {
		return nil, refusal(tooComplex, "the query is longer than %d MiB: send large values as variables", MaxQueryBytes>>20)
	}
	key := sha256.Sum256([]byte(req.query))
	if req.persistedHash != "" && !strings.EqualFold(req.persistedHash, hex.EncodeToString(key[:])) {
		return nil, refusal(fault.BadRequest, "sha256Hash is not the hash of the query")
	}
	doc, cached := d.cache.Get(key)
	if !cached {
		var errs gqlerror.List
		// The clone keeps the cache from holding on to the rest of the body, variables and all.
		if doc, errs = compile(d.schema, strings.Clone(req.query)); errs != nil {
			return nil, errs
		}
		if len(doc.text) <= MaxCachedQueryBytes && !doc.holdsText {
			d.cache.Add(key, doc, doc.size())
		}
	}
	if req.persistedHash != "" {
		doc.persisted.Store(true)
	}
	return doc, nil
}

func (d *documents) loadPersisted(hash string) (*document, gqlerror.List) {
	if key, err := hex.DecodeString(hash); err == nil && len(key) == sha256.Size {
		if doc, ok := d.cache.Get(digest(key)); ok && doc.persisted.Load() {
			return doc, nil
		}
	}
	return nil, refusal(persistedNotFound, "PersistedQueryNotFound") // clients match this text
}
