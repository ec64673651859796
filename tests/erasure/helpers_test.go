package erasure_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
	"github.com/amber-graph/amber/internal/testing/expect"
	"github.com/amber-graph/amber/internal/testing/scenario"
)

type vars = ambertest.Vars

const (
	secret = "hunter2xyzzy"
	// escaped is the secret as JSON may spell it. trace is what both have in common.
	escaped = `hunter2\u0078yzzy`
	trace   = "hunter2"
)

// secretFile is no text, and has the secret among its bytes.
var secretFile = fileOf(secret)

func fileOf(words string) string {
	return base64.StdEncoding.EncodeToString([]byte("\x00\x01\x02 a file with " + words))
}

func attached(data string) vars {
	return vars{"attachments": []vars{{"mediaType": "application/zip", "data": data, "name": "it"}}}
}

// wantStored checks whether the tables, and SQLite's file and log, hold each of the texts.
func wantStored(chat scenario.Chat, want bool, texts ...string) {
	chat.T.Helper()
	places := scenario.StoredRows(chat.T, chat.App)
	if chat.App.Engine == ambertest.SQLite && !want {
		// Another process reads them: closing a file here would release this one's locks on it.
		held, err := exec.CommandContext(chat.T.Context(), "cat", chat.App.DSN, chat.App.DSN+"-wal").Output()
		if err != nil {
			chat.T.Fatal(err)
		}
		places = append(places, "SQLite's files: "+string(held))
	}
	for _, text := range texts {
		found := false
		for _, place := range places {
			if strings.Contains(place, text) {
				if found = true; !want {
					chat.T.Errorf("%q is still in %.300q", text, place)
				}
			}
		}
		if want && !found {
			chat.T.Errorf("%q is not stored", text)
		}
	}
}

// storedDigests returns the digests in the rows of some tables.
func storedDigests(chat scenario.Chat, tables ...string) (digests []string) {
	for _, row := range scenario.StoredRows(chat.T, chat.App) {
		for _, table := range tables {
			if strings.HasPrefix(row, table+": ") {
				digests = append(digests, regexp.MustCompile(`sha256:[0-9a-f]{64}`).FindAllString(row, -1)...)
			}
		}
	}
	return digests
}

const findings = "count current { id description } redaction { author { handle } count finishedAt }"

func dryRun(chat scenario.Chat, text string) gjson.Result {
	chat.T.Helper()
	return chat.Do("redactText", findings, vars{"text": text, "dryRun": true})
}

func tryRedact(chat scenario.Chat, text string, expected int64) *ambertest.Response {
	chat.T.Helper()
	return chat.Try("redactText", findings, vars{"text": text, "expectedCount": expected})
}

// redact makes a dry run and then the real one, and returns the count.
func redact(chat scenario.Chat, text string) int64 {
	chat.T.Helper()
	count := dryRun(chat, text).Get("count").Int()
	expect.Text(chat.T, expect.Accepted(chat.T, tryRedact(chat, text, count)).Get("data.payload.count"), fmt.Sprint(count))
	return count
}

func tryErase(chat scenario.Chat) *ambertest.Response {
	chat.T.Helper()
	return chat.Try("eraseConversation", "conversation { erasedAt }", vars{"id": chat.ID})
}

func erase(chat scenario.Chat) {
	chat.T.Helper()
	if erased := expect.Accepted(chat.T, tryErase(chat)); erased.Get("data.payload.conversation.erasedAt").Str == "" {
		chat.T.Errorf("it does not say that it is erased: %s", erased)
	}
}

func wantErased(chat scenario.Chat, want bool) {
	chat.T.Helper()
	if got := chat.ReadNode("Conversation", chat.ID, "erasedAt").Get("erasedAt").Str != ""; got != want {
		chat.T.Errorf("the conversation is erased: %t, want %t", got, want)
	}
}

// wantRedacted checks what the captures of executions say, and that just the whole ones have a request.
func wantRedacted(chat scenario.Chat, want bool, executions ...string) {
	chat.T.Helper()
	for i, execution := range executions {
		got := chat.ReadExecution(execution, "request(step: 1) capture { redacted }")
		if got.Get("capture.redacted").Bool() != want || got.Get("request").IsObject() == want {
			chat.T.Errorf("execution %d of those given should be redacted: %t, and is %.300s", i, want, got)
		}
	}
}

// everything reads all that a member can of the turns and histories. It fails the test if any of that can no longer be shown.
func everything(reader *ambertest.Client) string {
	var all strings.Builder
	for id := range reader.Must(`{ executions(first: 100) { nodes { id } } }`).Get("executions.nodes.#.id").Values() {
		all.WriteString(reader.Must(`query($id: ID!) { node(id: $id) { ... on Execution {
			answer feedback request anthropic: request(format: ANTHROPIC_MESSAGES) first: request(step: 1) route { model } attempts { message } usage { inputTokens }
			turn { prompt conversation { title memoryDocuments { path } queue { text } timedInputs { text } } } steers { input { text } }
			steps { text toolCalls { callId name arguments result failure files { name data } } }
			toolCalls { nodes { arguments result } }
			capture { redacted instructions entries blocks { tokens } documents { content digest } tools { definitions offered environment }
				senderRules { approvalRules { match reason } }
				configuration { toolDefinitions promptTemplate approvalRules { match reason } delegationCatalog { name description declaration } } drift `+scenario.DifferenceFields+` } } } }`, vars{"id": id.Str}).Raw)
	}
	return all.String() + reader.Must(`{ searchDocuments(text: "`+trace+`") { nodes { content } } presets { declaration }
		schedules { nodes { name prompt lastError upcoming rule { everySeconds } settings { model fallbackModels label toolNames } } }
		changes(first: 50) { nodes { message tokenLabel differences `+scenario.DifferenceFields+` written { content digest } } } }`).Raw
}

const (
	stopHook = `"lifecycle_hooks":{"stop":{"tool":"check","timeout_ms":60000,"max_continuations":2}}`
	kernel   = `"kernel_tools":["nexus.graph.delegate_task","nexus.memory.write"]`
)

// delegate has an execution call delegate_task, and returns the child conversation.
func delegate(chat scenario.Chat, execution, prompt string, wait bool) scenario.Chat {
	chat.T.Helper()
	chat.RecordCall(execution, fmt.Sprintf(`delegate_task {"prompt":%q,"wait":%t}`, prompt, wait))
	return chat.Newest()
}

// leakEveryWay opens a conversation that has the secret in every place where a conversation can have a text. It is left idle.
func leakEveryWay(chat scenario.Chat) scenario.Chat {
	chat.T.Helper()
	chat = chat.OpenAnother(vars{"title": "About " + secret})
	runtime := chat.As(chat.Wren)
	chat.PutMemory(chat.ID, "notes/"+secret, "Noted: "+secret, vars{"description": "Of " + secret})
	tool := `{"type":"function","function":{"name":"bash","description":"Use ` + escaped + `."}}`
	fields := `"approval_mode":"bypass","tool_definitions":[` + tool + `],"approval_rules":[{"tool":"check","verdict":"allow","reason":"By ` + secret + `"}],`
	turn := chat.StartTurn("My key is "+secret+".", scenario.InlineDeclaration(fields+kernel+","+stopHook, "Know "+secret+".", "Keep "+secret+"."), vars{
		"idempotencyKey": "key-" + secret, "providerOptions": json.RawMessage(`{"user":"` + escaped + `"}`),
		"inline": []vars{{"role": "USER", "text": "Ahead: " + secret}},
		"attachments": []vars{
			{"mediaType": "application/zip", "data": secretFile, "name": "plain.zip"},
			{"mediaType": "text/plain", "data": base64.StdEncoding.EncodeToString([]byte("Attached: " + secret)), "name": secret + ".txt"},
		},
	})
	runtime.Do("recordResponse", "", vars{"execution": turn, "round": 1, "status": 500, "body": `{"error":{"message":"Bad key ` + escaped + `"}}`})
	runtime.Do("recordResponse", "", vars{"execution": turn, "round": 2, "body": `{"choices":[{"finish_reason":"tool_calls","message":{"role":"assistant",
		"content":"Trying ` + escaped + `.","reasoning_content":"Hm, ` + secret + `.","tool_calls":[
		{"id":"call_` + secret + `","type":"function","function":{"name":"bash","arguments":` + scenario.Quote(`{"command":"echo `+escaped+`","`+escaped+`":1}`) + `}},
		{"id":"b","type":"function","function":{"name":"` + secret + `","arguments":"{\"cut\":\"` + secret + `"}}]}}],
		"usage":{"prompt_tokens":700,"completion_tokens":40}}`})
	call := chat.Claim(chat.Application).Get("0.id").Str
	chat.As(chat.Application).Do("finishToolCall", "", vars{"toolCall": call, "content": []vars{
		{"type": "text", "text": "Got " + secret}, {"type": "resource", "resource": vars{"uri": "file:///" + secret, "mimeType": "application/zip", "blob": secretFile}},
	}})
	child := delegate(chat, turn, "Check "+secret+".", true)
	child.Complete(child.ActiveExecution(), "Checked "+secret+".")
	chat.Serve(chat.Application, `{"continue":false}`)

	answer := vars{"execution": turn, "answer": "It is " + secret + ".", "providerState": json.RawMessage(`{"said":"` + escaped + `"}`)}
	runtime.Do("completeExecution", "", answer, vars{"idempotencyKey": "first-" + secret})
	chat.Serve(chat.Application, `{"continue":true,"feedback":"Do not say `+escaped+`."}`)
	chat.Do("withdrawInput", "", vars{"id": chat.Submit("Never mind " + secret + ".").Get("id").Str})
	runtime.Do("completeExecution", "", answer, vars{"idempotencyKey": "second-" + secret})
	chat.Serve(chat.Application, `{"continue":false}`)
	chat.WantStatus(turn, "COMPLETED")

	chat.Cancel(chat.Regenerate(turn, vars{"idempotencyKey": "again-" + secret, "providerOptions": json.RawMessage(`{"metadata":{"of":"` + secret + `"}}`)}))
	blocked := chat.Submit("Go.", vars{"toolNames": []string{secret}})
	chat.WantInput(blocked, "BLOCKED tool_not_declared")
	chat.Do("withdrawInput", "", vars{"id": blocked.Get("id").Str})
	leakThroughOtherTurns(chat)
	return chat
}

const sessions = `"kernel_tools":["nexus.conversation.spawn","nexus.conversation.send"]`

// withRole is the fields of a configuration that may spawn the role clerk, which is described by and told some words.
func withRole(words string) string {
	return `"approval_mode":"bypass",` + sessions + `,"delegation_catalog":[{"name":"clerk","description":"Has ` + words + `.",
		"declaration":{"system_prompt":"Know ` + words + `.","approval_mode":"bypass","tool_definitions":[{"name":"bash","description":"Use ` + words + `."}]}}]`
}

// spawn has an execution wait for a clerk, and returns the child conversation.
func spawn(chat scenario.Chat, execution, prompt, label string) scenario.Chat {
	chat.T.Helper()
	chat.RecordCall(execution, fmt.Sprintf(`session_spawn {"prompt":%q,"label":%q,"declaration":"clerk","wait":true}`, prompt, label))
	return chat.Newest()
}

// createSchedule returns the id of a new schedule, which is due in a day. Any fields go into the input.
func createSchedule(chat scenario.Chat, fields ...vars) string {
	chat.T.Helper()
	return chat.Schedule(vars{"everySeconds": 86400}, append([]vars{{"prompt": "Report."}}, fields...)...)
}

// runSchedule opens a run, and returns its execution.
func runSchedule(chat scenario.Chat, schedule string) string {
	chat.T.Helper()
	return chat.Do("runSchedule", "schedule { runs(first: 1) { nodes { activeExecution { id } } } }", vars{"id": schedule}).Get("schedule.runs.nodes.0.activeExecution.id").Str
}

func tomorrow(chat scenario.Chat) vars { return vars{"deliverAt": chat.App.Now().AddDate(0, 0, 1)} }

// leakThroughOtherTurns puts the secret in a steer, a role, a sender's rules, timed inputs, and a schedule that has run and ended.
func leakThroughOtherTurns(chat scenario.Chat) {
	chat.T.Helper()
	rules := `,"approval_rules":[{"tool":"bash","path":"command","match":"*` + secret + `*","verdict":"deny","reason":"Not ` + escaped + `"}]`
	turn := chat.StartTurn("Hand it on.", scenario.InlineDeclaration(withRole(escaped)+rules))
	steer := chat.Submit("Mind "+secret+".", vars{"steer": true})
	child := spawn(chat, turn, "File "+secret+".", "for-"+secret)
	expect.Contains(chat.T, child.ReadCapture(child.ActiveExecution(), "senderRules { approvalRules { match } }").Raw, secret)
	child.Complete(child.ActiveExecution(), "Filed.")
	expect.Status(chat.T, chat.RecordCall(turn, `session_send {"to":"self","message":"Recall `+escaped+`.","deliver_in":86400}`), "SUCCEEDED")
	chat.Complete(turn, "Handed on.")
	chat.WantInput(steer, "STEERED")
	chat.WantInput(chat.Submit("Later: "+secret, tomorrow(chat)), "TIMED")

	schedule := createSchedule(chat, vars{"prompt": "Rotate " + secret + ".", "name": "Of " + secret, "idempotencyKey": "daily-" + secret, "report": true})
	chat.Complete(runSchedule(chat, schedule), "Rotated.")
	chat.Complete(chat.ActiveExecution(), "Noted.") // the report, which has the schedule's name
	// After the run, since erasure keeps the names of the models that a turn could use.
	chat.Do("updateSchedule", "", vars{"id": schedule, "fallbackModels": []string{"lab/" + secret}})
	chat.Do("cancelSchedule", "", vars{"id": schedule})
}

// interruptEach runs a mutation again and again, as if its server died each time, a few writes later than before.
// It returns the response of the one that got through.
func interruptEach(chat scenario.Chat, mutate func() *ambertest.Response) *ambertest.Response {
	chat.T.Helper()
	chat.App.ExpectFailures()
	var left atomic.Int64
	chat.App.OnStatement(func(statement string) {
		if strings.HasPrefix(statement, "UPDATE") && left.Add(-1) == 0 {
			panic("the server dies here")
		}
	})
	defer left.Store(-1)
	for writes := int64(2); ; writes += 2 {
		left.Store(writes)
		if response := mutate(); response.Code() != "internal" {
			if writes < 10 {
				chat.T.Errorf("it was hardly interrupted: %s", response)
			}
			return response
		}
		scenario.WantVerified(chat.T, chat.App)
	}
}

// openFor opens a conversation for an end user of an agent, and has a turn put a note in that end user's memory.
func openFor(chat scenario.Chat, agent, endUser, note string) scenario.Chat {
	chat.T.Helper()
	chat = chat.OpenAnother(vars{"answerer": agent, "endUser": endUser})
	if note != "" {
		turn := chat.StartTurn("Note it.", scenario.InlineDeclaration(`"approval_mode":"bypass",`+kernel, "Take notes."))
		call := chat.RecordCall(turn, fmt.Sprintf(`memory_write {"path":"speaker/note-%s","content":%q}`, uuid.NewString(), note))
		expect.Text(chat.T, call.Get("status"), "SUCCEEDED")
		chat.Complete(turn, "Noted.")
	}
	return chat
}
