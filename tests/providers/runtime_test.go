package providers_test

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/standin"
)

const reportFields = `action execution { status stopReason attempts { outcome message } }
	step { number usage { inputTokens } toolCalls { name arguments status failure } }`

// callModel is one round of a runtime: it posts the body to its provider, and reports what comes back.
func (c *conversation) callModel(execution gjson.Result) {
	id, body, model := execution.Get("id").Str, execution.Get("requestText").Str, modelOf(execution.Get("route.model").Str)
	at := endpoints[model.API]
	if route := execution.Get("route"); route.Get("format").Str != at.format || route.Get("baseUrl").Str != at.baseURL {
		c.T.Fatalf("the route is %s, want %+v", route, at)
	}

	var request standin.Request
	var reply script
	response := c.providers.Post(model.API, body, func(r standin.Request) standin.Reply {
		r.Tools = slices.DeleteFunc(r.Tools, func(tool standin.Tool) bool { return tool.Name == "no_tool" }) // which tool_choice forbids
		request, reply = r, c.chooseReply(r, isCompaction(execution))
		return reply.Reply
	})
	if response.Status != http.StatusOK {
		c.reportRefusal(execution, model, response)
	} else {
		c.countRequest(execution, request)
		c.wantLastReplyWhole(execution, request)
		c.wantSteersOnce(execution, request)
		if c.chance(10) {
			response = standin.Failure(model.API, pick(c, outages...), "Not now.")
		}
	}

	c.steerModelCall(execution, response.Status != http.StatusOK)
	report := c.As(c.Wren).Do("recordResponse", reportFields,
		ambertest.Vars{"execution": id, "round": execution.Get("round").Int(), "status": response.Status, "body": response.Body})
	if response.Status != http.StatusOK {
		c.countIf(len(response.Refusals) == 0 && report.Get("execution.status").Str == "FAILED", failedTurn)
		return
	}
	c.rounds++
	c.countIf(strings.Contains(response.Body, "data: {"), streamed)
	c.wantReplyRead(reply, response, report)
	c.remember(request, reply, response, report)
	if step := report.Get("step.number"); step.Exists() {
		c.pausing = reply.Pause
		c.oweSteers(execution)
		c.steps = append(c.steps, sentStep{id, step.Int(), at.format, body})
	}
}

// outages lead to a switch, a retry, a smaller retry and a failed turn.
var outages = []int{
	http.StatusNotFound, http.StatusNotFound, http.StatusNotFound, http.StatusNotFound,
	http.StatusTooManyRequests, http.StatusRequestEntityTooLarge, http.StatusBadRequest, http.StatusBadRequest,
}

// countRequest notes what an accepted request has been through.
func (c *conversation) countRequest(execution gjson.Result, request standin.Request) {
	id, api := execution.Get("id").Str, request.Model.API
	c.counts[acceptedBy(request.Model)]++
	c.countOffer(request.Tools)
	c.countIf(request.Images > 0, sentImage)
	c.countIf(request.PDFs > 0, sentPDF)
	if execution.Get("trimmed").Bool() { // an old round may have given way, in history too
		c.counts[trimmed]++
		clear(c.exchanges)
	}
	c.countIf(isCompaction(execution), compacted)
	if c.lastAPI != "" && c.lastAPI != api {
		c.countIf(c.lastExecution == id && c.rounds > 0, switchInTurn)
		c.countIf(c.lastExecution != id, switchOfTurn)
	}
	c.lastAPI, c.lastExecution = api, id
}
