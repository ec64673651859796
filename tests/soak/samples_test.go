//go:build linux

package soak

// sample is a request that works. Its target is a mutation's name or a method and a route, and
// <name> stands for that part of a fixture.
type sample struct{ caller, target, body string }

const (
	sampleTools    = `[{"type":"function","function":{"name":"bash","description":"Run.","parameters":{"type":"object","properties":{"command":{"type":"string"}}}}}]`
	sampleModel    = `"openrouter/z-ai/glm-5.3"`
	sampleDocument = `{"content":"Be {{agent}}.","role":"developer"}`
	sampleRole     = `{"system_prompt":"File for {{agent}}.","approval_mode":"ask","kernel_tools":["nexus.memory.read"],"default_model":` + sampleModel + `}`

	restConfiguration = `{"tool_definitions":` + sampleTools + `,"kernel_tools":["nexus.memory.read"],"runner_executor_public_ids":["<runnerPublicId>"],
		"runner_tool_names":["build"],"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"No."}],
		"prompt_mechanism":"default","conversation_reach":"subtree","memory_context_limit":{"bindings":[{"name":"agent","scope":"agent","access":"read"}]},
		"compaction_policy":{"mode":"kernel","model":` + sampleModel + `},"lifecycle_hooks":{"stop":{"tool":"check","timeout_ms":1000,"max_continuations":2}},
		"default_model":` + sampleModel + `,"fallback_models":["a/b"],
		"delegation_catalog":[{"name":"clerk","description":"Files.","model_mode":"default","declaration":` + sampleRole + `}]}`

	graphQLConfiguration = `{"toolDefinitions":` + sampleTools + `,"kernelTools":["nexus.memory.write","nexus.memory.grep","nexus.graph.delegate_task",
		"nexus.conversation.spawn","nexus.conversation.send","nexus.conversation.status","nexus.conversation.cancel"],"approvalMode":"BYPASS",
		"delegationCatalog":[{"name":"clerk","description":"Files.","modelMode":"CALLER","declaration":` + sampleRole + `}],
		"approvalRules":[{"tool":"bash","verdict":"ASK","path":"command","match":"rm *"}],"runnerExecutorPublicIds":["<runnerPublicId>"],
		"memoryContextLimit":[{"scope":"AGENT","access":"READ_WRITE"}],"compactionPolicy":{"mode":"OFF"},
		"lifecycleHooks":{"preCompact":{"tool":"check","timeoutMs":1000}},"defaultModel":` + sampleModel + `,"fallbackModels":["a/b"],
		"modelOptions":{"openrouter":{"reasoning_effort":"low","max_output_tokens":50,"provider_options":{"seed":1}}}}`

	graphQLDeclaration = `"configuration":` + graphQLConfiguration + `,"promptDocuments":{"systemPrompt":{"content":"Be {{agent}}."},"summarizer":{"content":"Sum up."}}`

	sampleChoice = `"model":` + sampleModel + `,"reasoningEnabled":false,"fallbackModels":["a/b"],"maxOutputTokens":100,"providerOptions":{"temperature":1},
		"modelSelection":{"source":"EXPLICIT","model":` + sampleModel + `,"constraint":"ANY","alternatives":["a/b"]}`

	sampleSchedule = `"prompt":"Report.","name":"Daily","report":true,"model":` + sampleModel + `,"reasoningEnabled":false,"fallbackModels":["a/b"],
		"modelSelection":{"source":"EXPLICIT","model":` + sampleModel + `,"constraint":"ANY","alternatives":["a/b"]},"toolNames":["bash"],"approvalMode":"ASK"`

	sampleAnnouncement = `{"tools":[{"name":"build","description":"Build.","input_schema":{"type":"object"},"timeout_ms":300000}],"environment":{"os":"linux"}}`
)

// samples share a fixture until one uses it up, so those that delete come before those that write.
var samples = []sample{
	{"agent", "submitInput", `{"conversation":"<idleConversation>","text":"Hi.","idempotencyKey":"k","inline":[{"role":"USER","text":"Note."}],"runner":"<runner>",
		"toolNames":["bash"],"approvalMode":"ASK","executionDeclaration":{` + graphQLDeclaration + `},` + sampleChoice + `}`},
	{"agent", "submitInput", `{"conversation":"<idleConversation>","instructions":"Be brief.","entries":[{"role":"user","parts":[{"type":"text","text":"Hi."}]}],
		"executionDeclaration":{"configuration":{"promptMechanism":"RAW","defaultModel":` + sampleModel + `}}}`},
	{"agent", "submitInput", `{"conversation":"<idleConversation>","text":"Later.","deliverAt":"<tomorrow>"}`},
	{"agent", "submitInput", `{"conversation":"<busyConversation>","text":"Faster.","steer":true}`},
	{"agent", "regenerateTurn", `{"turn":"<settledTurn>","useStanding":true,` + sampleChoice + `}`},
	{"agent", "recordStep", `{"execution":"<running>","number":1,"text":"On it.","providerState":{"a":1},"claim":false,"toolCalls":[
		{"callId":"a","name":"memory_write","arguments":{"path":"agent/a.md","content":"A."}},
		{"callId":"b","name":"memory_grep","arguments":{"pattern":"A","limit":3}},
		{"callId":"c","name":"delegate_task","arguments":{"prompt":"Do.","wait":true,"tools":["bash"]}}]}`},
	{"agent", "recordStep", `{"execution":"<running>","number":1,"toolCalls":[
		{"callId":"a","name":"session_spawn","arguments":{"prompt":"Do.","declaration":"clerk","label":"kid","wait":false,"model":` + sampleModel + `}},
		{"callId":"b","name":"session_send","arguments":{"to":"kid","message":"Faster.","steer":true}},
		{"callId":"c","name":"session_send","arguments":{"to":"self","message":"Wake.","deliver_in":3600}},
		{"callId":"d","name":"session_send","arguments":{"to":"kid","message":"Again.","deliver_at":"<tomorrow>"}},
		{"callId":"e","name":"session_status","arguments":{"to":"kid"}},
		{"callId":"f","name":"session_cancel","arguments":{"to":"kid"}}]}`},
	{"agent", "completeExecution", `{"execution":"<running>","answer":"Done."}`},
	{"agent", "recordResponse", `{"execution":"<running>","round":1,"status":200,"latencyMs":5,"retryAfterMs":10,"claim":false,
		"body":"{\"choices\":[{\"message\":{\"content\":\"Hi.\"},\"finish_reason\":\"stop\"}]}"}`},
	{"agent", "recordTurn", `{"sequence":1,"label":"live","thread":"t","idempotencyKey":"k","endUser":"u","metadata":{"a":1},"exchanges":[
		{"format":"OPENAI_CHAT","model":"m","request":"{}","sharedPrefix":0,"sharedSuffix":0,"status":200,"response":"{}","latencyMs":5}]}`},
	{"agent", "reportModelFailure", `{"execution":"<running>","attempt":1,"kind":"TRANSIENT","retryAfterMs":10}`},
	{"agent", "renewLease", `{"execution":"<leased>","lease":"<lease>","leaseSeconds":60}`},
	{"agent", "claimExecutions", `{"limit":2,"leaseSeconds":60}`},
	{"human", "decideToolCall", `{"toolCall":"<askedCall>","approve":false,"reason":"No."}`},
	{"runner", "finishToolCall", `{"toolCall":"<claimedCall>","result":{"ok":true}}`},
	{"runner", "claimToolCalls", `{"limit":2}`},
	{"agent", "retryInput", `{"id":"<blockedInput>"}`},
	{"agent", "withdrawInput", `{"id":"<blockedInput>"}`},
	{"agent", "scoreExecution", `{"execution":"<running>","name":"good","value":1,"comment":"Fine."}`},
	{"agent", "cancelExecution", `{"id":"<running>"}`},
	{"agent", "createSchedule", `{"conversation":"<idleConversation>","rule":{"cron":"30 9 * * 1-5","timeZone":"Europe/Paris"},"idempotencyKey":"k",` + sampleSchedule + `}`},
	{"agent", "createSchedule", `{"conversation":"<idleConversation>","prompt":"Report.","rule":{"everySeconds":3600,"startsAt":"<tomorrow>"}}`},
	{"agent", "createSchedule", `{"conversation":"<idleConversation>","prompt":"Report.","rule":{"at":"<tomorrow>"}}`},
	{"agent", "updateSchedule", `{"id":"<schedule>","rule":{"cron":"@weekly","timeZone":"UTC"},` + sampleSchedule + `}`},
	{"agent", "runSchedule", `{"id":"<schedule>"}`},
	{"agent", "pauseSchedule", `{"id":"<schedule>"}`},
	{"agent", "resumeSchedule", `{"id":"<pausedSchedule>"}`},
	{"agent", "cancelSchedule", `{"id":"<schedule>"}`},
	{"agent", "eraseConversation", `{"id":"<idleConversation>"}`},
	{"agent", "eraseEndUser", `{"agent":"<agent>","endUser":"ann"}`},
	{"human", "redactText", `{"text":"nowhere at all","dryRun":false,"expectedCount":0}`},
	{"agent", "createConversation", `{"workspace":"<workspace>","answerer":"<agent>","participants":["<human>"],"title":"Talk"}`},
	{"human", "deleteLabel", `{"profile":"<agent>","name":"<label>","message":"Why."}`},
	{"human", "setLabel", `{"profile":"<agent>","name":"staging","targets":[{"sequence":1,"weight":9},{"sequence":2}],"default":false,"message":"Why."}`},
	{"agent", "deletePreset", `{"name":"<name>"}`},
	{"agent", "putPreset", `{"name":"<name>","message":"Why.","declaration":{` + graphQLDeclaration + `}}`},
	{"agent", "deleteMemory", `{"root":"<agent>","path":"notes.md","expectedVersion":1}`},
	{"agent", "putMemory", `{"root":"<agent>","path":"skills/a.md","content":"A.","description":"About a."}`},
	{"human", "restoreDocumentVersion", `{"version":"<oldVersion>","message":"Why."}`},
	{"human", "redactDocumentVersion", `{"version":"<oldVersion>","message":"Why."}`},
	{"agent", "deleteNamedAgent", `{"name":"helper"}`},
	{"agent", "DELETE /profile/agents/{name}", ``},
	{"agent", "deletePromptDocument", `{"owner":"<agent>","slot":"SUMMARIZER","message":"Why."}`},
	{"agent", "DELETE /profile/prompt_documents/{slot}", ``},
	{"agent", "DELETE /workspaces/{public_id}/prompt_documents/{slot}", ``},
	{"human", "revokeToken", `{"id":"<token>"}`},
	{"human", "issueToken", `{"holder":"<agent>","label":"ci","expiresAt":"2999-01-01T00:00:00Z"}`},
	{"owner", "createHuman", `{"handle":"h<name>","displayName":"H","role":"ADMIN"}`},
	{"human", "createAgent", `{"handle":"a<name>","displayName":"A","accessMode":"PRIVATE"}`},
	{"human", "createWorkspace", `{"name":"Studio","accessMode":"ACCOUNT_WIDE"}`},
	{"human", "registerExecutor", `{"kind":"APPLICATION","displayName":"App","agent":"<agent>"}`},
	{"owner", "putModelProvider", `{"name":"local","credential":"KEY","models":[{"name":"m","identity":"m","contextWindow":1000,"maxOutputTokens":10,"reasoningEfforts":["low"]}]}`},
	{"agent", "GET /profile", ``},
	{"agent", "GET /profile/declaration", ``},
	{"agent", "GET /profile/agents", ``},
	{"agent", "GET /profile/prompt_documents", ``},
	{"agent", "GET /profile/prompt_documents/{slot}", ``},
	{"agent", "GET /workspaces/{public_id}/prompt_documents", ``},
	{"agent", "GET /workspaces/{public_id}/prompt_documents/{slot}", ``},
	{"agent", "GET /tools", ``},
	{"agent", "GET /models", ``},
	{"agent", "GET /executors", ``},
	{"agent", "GET /executors/{public_id}", ``},
	{"runner", "GET /executor", ``},
	{"agent", "GET /openapi.yaml", ``},
	{"agent", "POST /tools/assembly", `{"default_runner_executor_public_id":"<runnerPublicId>","configuration":{"approval_mode":"ask","tool_definitions":` + sampleTools + `,"runner_executor_public_ids":["<runnerPublicId>"]}}`},
	{"agent", "PUT /profile/prompt_documents/{slot}", `{"prompt_document":` + sampleDocument + `}`},
	{"agent", "PUT /workspaces/{public_id}/prompt_documents/{slot}", `{"prompt_document":` + sampleDocument + `}`},
	{"agent", "putPromptDocument", `{"owner":"<workspace>","slot":"CHARACTER","content":"Calm.","role":"USER","message":"Why."}`},
	{"agent", "PUT /profile/agents/{name}", `{"scope":"steward","description":"Helps.","display_name":"H","system_prompt":"Help.","configuration":` + restConfiguration + `}`},
	{"agent", "putNamedAgent", `{"name":"helper","scope":"INSTANCE","description":"Helps.","displayName":"H","systemPrompt":"Help.","configuration":` + graphQLConfiguration + `}`},
	{"agent", "restoreProfile", `{"profile":"<agent>","sequence":1,"message":"Why.","dryRun":false}`},
	{"agent", "PUT /profile/configuration", `{"configuration":` + restConfiguration + `,"prompt_documents":{"system_prompt":` + sampleDocument + `}}`},
	{"agent", "declareConfiguration", `{"profile":"<agent>","message":"Why.","dryRun":false,` + graphQLDeclaration + `}`},
	{"runner", "announceTools", sampleAnnouncement},
	{"runner", "PUT /executor/announcement", `{"documents":[{"name":"release","description":"How to."}],` + sampleAnnouncement[1:]},
	{"human", "setEmail", `{"email":"ada@example.com"}`},
	{"human", "setAccess", `{"agent":"<agent>","member":"<colleague>","permissions":["READ"]}`},
	{"human", "updateProfile", `{"id":"<agent>","displayName":"New","accessMode":"PRIVATE"}`},
	{"human", "updateWorkspace", `{"id":"<workspace>","name":"New","accessMode":"PRIVATE"}`},
	{"human", "removeExecutor", `{"id":"<runner>"}`},
	{"human", "removeProfile", `{"id":"<agent>"}`},
	{"human", "transferAgent", `{"agent":"<agent>","steward":"<colleague>","keepTokens":true}`},
}
