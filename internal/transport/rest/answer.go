package rest

import (
	"net/http"
	"slices"
	"time"

	"github.com/amber-graph/amber/internal/base/buffers"
	"github.com/amber-graph/amber/internal/base/exact"
	"github.com/amber-graph/amber/internal/base/fault"
	"github.com/amber-graph/amber/internal/transport/wire"
)

const contentType = "application/json; charset=utf-8"

// pieces is JSON in parts, so that a large stored value is sent without being read again.
type pieces []exact.JSON

func encode(value any) pieces { return pieces{exact.Marshal(value)} }

// object returns an object with one member.
func object(key string, value pieces) pieces {
	return slices.Concat(pieces{exact.JSON(`{"` + key + `":`)}, value, pieces{exact.JSON("}")})
}

// with adds a member to an object that has some.
func (p pieces) with(key string, value pieces) pieces {
	last := p[len(p)-1]
	return slices.Concat(p[:len(p)-1], pieces{last[:len(last)-len("}")], exact.JSON(`,"` + key + `":`)}, value, pieces{exact.JSON("}")})
}

func array(elements []pieces) pieces {
	joined := pieces{exact.JSON("[")}
	for i, element := range elements {
		if i > 0 {
			joined = append(joined, exact.JSON(","))
		}
		joined = append(joined, element...)
	}
	return append(joined, exact.JSON("]"))
}

// seconds is a time as REST shows it: whole seconds, UTC.
type seconds time.Time

func (s seconds) MarshalText() ([]byte, error) {
	return time.Time(s).UTC().AppendFormat(nil, time.RFC3339), nil
}

// answer is a response to send.
type answer struct {
	status int
	etag   string
	body   pieces
}

var noContent = answer{status: http.StatusNoContent}

func ok(body pieces) answer { return answer{status: http.StatusOK, body: body} }

func (a answer) tagged(number int) answer {
	a.etag = etag(number)
	return a
}

// withWarnings adds a write's warnings to its answer, if it earned any.
func (a answer) withWarnings(warnings []string) answer {
	if len(warnings) > 0 {
		a.body = a.body.with("warnings", encode(warnings))
	}
	return a
}

func (a answer) send(w http.ResponseWriter) {
	if a.etag != "" {
		w.Header().Set("ETag", a.etag)
	}
	if a.body == nil {
		w.WriteHeader(a.status)
		return
	}
	body := buffers.Get()
	defer buffers.Put(body)
	size := 0
	for _, piece := range a.body {
		size += len(piece)
	}
	body.Grow(size)
	for _, piece := range a.body {
		body.Write(piece)
	}
	wire.Send(w, a.status, contentType, body.Bytes())
}

type refusal struct {
	Code    fault.Code `json:"code"`
	Message string     `json:"message"`
	Details []detail   `json:"details,omitempty"`
}

type detail struct {
	Code    fault.Code `json:"code"`
	Field   string     `json:"field"`
	Reason  string     `json:"reason,omitempty"`
	Message string     `json:"message"`
	Line    int        `json:"line,omitzero"`
	Column  int        `json:"column,omitzero"`
}

// refuse answers with the faults in err.
func refuse(w http.ResponseWriter, err error) {
	status := wire.Refuse(w.Header(), err, http.StatusUnprocessableEntity)
	faults := fault.In(err)
	shown := refusal{Code: faults[0].Code, Message: faults[0].Message}
	// Under any other status the fault is in the URL or a header, where no JSON pointer leads.
	if status == http.StatusBadRequest || status == http.StatusUnprocessableEntity {
		shown.Message = faults[0].Error()
		for _, f := range faults {
			if len(f.Field) > 0 || len(faults) > 1 {
				shown.Details = append(shown.Details, detail{f.Code, f.Field.Pointer(), f.Reason, f.Message, f.Line, f.Column})
			}
		}
	}
	answer{status: status, body: object("error", encode(shown))}.send(w)
}
