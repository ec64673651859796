openapi: 3.1.0
info:
  title: Amber's REST shim
  version: "1"
  summary: The configuration routes of the Nexus Agent API, as Amber serves them.
  description: |
    A body is JSON in UTF-8 of at most 8 MiB. In a request, null stands for an omitted key, and an unknown key is refused
    unless it holds null, `[]` or `{}`. Times are whole seconds in UTC.
  license: {name: MIT, identifier: MIT}
servers:
  - url: /agent_api/v1
security:
  - member: []

paths:
  /profile:
    get:
      operationId: getProfile
      summary: The caller, and an agent's standing configuration
      responses:
        "200": {$ref: "#/components/responses/Profile"}
        default: {$ref: "#/components/responses/Refusal"}
  /profile/configuration:
    put:
      operationId: declareConfiguration
      summary: Replace the calling agent's configuration and both its documents, in one transaction
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [configuration]
              properties:
                configuration: {$ref: "#/components/schemas/ConfigurationInput"}
                prompt_documents:
                  type: [object, "null"]
                  description: A slot that is left out is cleared.
                  properties:
                    system_prompt: {$ref: "#/components/schemas/OptionalDraft"}
                    summarizer: {$ref: "#/components/schemas/OptionalDraft"}
      responses:
        "200": {$ref: "#/components/responses/Profile"}
        default: {$ref: "#/components/responses/Refusal"}

  /profile/declaration:
    get:
      operationId: resolveDeclaration
      summary: The calling agent's instructions, tools and model under a label, for a loop that builds its own requests
      parameters:
        - {name: label, in: query, description: Defaults to the default label or else the latest change., schema: {type: string}}
        - {name: end_user, in: query, description: Whose target of a split to take., schema: {type: string}}
        - name: variables
          in: query
          style: deepObject
          explode: true
          schema: {type: object, additionalProperties: {type: string}}
        - {name: If-None-Match, in: header, description: The ETag of an earlier answer., schema: {type: string}}
      responses:
        "200":
          description: The declaration, as far as it can be worked out without a turn.
          headers:
            ETag: {schema: {type: string}}
          content:
            application/json:
              schema:
                type: object
                required: [sequence, label, split, instructions, unresolved, tools, model, fallback_models,
                  reasoning_enabled, reasoning_effort, max_output_tokens, provider_options]
                properties:
                  sequence: {type: integer}
                  label: {type: [string, "null"]}
                  split: {type: boolean, description: Whether the answer depends on end_user.}
                  instructions: {type: [string, "null"]}
                  unresolved: {type: array, items: {type: string}, description: What only a turn could give.}
                  tools: {type: array, items: {type: object}}
                  model: {type: [string, "null"]}
                  fallback_models: {type: array, items: {type: string}}
                  reasoning_enabled: {type: [boolean, "null"]}
                  reasoning_effort: {type: [string, "null"]}
                  max_output_tokens: {type: [integer, "null"]}
                  provider_options: {type: [object, "null"]}
        "304": {description: Nothing has changed.}
        default: {$ref: "#/components/responses/Refusal"}

  /profile/prompt_documents:
    get:
      operationId: listProfileDocuments
      summary: The caller's slots that hold a document
      responses:
        "200": {$ref: "#/components/responses/Documents"}
        default: {$ref: "#/components/responses/Refusal"}
  /profile/prompt_documents/{slot}:
    parameters:
      - name: slot
        in: path
        required: true
        description: An agent holds system_prompt and summarizer, a Human persona.
        schema: {type: string, enum: [system_prompt, summarizer, persona]}
    get:
      operationId: getProfileDocument
      summary: One of the caller's documents, macros unrendered
      responses:
        "200": {$ref: "#/components/responses/Document"}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: putProfileDocument
      summary: Write the slot's next version
      parameters: [{$ref: "#/components/parameters/IfMatch"}, {$ref: "#/components/parameters/IfNoneMatch"}]
      requestBody: {$ref: "#/components/requestBodies/Document"}
      responses:
        "200": {$ref: "#/components/responses/Document"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteProfileDocument
      summary: Empty the slot, keeping its history
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Refusal"}

  /workspaces/{public_id}/prompt_documents:
    parameters: [{$ref: "#/components/parameters/Workspace"}]
    get:
      operationId: listWorkspaceDocuments
      summary: The workspace's slots that hold a document
      responses:
        "200": {$ref: "#/components/responses/Documents"}
        default: {$ref: "#/components/responses/Refusal"}
  /workspaces/{public_id}/prompt_documents/{slot}:
    parameters:
      - {$ref: "#/components/parameters/Workspace"}
      - {name: slot, in: path, required: true, schema: {type: string, enum: [character]}}
    get:
      operationId: getWorkspaceDocument
      summary: The workspace's character, macros unrendered
      responses:
        "200": {$ref: "#/components/responses/Document"}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: putWorkspaceDocument
      summary: Write the character's next version
      parameters: [{$ref: "#/components/parameters/IfMatch"}, {$ref: "#/components/parameters/IfNoneMatch"}]
      requestBody: {$ref: "#/components/requestBodies/Document"}
      responses:
        "200": {$ref: "#/components/responses/Document"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteWorkspaceDocument
      summary: Empty the slot, keeping its history
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Refusal"}

  /profile/agents:
    get:
      operationId: listNamedAgents
      summary: The named agents that the caller declared or stewards, and those published by an agent of the same person
      responses:
        "200":
          description: The agents, by handle.
          content:
            application/json:
              schema:
                type: object
                required: [agents]
                properties:
                  agents: {type: array, items: {$ref: "#/components/schemas/NamedAgent"}}
        default: {$ref: "#/components/responses/Refusal"}
  /profile/agents/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/Handle"}}
    put:
      operationId: putNamedAgent
      summary: Create, replace or bring back one of the calling agent's named agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [scope, description, configuration]
              properties:
                scope: {$ref: "#/components/schemas/Scope"}
                description: {type: string, minLength: 1, maxLength: 1024, description: One line. A line break at its end is dropped.}
                configuration: {$ref: "#/components/schemas/ConfigurationInput"}
                display_name: {type: [string, "null"], minLength: 1, maxLength: 128, description: The name unless given.}
                system_prompt: {type: [string, "null"]}
                create_only: {type: [boolean, "null"], description: Refuse with name_taken instead of replacing or bringing back.}
      responses:
        "200": {$ref: "#/components/responses/NamedAgent"}
        "201": {$ref: "#/components/responses/NamedAgent"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteNamedAgent
      summary: Hide a named agent until its name is declared again
      responses:
        "204": {description: Hidden.}
        default: {$ref: "#/components/responses/Refusal"}

  /tools:
    get:
      operationId: listKernelTools
      summary: The tools that Amber runs itself
      responses:
        "200":
          description: The kernel catalogue.
          content:
            application/json:
              schema:
                type: object
                required: [tools]
                properties:
                  tools:
                    type: array
                    items:
                      type: object
                      required: [canonical_name, name, definition]
                      additionalProperties: false
                      properties:
                        canonical_name: {type: string}
                        name: {type: string}
                        definition: {$ref: "#/components/schemas/Tool"}
        default: {$ref: "#/components/responses/Refusal"}
  /tools/assembly:
    post:
      operationId: assembleTools
      summary: The tools that a turn would have with a runner selected; writes nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                default_runner_executor_public_id: {type: [string, "null"]}
                conversation_public_id: {type: [string, "null"], description: "It changes nothing, since a conversation has no tools of its own."}
                configuration:
                  description: The caller's standing configuration unless given. It needs no approval_mode.
                  oneOf: [{$ref: "#/components/schemas/ConfigurationInput"}, {type: "null"}]
      responses:
        "200":
          description: The tools by name, and the runners behind them.
          content:
            application/json:
              schema:
                type: object
                required: [tool_definitions, environment]
                additionalProperties: false
                properties:
                  tool_definitions: {type: array, items: {$ref: "#/components/schemas/Tool"}}
                  environment:
                    type: object
                    required: [default_runner_executor_public_id, executors, runner_candidates]
                    additionalProperties: false
                    properties:
                      default_runner_executor_public_id: {type: [string, "null"]}
                      executors: {type: array, items: {$ref: "#/components/schemas/Runner"}}
                      runner_candidates: {type: array, items: {$ref: "#/components/schemas/Runner"}}
        default: {$ref: "#/components/responses/Refusal"}

  /executors:
    get:
      operationId: listExecutors
      summary: The runners and tool providers that the caller can reach
      parameters:
        - {name: kind, in: query, schema: {type: string, enum: [runner, tool_provider]}}
        - {name: after, in: query, description: The next_after of the page before., schema: {type: string}}
      responses:
        "200":
          description: Up to 100, oldest first. A page also ends once it has reached 8 MiB.
          content:
            application/json:
              schema:
                type: object
                required: [executors, pagination]
                additionalProperties: false
                properties:
                  executors: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/DiscoveredExecutor"}}
                  pagination:
                    type: object
                    required: [next_after]
                    properties:
                      next_after: {type: [string, "null"], description: Null on the last page.}
        default: {$ref: "#/components/responses/Refusal"}
  /executors/{public_id}:
    get:
      operationId: getExecutor
      summary: One runner or tool provider that the caller can reach
      parameters: [{name: public_id, in: path, required: true, schema: {$ref: "#/components/schemas/PublicId"}}]
      responses:
        "200":
          description: The executor.
          content:
            application/json:
              schema:
                type: object
                required: [executor]
                properties:
                  executor: {$ref: "#/components/schemas/DiscoveredExecutor"}
        default: {$ref: "#/components/responses/Refusal"}
  /executor:
    get:
      operationId: getOwnExecutor
      summary: The calling executor
      security:
        - executor: []
      responses:
        "200": {$ref: "#/components/responses/OwnExecutor"}
        default: {$ref: "#/components/responses/Refusal"}
  /executor/announcement:
    put:
      operationId: announceTools
      summary: Replace what the calling executor says that it serves
      security:
        - executor: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tools]
              properties:
                tools:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 128}
                      description: {type: [string, "null"]}
                      input_schema: {type: [object, "null"]}
                      inputSchema: {type: [object, "null"], description: "With it, a tool may have all that MCP's tools/list gives."}
                      effect_profile: {type: [object, "null"]}
                      timeout_ms: {type: [integer, "null"], minimum: 1}
                environment: {description: Any JSON of at most 64 KiB.}
                documents:
                  type: [array, "null"]
                  description: At most 1 MiB. They are given back as served_documents, and reach no prompt.
                  items: {$ref: "#/components/schemas/ServedDocument"}
      responses:
        "200": {$ref: "#/components/responses/OwnExecutor"}
        default: {$ref: "#/components/responses/Refusal"}

  /models:
    get:
      operationId: listModels
      summary: The models that the account can run now
      parameters:
        - name: workload
          in: query
          description: Every model's is text_generation, so any other gives none.
          schema: {type: string, enum: [text_generation, embedding, image_generation, speech_generation, transcription]}
      responses:
        "200":
          description: The models, by reference.
          content:
            application/json:
              schema:
                type: object
                required: [models]
                properties:
                  models:
                    type: array
                    items:
                      type: object
                      required: [ref, provider, model_identity, workload, visible, available, unavailable_reason, capabilities, pricing]
                      additionalProperties: false
                      properties:
                        ref: {type: string}
                        provider: {type: string}
                        model_identity: {type: string, description: "Its identity in the catalogue, or else its ref."}
                        workload: {type: string, enum: [text_generation]}
                        visible: {type: boolean}
                        available: {type: boolean}
                        unavailable_reason: {type: [string, "null"]}
                        capabilities:
                          type: object
                          required: [tool_calls]
                          properties:
                            tool_calls: {type: boolean, description: True unless the catalogue says otherwise.}
                        pricing:
                          type: object
                          required: [state]
                          properties:
                            state:
                              type: string
                              enum: [priced, known_free_candidate, unmetered]
                              description: Whether the catalogue has prices for it, only prices of 0, or none. An unmetered model has no other key here.
                            unit: {type: string, enum: [USD]}
                            input_per_mtok: {type: string, description: "The price of a million input tokens, as a decimal, for the smallest inputs."}
                            output_per_mtok: {type: string, description: The same for output tokens.}
        default: {$ref: "#/components/responses/Refusal"}

  /openapi.yaml:
    get:
      operationId: describe
      summary: This document
      security: []
      responses:
        "200":
          description: This document.
          content:
            application/yaml: {schema: {type: object}}

components:
  securitySchemes:
    member: {type: http, scheme: bearer, description: A Human's or an agent's token.}
    executor: {type: http, scheme: bearer, description: An executor's token.}

  parameters:
    Workspace: {name: public_id, in: path, required: true, schema: {$ref: "#/components/schemas/PublicId"}}
    IfMatch:
      name: If-Match
      in: header
      description: An ETag that was read earlier. If there has been a write since, the answer is 412 stale_object.
      schema: {type: string}
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: Write only if the slot is empty.
      schema: {type: string, enum: ["*"]}

  headers:
    ETag:
      required: true
      description: The number of the profile's latest change, or the document's version, in quotes.
      schema: {type: string, pattern: '^"[0-9]+"$'}

  requestBodies:
    Document:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [prompt_document]
            properties:
              prompt_document: {$ref: "#/components/schemas/Draft"}

  responses:
    Profile:
      description: The caller. The whole answer can be sent back as a declaration.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
      content:
        application/json:
          schema:
            type: object
            required: [member, credential, measured_at]
            additionalProperties: false
            properties:
              member:
                type: object
                required: [public_id, handle, kind, role, display_name]
                additionalProperties: false
                properties:
                  public_id: {$ref: "#/components/schemas/PublicId"}
                  handle: {$ref: "#/components/schemas/Handle"}
                  kind: {type: string, enum: [human, agent]}
                  role: {type: string, enum: [owner, admin, member]}
                  display_name: {type: string}
              credential:
                type: object
                required: [plane, expires_at]
                additionalProperties: false
                properties:
                  plane: {type: string, enum: [member]}
                  expires_at: {oneOf: [{$ref: "#/components/schemas/Time"}, {type: "null"}]}
              configuration: {$ref: "#/components/schemas/Configuration"}
              measured_at: {$ref: "#/components/schemas/Time"}
              warnings: {$ref: "#/components/schemas/Warnings"}
    Documents:
      description: The documents, without their content.
      content:
        application/json:
          schema:
            type: object
            required: [prompt_documents]
            properties:
              prompt_documents: {type: array, items: {$ref: "#/components/schemas/Document"}}
    Document:
      description: The document.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
      content:
        application/json:
          schema:
            type: object
            required: [prompt_document]
            properties:
              prompt_document:
                allOf: [{$ref: "#/components/schemas/Document"}, {required: [content]}]
              warnings: {$ref: "#/components/schemas/Warnings"}
    NamedAgent:
      description: The named agent; 201 if it is new.
      content:
        application/json:
          schema:
            type: object
            required: [agent]
            properties:
              agent: {$ref: "#/components/schemas/NamedAgent"}
              warnings: {$ref: "#/components/schemas/Warnings"}
    OwnExecutor:
      description: The calling executor.
      content:
        application/json:
          schema:
            type: object
            required: [executor, measured_at]
            additionalProperties: false
            properties:
              executor:
                allOf:
                  - {$ref: "#/components/schemas/Executor"}
                  - required: [credential_epoch]
                    properties:
                      credential_epoch: {type: integer, minimum: 1, description: How many tokens it has ever been issued.}
              measured_at: {$ref: "#/components/schemas/Time"}
              warnings: {$ref: "#/components/schemas/Warnings"}
    Refusal:
      description: |
        Nothing was changed.

        | status | codes |
        |---|---|
        | 400 | bad_request, parameter_missing |
        | 401 | unauthorized |
        | 403 | not_agent, not_authorized |
        | 404 | not_found, prompt_document_not_found |
        | 405 | method_not_allowed |
        | 409 | name_taken |
        | 412 | stale_object |
        | 413 | content_too_large |
        | 422 | validation_failed, and every other code |
        | 429 | rate_limited |
        | 500 | internal |
        | 503 | unavailable |
      headers:
        Retry-After: {description: With 429; in seconds., schema: {type: integer}}
        WWW-Authenticate: {description: With 401., schema: {type: string}}
      content:
        application/json:
          schema:
            type: object
            required: [error]
            additionalProperties: false
            properties:
              error:
                type: object
                required: [code, message]
                additionalProperties: false
                properties:
                  code: {type: string, description: That of the first fault.}
                  message: {type: string}
                  details:
                    type: array
                    description: Every fault in the body.
                    items:
                      type: object
                      required: [code, field, message]
                      additionalProperties: false
                      properties:
                        code: {type: string}
                        field: {type: string, description: A JSON pointer into the body.}
                        reason: {type: string, description: "A finer word, such as unknown_model."}
                        message: {type: string}
                        line: {type: integer, description: "Where a macro is in the field's text, from 1."}
                        column: {type: integer, description: "Its place in that line, in characters from 1."}

  schemas:
    PublicId: {type: string, pattern: "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", description: A UUID.}
    Handle: {type: string, pattern: "^[a-z0-9][a-z0-9_-]{0,63}$"}
    Time: {type: string, format: date-time, pattern: "T[0-9:]{8}Z$"}
    Warnings:
      type: array
      description: What was lawful in a PUT, but probably not meant. It is left out if there is none.
      minItems: 1
      items: {type: string}
    Scope:
      type: string
      enum: [instance, steward]
      description: An instance goes when its declarer does; a steward's is published to the steward and all their agents, and stays.

    Draft:
      type: object
      description: A document can be sent back as it was read; its slot, bytesize, version and written_at are ignored.
      required: [content]
      properties:
        content: {type: string, description: At most 64 KiB of UTF-8. It is kept byte for byte.}
        role: {type: [string, "null"], enum: [system, developer, user, null], description: System unless given.}
    OptionalDraft:
      oneOf: [{$ref: "#/components/schemas/Draft"}, {type: "null"}]
    Document:
      type: object
      required: [slot, role, bytesize, version, written_at]
      additionalProperties: false
      properties:
        slot: {type: string, enum: [system_prompt, summarizer, persona, character]}
        role: {type: string, enum: [system, developer, user]}
        bytesize: {type: integer, minimum: 0, maximum: 65536}
        version: {type: integer, minimum: 1, description: "Counts the slot's writes, and is never used twice."}
        written_at: {$ref: "#/components/schemas/Time"}
        content: {type: string}

    NamedAgent:
      type: object
      required: [public_id, handle, kind, display_name, agent_identifier, steward_public_id, scope, name, description,
        derived_from_public_id, system_prompt, configuration]
      additionalProperties: false
      properties:
        public_id: {$ref: "#/components/schemas/PublicId"}
        handle: {$ref: "#/components/schemas/Handle"}
        kind: {type: string, enum: [agent]}
        display_name: {type: string}
        agent_identifier: {type: string, description: "The declarer's handle, a slash, and the name."}
        steward_public_id: {$ref: "#/components/schemas/PublicId"}
        scope: {$ref: "#/components/schemas/Scope"}
        name: {$ref: "#/components/schemas/Handle"}
        description: {type: string}
        derived_from_public_id: {$ref: "#/components/schemas/PublicId"}
        system_prompt: {type: [string, "null"]}
        configuration: {$ref: "#/components/schemas/Configuration"}

    Executor:
      type: object
      required: [public_id, kind, display_name, status, presence, last_seen_at]
      properties:
        public_id: {$ref: "#/components/schemas/PublicId"}
        kind: {type: string, enum: [application, runner, tool_provider]}
        display_name: {type: string}
        status: {type: string, enum: [active, revoked], description: Active while one of its tokens works.}
        presence: {type: string, enum: [online, offline, not_yet_seen], description: Online for 90 seconds from last_seen_at.}
        last_seen_at:
          description: When it last announced or asked for calls, up to 30 seconds early.
          oneOf: [{$ref: "#/components/schemas/Time"}, {type: "null"}]
    DiscoveredExecutor:
      allOf:
        - {$ref: "#/components/schemas/Executor"}
        - required: [assignment_scope, served_tools, served_documents, environment]
          properties:
            assignment_scope: {type: string, enum: [user_private, account_wide]}
            served_tools:
              type: array
              description: As announced. A tool that had no effect_profile has an empty one.
              items:
                type: object
                required: [name, effect_profile]
                properties:
                  name: {type: string, minLength: 1}
                  effect_profile: {type: object}
            served_documents: {type: array, items: {$ref: "#/components/schemas/ServedDocument"}}
            environment: {type: [object, "null"], description: Null if what it announced is not an object.}
    ServedDocument:
      type: object
      required: [name, description]
      properties:
        name: {type: string, minLength: 1, maxLength: 128}
        description: {type: string, minLength: 1, maxLength: 1024}

    Runner:
      type: object
      required: [runner_executor_public_id, display_name, environment]
      additionalProperties: false
      properties:
        runner_executor_public_id: {$ref: "#/components/schemas/PublicId"}
        display_name: {type: string}
        environment: {description: As the runner announced it.}

    Tool:
      type: object
      description: |
        A function, nested under `function` or flat, perhaps with a `route` to a runner; or an alias of a kernel tool,
        which has `canonical`. Key order and the spelling of numbers are kept.

    Configuration:
      description: A configuration as it is read. A field that is not required is left out unless it is set. A Human has none.
      allOf:
        - {$ref: "#/components/schemas/ConfigurationInput"}
        - required: [tool_definitions, kernel_tools, runner_executor_public_ids, runner_tool_names, approval_mode,
            approval_rules, prompt_mechanism, prompt_template, memory_context_limit, conversation_reach, compaction_policy,
            lifecycle_hooks, default_model, fallback_models]
    ConfigurationInput:
      type: object
      description: A field that is left out is cleared.
      properties:
        tool_definitions:
          type: [array, "null"]
          description: At most 1 MiB. They are read back sorted by name.
          items: {$ref: "#/components/schemas/Tool"}
        kernel_tools: {type: [array, "null"], uniqueItems: true, items: {type: string}, description: Canonical names.}
        runner_executor_public_ids: {type: [array, "null"], uniqueItems: true, items: {type: string}}
        runner_tool_names: {type: [array, "null"], items: {type: string}, description: Null imports all the selected runner's tools.}
        approval_mode:
          type: [string, "null"]
          enum: [bypass, ask, rules, null]
          description: Required in a declaration once there is a tool, a runner or a hook.
        approval_rules:
          type: [array, "null"]
          items:
            type: object
            required: [tool, verdict]
            properties:
              tool: {type: string, description: Globs separated by |.}
              verdict: {type: string, enum: [allow, ask, deny]}
              path: {type: [string, "null"], description: Keys and indexes separated by dots. A star is every item or value.}
              match: {type: [string, "null"], description: A glob over the text at path.}
              plain: {type: [boolean, "null"], description: "Compare the text as it stands, not as a command or a path."}
              reason: {type: [string, "null"]}
              origin: {type: [string, "null"], enum: [model, author, kernel, null]}
        prompt_mechanism: {type: [string, "null"], enum: [default, assembly, raw, null]}
        prompt_template:
          type: [object, "null"]
          description: Required under assembly.
          required: [blocks]
          properties:
            blocks: {type: array, minItems: 1, maxItems: 64, items: {type: object, required: [type]}}
            variables: {type: [object, "null"], maxProperties: 32}
        memory_context_limit:
          type: [object, "null"]
          required: [bindings]
          properties:
            bindings:
              type: array
              items:
                type: object
                required: [name, scope, access]
                properties:
                  name: {type: string, description: The same as scope.}
                  scope: {type: string, enum: [conversation, workspace, agent, speaker, user]}
                  access: {type: string, enum: [read, read_write]}
        conversation_reach: {type: [string, "null"], enum: [workspace, subtree, null]}
        compaction_policy:
          type: [object, "null"]
          required: [mode]
          properties:
            mode: {type: string, enum: [kernel, delegate, "off"]}
            tool_name: {type: [string, "null"], description: Required under delegate.}
            model: {type: [string, "null"]}
            reasoning_enabled: {type: [boolean, "null"]}
            reasoning_effort: {type: [string, "null"]}
        lifecycle_hooks:
          type: [object, "null"]
          properties:
            turn_start: {$ref: "#/components/schemas/Hook"}
            pre_compact: {$ref: "#/components/schemas/Hook"}
            post_compact: {$ref: "#/components/schemas/Hook"}
            stop: {$ref: "#/components/schemas/Hook"}
        default_model: {type: [string, "null"], maxLength: 193, description: A provider/model that the account can run now.}
        fallback_models: {type: [array, "null"], items: {type: string, maxLength: 193}}
        model_options:
          type: [object, "null"]
          description: By provider or by provider/model. An input's own settings come first, then the model's, then the provider's.
          additionalProperties:
            type: object
            properties:
              reasoning_enabled: {type: [boolean, "null"]}
              reasoning_effort: {type: [string, "null"]}
              max_output_tokens: {type: [integer, "null"], minimum: 1}
              provider_options: {type: [object, "null"]}
        delegation_catalog:
          type: [array, "null"]
          maxItems: 64
          description: The roles, one of which each spawned child must take. Null lets a spawn go without one, and [] forbids spawning.
          items:
            type: object
            required: [name, description, declaration]
            properties:
              name: {type: string, maxLength: 64}
              description: {type: string, maxLength: 1024}
              model_mode: {type: [string, "null"], enum: [caller, default, null]}
              declaration: {type: object, description: "A configuration, with a system_prompt beside its fields."}
    Hook:
      type: [object, "null"]
      required: [tool, timeout_ms]
      properties:
        tool: {type: string, minLength: 1, maxLength: 128}
        timeout_ms: {type: integer, minimum: 1, maximum: 300000}
        max_continuations: {type: [integer, "null"], minimum: 0, maximum: 20, description: "Required for stop, and only there."}
