package gqlhttp

import (
	"mime"
	"strconv"
	"strings"
)

const (
	plainJSON   = "application/json"
	graphqlJSON = "application/graphql-response+json"
	eventStream = "text/event-stream"

	inUTF8 = "; charset=utf-8"
)

// acceptable is what a client can read.
type acceptable struct {
	json   string // the JSON media type that it likes best; "" if it takes neither
	stream bool
}

// negotiate reads Accept headers. Among equals the first wins, and a named type beats a wildcard.
func negotiate(headers []string) acceptable {
	if len(headers) == 0 || headers[0] == "" {
		return acceptable{json: plainJSON}
	}
	var accepts acceptable
	var best float64
	for _, header := range headers {
		for entry := range strings.SplitSeq(header, ",") {
			mediaType, params := parseMediaType(entry)
			quality := 1.0
			if q, ok := params["q"]; ok {
				quality, _ = strconv.ParseFloat(q, 64) // nonsense counts as 0
			}
			switch mediaType {
			case eventStream:
				accepts.stream = quality > 0
			case "*/*", "application/*":
				mediaType, quality = plainJSON, quality*0.9999
				fallthrough
			case plainJSON, graphqlJSON:
				if quality > best {
					accepts.json, best = mediaType, quality
				}
			}
		}
	}
	return accepts
}

// parseMediaType allocates nothing for a bare type, and gives "" for a malformed one.
func parseMediaType(text string) (string, map[string]string) {
	if !strings.Contains(text, ";") {
		return strings.ToLower(strings.TrimSpace(text)), nil
	}
	mediaType, params, _ := mime.ParseMediaType(text)
	return mediaType, params
}
