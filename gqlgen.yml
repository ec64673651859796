schema:
  - graph/*.graphqls
exec:
  layout: follow-schema
  dir: graph/generated
  package: generated
  filename_template: "{name}.go"
model:
  filename: graph/generated/payloads.go
  package: generated

skip_mod_tidy: true
skip_validation: true
omit_complexity: true
omit_getters: true
omit_interface_checks: true
omit_root_models: true
omit_typed_input_unmarshalers: true
omit_gqlgen_version_in_file_notice: true

# Types bind to the use cases' and the rules' own. A field that has no match there gets a resolver,
# written by hand in resolvers/. Only the payloads are generated.
autobind:
  - github.com/amber-graph/amber/graph/shape

models:
  # Scalars and enums
  ID: { model: github.com/amber-graph/amber/graph/scalar.ID }
  Time: { model: github.com/amber-graph/amber/graph/scalar.Time }
  JSON: { model: [github.com/amber-graph/amber/graph/scalar.JSON, github.com/amber-graph/amber/graph/scalar.JSONText] }
  ProfileKind: { model: github.com/amber-graph/amber/internal/rules/access.Kind }
  ProfileOrder: { model: github.com/amber-graph/amber/internal/service/timeline.ProfileOrder }
  AccountRole: { model: github.com/amber-graph/amber/internal/rules/access.Role }
  AccessMode: { model: github.com/amber-graph/amber/internal/rules/access.Mode }
  Permission: { model: github.com/amber-graph/amber/internal/rules/access.Permission }
  TokenScope: { model: github.com/amber-graph/amber/internal/rules/access.Scope }
  ExecutorKind: { model: github.com/amber-graph/amber/internal/rules/access.ExecutorKind }
  NamedAgentScope: { model: github.com/amber-graph/amber/internal/rules/declaration.Scope }
  ApprovalMode: { model: github.com/amber-graph/amber/internal/rules/approval.Mode }
  Verdict: { model: github.com/amber-graph/amber/internal/rules/approval.Verdict }
  CallOrigin: { model: github.com/amber-graph/amber/internal/rules/approval.Origin }
  PromptMechanism: { model: github.com/amber-graph/amber/internal/rules/prompt.Mechanism }
  ConversationReach: { model: github.com/amber-graph/amber/internal/rules/declaration.Reach }
  CompactionMode: { model: github.com/amber-graph/amber/internal/rules/declaration.CompactionMode }
  MemoryScope: { model: github.com/amber-graph/amber/internal/rules/prompt.MemoryScope }
  MemoryAccess: { model: github.com/amber-graph/amber/internal/rules/prompt.MemoryAccess }
  DifferenceKind: { model: github.com/amber-graph/amber/internal/rules/declaration.DifferenceKind }
  PromptSlot: { model: github.com/amber-graph/amber/internal/rules/prompt.Slot }
  PromptRole: { model: github.com/amber-graph/amber/internal/rules/prompt.Role }
  LineKind: { model: github.com/amber-graph/amber/internal/base/textdiff.LineKind }
  InputState: { model: github.com/amber-graph/amber/internal/rules/lifecycle.InputState }
  ScheduleStatus: { model: github.com/amber-graph/amber/internal/rules/lifecycle.ScheduleStatus }
  RoleModelMode: { model: github.com/amber-graph/amber/internal/rules/declaration.ModelMode }
  TurnKind: { model: github.com/amber-graph/amber/internal/rules/lifecycle.TurnKind }
  ExecutionStatus: { model: github.com/amber-graph/amber/internal/rules/lifecycle.ExecutionStatus }
  DeclarationSource: { model: github.com/amber-graph/amber/internal/rules/lifecycle.Source }
  InlinePosition: { model: github.com/amber-graph/amber/internal/rules/prompt.Position }
  RequestFormat: { model: github.com/amber-graph/amber/internal/rules/provider.Format }
  Presence: { model: github.com/amber-graph/amber/internal/store/directory.Presence }
  SelectionSource: { model: github.com/amber-graph/amber/internal/rules/model.Source }
  SelectionConstraint: { model: github.com/amber-graph/amber/internal/rules/model.Constraint }
  ModelFailureKind: { model: github.com/amber-graph/amber/internal/rules/model.FailureKind }
  RecoveryAction: { model: github.com/amber-graph/amber/internal/rules/model.Action }
  StopReason: { model: github.com/amber-graph/amber/internal/rules/response.StopReason }
  ToolAuthority: { model: github.com/amber-graph/amber/internal/rules/lifecycle.Authority }
  ToolCallStatus: { model: github.com/amber-graph/amber/internal/rules/lifecycle.CallStatus }
  StatisticsGrouping: { model: github.com/amber-graph/amber/internal/rules/statistics.Grouping }
  Statistics: { model: github.com/amber-graph/amber/internal/rules/statistics.Group }
  ScoreStatistics: { model: github.com/amber-graph/amber/internal/rules/statistics.Scores }
  String: { model: github.com/amber-graph/amber/graph/scalar.String }
  Int: { model: github.com/amber-graph/amber/graph/scalar.Int }
  PageInfo: { model: github.com/amber-graph/amber/internal/base/page.Info }

  # Members
  Token:
    model: github.com/amber-graph/amber/internal/service/account.Token
    fields: { id: &id { fieldName: NodeID } }
  Profile:
    model: github.com/amber-graph/amber/internal/store/directory.Owner
    fields:
      id: *id
      displayName: { fieldName: Name }
      accessMode: { fieldName: Mode }
      sequence: { resolver: true }
  Workspace:
    model: github.com/amber-graph/amber/internal/store/directory.Workspace
    fields:
      owner: { resolver: true }
      id: *id
      accessMode: { fieldName: Mode }
      sequence: { resolver: true }
  Executor:
    model: github.com/amber-graph/amber/internal/store/directory.Executor
    fields: { id: *id }
  NamedAgentDefinition: { model: github.com/amber-graph/amber/internal/service/account.Definition }
  CreateHumanInput: { model: github.com/amber-graph/amber/internal/service/account.NewHuman }
  CreateAgentInput: { model: github.com/amber-graph/amber/internal/service/account.NewAgent }
  IssueTokenInput: { model: github.com/amber-graph/amber/internal/service/account.NewToken }
  Grant: { model: github.com/amber-graph/amber/internal/service/account.Grant }
  SetAccessInput: { model: github.com/amber-graph/amber/internal/service/account.NewAccess }
  TransferAgentInput: { model: github.com/amber-graph/amber/internal/service/account.Transfer }
  UpdateProfileInput: { model: github.com/amber-graph/amber/internal/service/account.ProfileUpdate }
  UpdateWorkspaceInput: { model: github.com/amber-graph/amber/internal/service/account.WorkspaceUpdate }
  CreateWorkspaceInput: { model: github.com/amber-graph/amber/internal/service/account.NewWorkspace }
  RegisterExecutorInput: { model: github.com/amber-graph/amber/internal/service/account.NewExecutor }
  PutNamedAgentInput: { model: github.com/amber-graph/amber/internal/rules/declaration.NamedAgent }

  # Configuration
  Configuration: { model: github.com/amber-graph/amber/internal/rules/declaration.Configuration }
  ConfigurationInput: { model: github.com/amber-graph/amber/internal/rules/declaration.Configuration }
  ApprovalRule: { model: github.com/amber-graph/amber/internal/rules/approval.Rule }
  ApprovalRuleInput: { model: github.com/amber-graph/amber/internal/rules/approval.Rule }
  MemoryBinding: { model: github.com/amber-graph/amber/internal/rules/prompt.MemoryBinding }
  MemoryBindingInput: { model: github.com/amber-graph/amber/internal/rules/prompt.MemoryBinding }
  CompactionPolicy: { model: github.com/amber-graph/amber/internal/rules/declaration.CompactionPolicy }
  CompactionPolicyInput: { model: github.com/amber-graph/amber/internal/rules/declaration.CompactionPolicy }
  LifecycleHooks: { model: github.com/amber-graph/amber/internal/rules/declaration.LifecycleHooks }
  LifecycleHooksInput: { model: github.com/amber-graph/amber/internal/rules/declaration.LifecycleHooks }
  Hook: { model: github.com/amber-graph/amber/internal/rules/declaration.Hook }
  HookInput: { model: github.com/amber-graph/amber/internal/rules/declaration.Hook }
  DelegationRole: { model: github.com/amber-graph/amber/internal/rules/declaration.Role }
  DelegationRoleInput: { model: github.com/amber-graph/amber/internal/rules/declaration.Role }
  PromptDocumentInput: { model: github.com/amber-graph/amber/internal/rules/prompt.Draft }
  AgentDocumentsInput: { model: github.com/amber-graph/amber/internal/rules/declaration.Documents }
  DeclarationInput: { model: github.com/amber-graph/amber/internal/rules/declaration.Declaration }
  DeclareConfigurationInput: { model: github.com/amber-graph/amber/internal/service/declare.Request }
  RestoreProfileInput: { model: github.com/amber-graph/amber/internal/service/declare.RestoreRequest }
  PutPresetInput: { model: github.com/amber-graph/amber/internal/service/preset.Request }
  Difference: { model: github.com/amber-graph/amber/internal/rules/declaration.Difference }
  ConfigurationRevision:
    model: github.com/amber-graph/amber/internal/store/history.Revision
    fields: { id: *id }
  Preset:
    model: github.com/amber-graph/amber/internal/service/preset.Preset
    fields: { id: *id }

  # Releases
  Label: { model: github.com/amber-graph/amber/internal/rules/release.Label }
  LabelTarget: { model: github.com/amber-graph/amber/internal/rules/release.Target }
  LabelTargetInput: { model: github.com/amber-graph/amber/internal/rules/release.Target }
  SetLabelInput: { model: github.com/amber-graph/amber/internal/service/declare.LabelMove }
  DeleteLabelInput: { model: github.com/amber-graph/amber/internal/service/declare.LabelRef }
  ResolvedDeclaration: { model: github.com/amber-graph/amber/internal/service/capture.Resolved }
  PresetUse: { model: github.com/amber-graph/amber/internal/store/transcript.PresetUse }
  PresetRevision:
    model: github.com/amber-graph/amber/internal/service/preset.Revision
    fields: { id: *id, revision: { fieldName: Number } }

  # Documents and history
  PromptDocument:
    model: github.com/amber-graph/amber/internal/store/history.Document
    fields: { id: *id }
  MemoryDocument:
    model: github.com/amber-graph/amber/internal/store/history.Memory
    fields: { id: *id }
  DocumentVersion:
    model: github.com/amber-graph/amber/internal/store/history.Version
    fields: { id: *id }
  Change:
    model: github.com/amber-graph/amber/internal/store/history.Change
    fields:
      id: *id
      written: { resolver: true }
      deleted: { resolver: true }
  BlameRange: { model: github.com/amber-graph/amber/internal/service/timeline.BlameRange }
  TextDiff: { model: github.com/amber-graph/amber/internal/base/textdiff.Diff }
  Hunk: { model: github.com/amber-graph/amber/internal/base/textdiff.Hunk }
  DiffLine: { model: github.com/amber-graph/amber/internal/base/textdiff.DiffLine }
  Span: { model: github.com/amber-graph/amber/internal/base/textdiff.Span }
  PutPromptDocumentInput: { model: github.com/amber-graph/amber/internal/service/documents.NewPrompt }
  PreviewPromptDocumentInput: { model: github.com/amber-graph/amber/internal/service/documents.Trial }
  DeletePromptDocumentInput: { model: github.com/amber-graph/amber/internal/service/documents.SlotRef }
  DocumentVersionRefInput: { model: github.com/amber-graph/amber/internal/service/documents.VersionRef }
  PutMemoryInput: { model: github.com/amber-graph/amber/internal/service/documents.NewMemory }
  DeleteMemoryInput: { model: github.com/amber-graph/amber/internal/service/documents.MemoryRef }

  # Conversations and captures
  Conversation:
    model: github.com/amber-graph/amber/internal/store/transcript.Conversation
    fields:
      id: *id
      participants: { resolver: true }
      endUser: { resolver: true }
      label: { resolver: true }
      thread: { resolver: true }
  Input:
    model: github.com/amber-graph/amber/internal/store/transcript.Input
    fields:
      id: *id
      blockedMessage: { resolver: true }
  Turn:
    model: github.com/amber-graph/amber/internal/store/transcript.Turn
    fields: { id: *id }
  Execution:
    model: github.com/amber-graph/amber/internal/store/transcript.Execution
    fields:
      id: *id
      feedback: { resolver: true }
      lease: { resolver: true }
  Capture:
    model: github.com/amber-graph/amber/internal/service/capture.Capture
    fields:
      id: *id
      label: { resolver: true }
      sequence: { resolver: true }
  SenderRules: { model: github.com/amber-graph/amber/internal/service/capture.Rules }
  Steer: { model: github.com/amber-graph/amber/internal/store/transcript.Steer }
  Block: { model: github.com/amber-graph/amber/internal/service/capture.Block }
  ContextEstimate: { model: github.com/amber-graph/amber/internal/service/capture.Estimate }
  CreateConversationInput: { model: github.com/amber-graph/amber/internal/service/conversation.NewConversation }
  InlineEntryInput: { model: github.com/amber-graph/amber/internal/rules/prompt.Inline }
  VariableInput: { model: github.com/amber-graph/amber/internal/rules/prompt.Variable }
  SubmitInputInput: { model: github.com/amber-graph/amber/internal/service/admission.Submission }
  RegenerateTurnInput: { model: github.com/amber-graph/amber/internal/service/turns.Regeneration }
  CompleteExecutionInput: { model: github.com/amber-graph/amber/internal/service/turns.Completion }

  # Schedules
  Schedule:
    model: github.com/amber-graph/amber/internal/store/transcript.Schedule
    fields:
      id: *id
      settings: { resolver: true }
      upcoming: { resolver: true }
  ScheduleSettings: { model: github.com/amber-graph/amber/internal/store/transcript.ScheduleSettings }
  ScheduleRule: { model: github.com/amber-graph/amber/internal/rules/schedule.Rule }
  ScheduleRuleInput: { model: github.com/amber-graph/amber/internal/rules/schedule.Rule }
  CreateScheduleInput: { model: github.com/amber-graph/amber/internal/service/turns.NewSchedule }
  UpdateScheduleInput: { model: github.com/amber-graph/amber/internal/service/turns.ScheduleUpdate }

  # Models
  Model: { model: github.com/amber-graph/amber/internal/rules/model.Model }
  ModelProvider: { model: github.com/amber-graph/amber/internal/rules/model.Provider, fields: { format: { fieldName: RequestFormat } } }
  ModelPrice: { model: github.com/amber-graph/amber/internal/rules/model.Price }
  ModelPriceInput: { model: github.com/amber-graph/amber/internal/rules/model.Price }
  Route: { model: github.com/amber-graph/amber/internal/rules/model.Route, fields: { format: { fieldName: RequestFormat } } }
  ModelSelection: { model: github.com/amber-graph/amber/internal/rules/model.Selection }
  ModelSelectionInput: { model: github.com/amber-graph/amber/internal/rules/model.Selection }
  ModelAttempt: { model: github.com/amber-graph/amber/internal/rules/model.Attempt }
  PutModelProviderInput: { model: github.com/amber-graph/amber/internal/rules/model.Provider }
  ModelInput: { model: github.com/amber-graph/amber/internal/rules/model.Spec }
  ReportModelFailureInput: { model: github.com/amber-graph/amber/internal/service/turns.ModelFailure }

  # Tools
  ToolCall:
    model: github.com/amber-graph/amber/internal/store/transcript.ToolCall
    fields: { id: *id, files: { resolver: true } }
  File: { model: github.com/amber-graph/amber/internal/service/conversation.File }
  AttachmentInput: { model: github.com/amber-graph/amber/internal/rules/media.Attachment }
  KernelTool: { model: github.com/amber-graph/amber/internal/rules/tool.KernelTool }
  ToolAssembly: { model: github.com/amber-graph/amber/internal/service/capture.Tools }
  ApprovalDecision: { model: github.com/amber-graph/amber/internal/rules/approval.Decision }
  Step: { model: github.com/amber-graph/amber/internal/store/transcript.Step }
  RecordResponseInput: { model: github.com/amber-graph/amber/internal/service/turns.Response }
  Usage: { model: github.com/amber-graph/amber/internal/rules/model.Usage }
  UsageInput: { model: github.com/amber-graph/amber/internal/rules/model.Usage }
  RecordStepInput: { model: github.com/amber-graph/amber/internal/service/turns.Reply }
  ToolCallInput: { model: github.com/amber-graph/amber/internal/service/turns.ModelCall }
  DecideToolCallInput: { model: github.com/amber-graph/amber/internal/service/turns.Decision }
  ClaimToolCallsInput: { model: github.com/amber-graph/amber/internal/service/inbox.Request }
  FinishToolCallInput: { model: github.com/amber-graph/amber/internal/service/turns.Outcome }

  # Reported turns
  RecordTurnInput: { model: github.com/amber-graph/amber/internal/service/turns.Report }
  ExchangeInput: { model: github.com/amber-graph/amber/internal/service/turns.SentExchange }
  Exchange: { model: github.com/amber-graph/amber/internal/rules/exchange.Exchange }

  # Leases
  ClaimExecutionsInput: { model: github.com/amber-graph/amber/internal/service/inbox.LeaseRequest }
  RenewLeaseInput: { model: github.com/amber-graph/amber/internal/service/turns.Renewal }

  # Erasure
  EraseEndUserInput: { model: github.com/amber-graph/amber/internal/service/erasure.EndUserRef }
  RedactTextInput: { model: github.com/amber-graph/amber/internal/service/erasure.Request }
  CurrentText: { model: github.com/amber-graph/amber/internal/service/erasure.Current }
  Redaction: { model: github.com/amber-graph/amber/internal/service/erasure.Redaction, fields: { id: *id } }
