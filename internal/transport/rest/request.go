package rest

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/service/account"
	"github.com/amber-graph/amber/internal/transport/wire"
)

// request is an admitted HTTP request.
type request struct {
	*http.Request

	viewer *account.Viewer
	w      http.ResponseWriter
}

// body reads the body as JSON, whatever its Content-Type says.
func (r *request) body() (none exact.Node, err error) {
	buffer := buffers.Get()
	defer buffers.Put(buffer)
	if err := wire.ReadBody(r.w, r.Request, buffer); err != nil {
		return none, err
	}
	if buffer.Len() == 0 {
		return none, fault.New(fault.BadRequest, "the body is empty; this route takes a JSON object")
	}
	return exact.Parse(buffer.Bytes())
}

// object reads a body that is an object with no keys but the known ones, reporting others into faults.
func (r *request) object(faults *fault.List, known ...string) (exact.Object, error) {
	body, err := r.body()
	if err == nil && !body.IsObject() {
		err = fault.New(fault.ParameterMissing, "the body must be an object with the keys %q", known)
	}
	return body.Read(nil, faults).Object(known...), err
}

// etag is the entity tag of a profile's sequence or a document's version.
func etag(number int) string { return `"` + strconv.Itoa(number) + `"` }

var (
	entityTags = regexp.MustCompile(`^[\s,]*((W/)?"[^"\s]*"\s*(,[\s,]*|$))+$`)
	// A compressing proxy weakens a tag or adds the coding to it, and neither changes what it stands for.
	ownTag = regexp.MustCompile(`"(0|[1-9][0-9]{0,8})(?:-+(?:gzip|br|zstd|deflate))?"`)
)

func (r *request) field(name string) (value string, sent bool) {
	values := r.Header.Values(name)
	return strings.Join(values, ","), len(values) > 0
}

// ifMatch turns If-Match into the number on which a write depends, for the service to compare
// under its lock; nil if there is no condition, or "*". Of several tags it picks the current one.
func (r *request) ifMatch(current int) (*int, error) {
	header, sent := r.field("If-Match")
	if !sent || header == "*" {
		return nil, nil
	}
	if !entityTags.MatchString(header) {
		return nil, fault.New(fault.BadRequest, `If-Match takes an ETag with its quotes, such as "3", not %s`, fault.Quote(header))
	}
	var expected *int
	for _, tag := range ownTag.FindAllStringSubmatch(header, -1) {
		if number, _ := strconv.Atoi(tag[1]); expected == nil || number == current { // the pattern admits only numbers
			expected = &number
		}
	}
	if expected == nil {
		return nil, fault.New(fault.Stale, "the ETag is %s, which If-Match does not hold: read it again", etag(current))
	}
	return expected, nil
}

// unconditional refuses conditions that a write cannot honour, since ignoring one could overwrite
// what the client meant to protect.
func (r *request) unconditional(headers ...string) error {
	for _, name := range headers {
		if _, sent := r.field(name); sent {
			return fault.New(fault.BadRequest, "this route cannot honour that %s", name)
		}
	}
	return nil
}
