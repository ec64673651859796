package resolvers_test

import (
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/amber-graph/amber/internal/testing/ambertest"
)

type vars = ambertest.Vars

// owner is a profile or a workspace, with one reader of each kind that it has.
type owner struct {
	name, kind, id string
	readers        []*ambertest.Client
}

// mutate runs a mutation that has to succeed, and returns its payload. Values fill the verbs of call.
func mutate(caller *ambertest.Client, selection, call string, values ...any) gjson.Result {
	return caller.Must("mutation { it: " + fmt.Sprintf(call, values...) + " { " + selection + " userErrors { code message } } }").Get("it")
}

// fullConfiguration sets every field but the compaction policy, whose modes exclude each other's fields.
func fullConfiguration(runner *ambertest.Client, compaction string) string {
	return `{
		toolDefinitions: [{type: "function", name: "read"}], kernelTools: ["nexus.human.ask"],
		runnerExecutorPublicIds: ["` + runner.PublicID + `"], runnerToolNames: ["bash"],
		approvalMode: RULES, approvalRules: [{tool: "read", verdict: DENY, path: "file", match: "*.key", reason: "Keys.", origin: MODEL}],
		promptMechanism: DEFAULT, promptTemplate: {blocks: [{type: "history"}, {type: "input"}]},
		memoryContextLimit: [{scope: CONVERSATION, access: READ_WRITE}], conversationReach: SUBTREE, compactionPolicy: ` + compaction + `,
		lifecycleHooks: {
			turnStart: {tool: "hook", timeoutMs: 1000}, preCompact: {tool: "hook", timeoutMs: 1000},
			postCompact: {tool: "hook", timeoutMs: 1000}, stop: {tool: "hook", timeoutMs: 1000, maxContinuations: 1}},
		defaultModel: "openrouter/z-ai/glm-5.3", modelOptions: {openrouter: {max_output_tokens: 9}}, fallbackModels: ["openrouter/moonshotai/kimi-k3"],
		delegationCatalog: [{name: "clerk", description: "Files.", modelMode: DEFAULT, declaration: {system_prompt: "File."}}]}`
}

// fillHistories gives each kind of owner a history in which much is for some of its readers only:
// a conversation and its memory, captures, tokens, and the right to write.
func fillHistories(app *ambertest.App) []owner {
	ada, admin, outsider, leaver := app.Human("ada"), app.Human("admin", vars{"role": "ADMIN"}), app.Human("outsider"), app.Human("leaver", vars{"role": "ADMIN"})
	wren, fellow := app.Agent(ada, "wren"), app.Agent(ada, "fellow")
	runner := app.Executor(ada, "RUNNER")
	studio, commons := app.Workspace(ada).ID, app.Workspace(ada, vars{"accessMode": "ACCOUNT_WIDE"}).ID
	labelled := app.Client(mutate(ada, "secret", `issueToken(input: {holder: %q, label: "laptop"})`, ada.ID).Get("secret").Str)

	mutate(app.Owner, "", `putModelProvider(input: {name: "lab", credential: "LAB_KEY", models: [{name: "thinker", reasoningEfforts: ["low"]}]})`)
	const declare = `declareConfiguration(input: {profile: %q, configuration: %s, promptDocuments: {%s}, message: "Why."})`
	const kernel = `{mode: KERNEL, model: "lab/thinker", reasoningEnabled: true, reasoningEffort: "low"}`
	mutate(labelled, "", declare, wren.ID, fullConfiguration(runner, kernel), `summarizer: {content: "Be brief."}`)
	mutate(wren, "", declare, wren.ID, fullConfiguration(runner, `{mode: DELEGATE, toolName: "read"}`), "")
	mutate(wren, "", declare, wren.ID, `{defaultModel: "openrouter/z-ai/glm-5.3"}`, "")

	const name = `putNamedAgent(input: {name: %q, scope: %s, description: "Helps.", systemPrompt: "Help.", configuration: {}})`
	named := mutate(wren, "profile { id }", name, "scout", "INSTANCE").Get("profile.id").Str
	published := mutate(wren, "profile { id }", name, "crier", "STEWARD").Get("profile.id").Str

	// writeAndRedact writes three versions, the last by another author, and redacts the first.
	writeAndRedact := func(put string, author, other, redactor *ambertest.Client) {
		leaked := mutate(author, "version { id }", put, "A secret.\n").Get("version.id").Str
		mutate(author, "", put, "Be kind.\nBe brief.\n")
		mutate(other, "", put, "Be kind.\nBe very brief.\n")
		mutate(redactor, "", `redactDocumentVersion(input: {version: %q, message: "Leaked."})`, leaked)
	}
	prompt := func(owner, slot string) string {
		return fmt.Sprintf(`putPromptDocument(input: {owner: %q, slot: %s, content: %%q})`, owner, slot)
	}
	memory := func(root string) string {
		return fmt.Sprintf(`putMemory(input: {root: %q, path: "notes.md", description: "Notes.", content: %%q})`, root)
	}
	for _, agent := range []string{wren.ID, named, published} {
		writeAndRedact(prompt(agent, "SYSTEM_PROMPT"), wren, ada, admin)
		writeAndRedact(memory(agent), wren, ada, ada)
	}
	writeAndRedact(prompt(ada.ID, "PERSONA"), ada, ada, ada)
	writeAndRedact(prompt(studio, "CHARACTER"), fellow, ada, ada)
	writeAndRedact(prompt(commons, "CHARACTER"), ada, leaver, admin)
	for _, workspace := range []string{studio, commons} {
		writeAndRedact(memory(workspace), ada, ada, ada)
		conversation := mutate(ada, "conversation { id }", `createConversation(input: {workspace: %q, answerer: %q})`, workspace, wren.ID).Get("conversation.id").Str
		writeAndRedact(memory(conversation), wren, ada, ada)
		mutate(ada, "", `submitInput(input: {conversation: %q, text: "Hello."})`, conversation)
		mutate(ada, "", `deleteMemory(input: {root: %q, path: "notes.md"})`, conversation)
	}
	mutate(app.Owner, "", `removeProfile(input: {id: %q})`, leaver.ID)

	type readers = []*ambertest.Client
	return []owner{
		{"an agent", "Profile", wren.ID, readers{wren, ada, admin}},
		{"a named agent", "Profile", named, readers{wren, ada, admin}},
		{"a published agent", "Profile", published, readers{wren, ada, admin, fellow}},
		{"a person", "Profile", ada.ID, readers{ada}},
		{"a private workspace", "Workspace", studio, readers{ada, wren, fellow}},
		{"an account-wide workspace", "Workspace", commons, readers{ada, wren, fellow, admin, outsider}},
	}
}
