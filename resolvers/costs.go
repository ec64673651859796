package resolvers

import "github.com/amber-graph/amber/internal/transport/gqlhttp"

// maxCost bounds an operation. A plain field costs 1, and the others are rated by the work and
// the bytes that they can take, so that the costliest operation allowed stays near a second.
const maxCost = 250_000

// The costs of fields that can give a whole text, a whole tool set, a whole prompt, or that scan.
const (
	text     = 100
	toolSet  = 500
	prompted = 1000
	scan     = 25_000
)

var fieldCosts = map[string]gqlhttp.FieldCost{
	"Query.searchDocuments":       {Cost: scan},
	"Query.contextEstimate":       {Cost: scan},
	"Query.previewPromptDocument": {Cost: scan},
	"Query.toolAssembly":          {Cost: scan},
	"Mutation.redactText":         {Cost: scan},
	"Profile.statistics":          {Cost: scan},
	"Query.models":                {Items: 1000},

	"Owner.promptDocuments":     {Items: 2},
	"Owner.memoryDocuments":     {Items: 16},
	"Change.written":            {Items: 2},
	"Change.deleted":            {Items: 1},
	"Change.redacted":           {Items: 2},
	"Change.differences":        {Cost: text, Items: 2},
	"ChangePayload.differences": {Cost: toolSet, Items: 2},
	"ChangePayload.warnings":    {Cost: toolSet},
	"Difference.before":         {Cost: text},
	"Difference.after":          {Cost: text},
	"Difference.textDiff":       {Cost: 2 * text},

	"DocumentVersion.content": {Cost: text},
	"DocumentVersion.diff":    {Cost: 3 * text},
	"DocumentVersion.blame":   {Cost: prompted},
	"TextDiff.hunks":          {Items: 2},
	"DiffLine.spans":          {Items: 2},

	"InputPayload.warnings":     {Cost: toolSet},
	"ExecutionPayload.warnings": {Cost: toolSet},

	"Configuration.toolDefinitions": {Cost: toolSet},
	"ConfigurationRevision.diff":    {Cost: text, Items: 2},
	"Preset.declaration":            {Cost: toolSet},
	"PresetRevision.differences":    {Cost: text, Items: 2},
	"ResolvedDeclaration.tools":     {Cost: toolSet},
	"Query.resolveDeclaration":      {Cost: text},
	"Query.searchPresets":           {Cost: scan},
	"Execution.diff":                {Cost: prompted, Items: 2},
	"Executor.tools":                {Cost: toolSet},
	"ToolAssembly.definitions":      {Cost: toolSet},
	"ToolAssembly.offered":          {Cost: toolSet},

	"ExecutionsPayload.executions": {Items: 25},

	"Input.text":                 {Cost: text},
	"Schedule.prompt":            {Cost: text},
	"Schedule.upcoming":          {Cost: text},
	"Execution.steers":           {Items: 2},
	"Capture.senderRules":        {Items: 2},
	"DelegationRole.declaration": {Cost: text},
	"Turn.prompt":                {Cost: text},
	"Turn.candidates":            {Items: 2},
	"Execution.answer":           {Cost: text},
	"Execution.request":          {Cost: prompted},
	"Execution.requestText":      {Cost: prompted},
	"Execution.exchanges":        {Cost: prompted},
	"Execution.usage":            {Cost: text},
	"Execution.metadata":         {Cost: text},
	"Execution.scores":           {Items: 4},
	"Input.metadata":             {Cost: text},
	"Capture.documents":          {Items: 4},
	"Capture.executions":         {Items: 2},
	"Capture.entries":            {Cost: prompted},
	"Capture.redacted":           {Cost: text},
	"Capture.blocks":             {Cost: text},
	"Capture.diff":               {Cost: prompted, Items: 2},
	"Capture.drift":              {Cost: prompted, Items: 2},
	"Step.toolCalls":             {Items: 2},
	"ToolCall.arguments":         {Cost: text},
	"ToolCall.result":            {Cost: text},
	"ToolCall.files":             {Items: 1},
	"Input.files":                {Items: 1},
	"File.data":                  {Cost: prompted},
}
