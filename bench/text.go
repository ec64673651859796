package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Generated text is the same in every run, and compresses about as well as real prompts do.

func list(items string) []string { return strings.Split(items, ",") }

var (
	openings = list("Always,Never,If in doubt; do not,When asked,Before you answer,Unless told otherwise,Where you can,First,Then,As a rule,At the end of a task,On a weekday")
	verbs    = list("review,summarize,check,quote,update,compare,explain,archive,escalate,translate,verify,list,rename,measure,draft,approve,reject,schedule,search,merge,label,restore,export,estimate")
	traits   = list("open,overdue,failing,private,recent,signed,largest,pending,shared,urgent,stale,monthly,missing,duplicate,unread,regional,nightly,naïve,\"final\",third-party")
	nouns    = list("invoice,ticket,branch,contract,migration,customer record,test report,shipment,calendar entry,dashboard,incident,refund,pull request,transcript,budget,résumé,release note,query plan,alert,purchase order,forecast,log file,survey,runbook")
	links    = list("against,along with,ahead of,without touching,and link it to,using only,in place of,as it relates to")
	endings  = list("in plain words,within %d minutes,in at most %d lines,and cite section %d,— then stop,and say what changed,under `/srv/team-%d`,as a table,for queue %d,and wait for a reply")
)

// A writer makes up prose from a seed.
type writer struct{ *rand.Rand }

func newWriter(seed, stream int) writer {
	return writer{rand.New(rand.NewPCG(uint64(seed), uint64(stream)))}
}

func (w writer) pick(words []string) string { return words[w.IntN(len(words))] }

func (w writer) sentence() string {
	ending := strings.Replace(w.pick(endings), "%d", fmt.Sprint(2+w.IntN(900)), 1)
	return w.pick(openings) + " " + w.pick(verbs) + " the " + w.pick(traits) + " " + w.pick(nouns) + " " +
		w.pick(links) + " the " + w.pick(nouns) + " " + ending + "."
}

// lineBytes is the mean length of a line of prose.
const lineBytes = 89

// prose returns one version of a document of about the given size. Each version rewrites one line
// of the version before.
func prose(document, version, size int) string {
	const stride = 7919 // a prime, so that the edits visit every line before they repeat
	lines := make([]string, max(1, size/lineBytes))
	for edit := version; edit < version+len(lines); edit++ {
		lines[edit*stride%len(lines)] = "- " + newWriter(document, edit).sentence() + "\n"
	}
	return strings.Join(lines, "")
}

// toolName sorts as its number does, which is the order in which Amber gives tools back.
func toolName(i int) string { return fmt.Sprintf("tool_%03d_%s", i, verbs[i%len(verbs)]) }

// toolStamp ends the description of every tool.
const toolStamp = "Build 0."

// toolSet returns a JSON list of function definitions that just reaches the given size.
func toolSet(seed, size int) string {
	w := newWriter(seed, -1)
	var tools []string
	for length := 0; length < size; length += len(tools[len(tools)-1]) + 1 {
		tools = append(tools, fmt.Sprintf(`{"type":"function","function":{"name":%q,"description":%s,"parameters":%s}}`,
			toolName(len(tools)), quote(w.sentence()+" "+w.sentence()+" "+w.sentence()+" "+toolStamp), w.parameters()))
	}
	return "[" + strings.Join(tools, ",") + "]"
}

var parameterTypes = []string{
	`"type":"string"`, `"type":"string","maxLength":4096`, `"type":"boolean","default":false`,
	`"type":"integer","minimum":1,"maximum":500`, `"type":"array","items":{"type":"string"}`,
	`"type":"string","enum":["low","normal","high"]`,
}

func (w writer) parameters() string {
	properties := make([]string, 3+w.IntN(6))
	for i := range properties {
		properties[i] = fmt.Sprintf(`"%s_%d":{%s,"description":%s}`, w.pick(verbs), i, w.pick(parameterTypes), quote(w.sentence()))
	}
	return `{"type":"object","properties":{` + strings.Join(properties, ",") + `},"additionalProperties":false}`
}

// quote returns text as a JSON string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}
