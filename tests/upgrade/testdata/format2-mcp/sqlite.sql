BEGIN TRANSACTION;
CREATE TABLE "captures" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "agent_id" integer NOT NULL,
  "position" integer NOT NULL,
  "digest" text NOT NULL,
  "frozen_at" datetime NOT NULL,
  "source" text NOT NULL,
  "revision" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  "recipe" text NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "captures_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "captures" VALUES(1,3,1,'sha256:8971dcabb83bfec3e42283996e49c4e315430bf98218528575f1105e0da94fa1',1799076780101001,'preset',0,4,'{"format":1,"configuration":2,"tools":3,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-04","conversation_kind":"conversation"}}',1);
INSERT INTO "captures" VALUES(2,3,2,'sha256:7b5e65c8bee0188093e71391cc685e64a0b505aad6eaa48ae8d32b53721d8680',1799076780119388,'standing',1,4,'{"format":1,"configuration":1,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',1);
CREATE TABLE "changes" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "sequence" integer NOT NULL,
  "author_id" integer NOT NULL,
  "token_label" text NULL,
  "message" text NULL,
  "committed_at" datetime NOT NULL,
  "changed" bool NOT NULL,
  "declared" bool NOT NULL,
  "revision" integer NOT NULL,
  "heads" text NOT NULL,
  "owner_id" integer NOT NULL,
  CONSTRAINT "changes_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "changes" VALUES(1,1,3,NULL,NULL,1799076780086458,1,1,1,'[]',3);
CREATE TABLE "contents" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "prose" bool NOT NULL,
  "digest" text NULL,
  "folded" text NULL,
  "body" text NULL,
  "owner_id" integer NOT NULL,
  CONSTRAINT "contents_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "contents" VALUES(1,0,0,'sha256:6e99d5acf9d5bc7df804b2fd7a11ef534fc2af15386501a61308706f85cd6c75',NULL,'{"tool_definitions":[{"name":"both","parameters":{"type":"object","properties":{"own":{"type":"number"}}},"inputSchema":{"type":"object","properties":{"listed":{"type":"number"}}},"title":"Both"},{"name":"sum","title":"Sum","description":"Adds.","inputSchema":{"type":"object","properties":{"z":{"type":"number"},"a":{"type":"number"}}},"outputSchema":{"type":"object","properties":{"sum":{"type":"number"}}},"annotations":{"readOnlyHint":true},"_meta":{"a/b":1}},{"type":"function","function":{"name":"typo","paramaters":{"type":"object","properties":{"lost":{"type":"number"}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"openrouter/z-ai/glm-5.3","fallback_models":[]}',3);
INSERT INTO "contents" VALUES(2,0,0,'sha256:8458f3e945d8cc3dda79b2314323372d0021962c2fdc85640d5b0002c5cdbcd5',NULL,'{"tool_definitions":[{"name":"both","parameters":{"type":"object","properties":{"own":{"type":"number"}}},"inputSchema":{"type":"object","properties":{"listed":{"type":"number"}}},"title":"Both"},{"name":"sum","title":"Sum","description":"Adds.","inputSchema":{"type":"object","properties":{"z":{"type":"number"},"a":{"type":"number"}}},"outputSchema":{"type":"object","properties":{"sum":{"type":"number"}}},"annotations":{"readOnlyHint":true},"_meta":{"a/b":1}},{"type":"function","function":{"name":"typo","paramaters":{"type":"object","properties":{"lost":{"type":"number"}}}}}],"kernel_tools":["nexus.human.ask"],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"openrouter/z-ai/glm-5.3","fallback_models":[]}',3);
INSERT INTO "contents" VALUES(3,0,0,'sha256:3f26726d565130e35256440b16327bdb64bb7e392cb697699160061224fa09a5',NULL,'[{"type":"function","function":{"name":"ask","description":"Put a question to the people in this conversation, and wait for the answer.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The question."},"options":{"type":"array","description":"Answers to choose from.","items":{"type":"string"}},"multi":{"type":"boolean","description":"Whether several options may be chosen."}},"required":["prompt"]}}},{"name":"both","parameters":{"type":"object","properties":{"own":{"type":"number"}}},"inputSchema":{"type":"object","properties":{"listed":{"type":"number"}}},"title":"Both"},{"name":"sum","title":"Sum","description":"Adds.","inputSchema":{"type":"object","properties":{"z":{"type":"number"},"a":{"type":"number"}}},"outputSchema":{"type":"object","properties":{"sum":{"type":"number"}}},"annotations":{"readOnlyHint":true},"_meta":{"a/b":1}},{"type":"function","function":{"name":"typo","paramaters":{"type":"object","properties":{"lost":{"type":"number"}}}}}]',3);
INSERT INTO "contents" VALUES(4,0,0,'sha256:6c52e575a3cc6a08eb4a4c02027da0a351a5f16343be1c7941923cab66d04bf1',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',3);
INSERT INTO "contents" VALUES(5,0,0,'sha256:ed62c60016819b19192f36f6e9554b83adf3ca7d9442d03655e222036df39347',NULL,'{"selection":{"source":"default","model":"openrouter/z-ai/glm-5.3","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openrouter/z-ai/glm-5.3","credential":"OPENROUTER_API_KEY"},"progress":{"identity":"openrouter/z-ai/glm-5.3"}}',3);
CREATE TABLE "conversations" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "creator_id" integer NOT NULL,
  "answerer_id" integer NOT NULL,
  "parent_id" integer NOT NULL DEFAULT (0),
  "root_id" integer NOT NULL DEFAULT (0),
  "depth" integer NOT NULL DEFAULT (0),
  "title" text NULL,
  "created_at" datetime NOT NULL,
  "workspace_id" integer NOT NULL, "sequence" integer NOT NULL DEFAULT (0),
  CONSTRAINT "conversations_owners_workspace" FOREIGN KEY ("workspace_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "conversations" VALUES(1,'01a2e155-1840-71e4-8f61-6e7daab88443',2,3,0,0,0,NULL,1799076780096124,4,4);
CREATE TABLE "documents" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "slot" text NOT NULL,
  "path" text NOT NULL,
  "latest" integer NOT NULL DEFAULT (0),
  "live" bool NOT NULL DEFAULT (false),
  "owner_id" integer NOT NULL,
  CONSTRAINT "documents_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
CREATE TABLE "epochs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL
);
INSERT INTO "epochs" VALUES(1,2);
CREATE TABLE "executions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "position" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "origin_id" integer NOT NULL DEFAULT (0),
  "plan_id" integer NOT NULL,
  "status" text NOT NULL,
  "step_count" integer NOT NULL DEFAULT (0),
  "call_count" integer NOT NULL DEFAULT (0),
  "edition" integer NOT NULL DEFAULT (0),
  "created_at" datetime NOT NULL,
  "settled_at" datetime NULL,
  "deadline" datetime NULL,
  "idempotency_key" text NULL,
  "envelope" text NULL,
  "answer_key" text NULL,
  "failure" text NULL,
  "feedback" text NULL,
  "answer" text NULL,
  "capture_id" integer NOT NULL,
  CONSTRAINT "executions_captures_capture" FOREIGN KEY ("capture_id") REFERENCES "captures" ("id") ON DELETE NO ACTION
);
INSERT INTO "executions" VALUES(1,1,1,3,0,5,'completed',0,0,1,1799076780101001,1799076780106897,NULL,NULL,'',NULL,NULL,NULL,'Done.',1);
INSERT INTO "executions" VALUES(2,1,2,3,0,5,'completed',0,0,1,1799076780119388,1799076780122188,NULL,NULL,'',NULL,NULL,NULL,'Done.',2);
CREATE TABLE "executors" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "kind" text NOT NULL,
  "access_mode" text NOT NULL,
  "display_name" text NOT NULL,
  "circle_id" integer NOT NULL,
  "announcement_id" integer NOT NULL DEFAULT (0),
  "removed_at" datetime NULL,
  "holder_id" integer NOT NULL,
  CONSTRAINT "executors_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-04 15:32:59');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-04 15:32:59');
INSERT INTO "formats" VALUES(3,2,1,'2027-01-04 15:32:59');
CREATE TABLE "ingredients" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "content_id" integer NOT NULL,
  "document_id" integer NOT NULL,
  "number" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  CONSTRAINT "ingredients_contents_manifest" FOREIGN KEY ("manifest_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
CREATE TABLE "inputs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "poster_id" integer NOT NULL,
  "state" text NOT NULL,
  "position" integer NULL,
  "blocked_reason" text NULL,
  "blocked_message" text NULL,
  "created_at" datetime NOT NULL,
  "deadline" datetime NULL,
  "idempotency_key" text NULL,
  "envelope" text NULL,
  "offspring" integer NOT NULL DEFAULT (0),
  "raw_terms" text NOT NULL,
  "text" text NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "inputs_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1799076780101001,NULL,NULL,'',0,'{"snapshot":{"configuration":2},"source":"preset"}','Add.',1);
INSERT INTO "inputs" VALUES(2,2,'materialized',2,NULL,NULL,1799076780119388,NULL,NULL,'',0,'{}','Add.',1);
CREATE TABLE "owners" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "kind" text NOT NULL,
  "role" text NOT NULL,
  "access_mode" text NOT NULL,
  "handle" text NULL,
  "name" text NOT NULL,
  "folded" text NOT NULL,
  "steward_id" integer NOT NULL DEFAULT (0),
  "creator_id" integer NOT NULL DEFAULT (0),
  "definition" text NOT NULL DEFAULT (''),
  "description" text NOT NULL DEFAULT (''),
  "published" bool NOT NULL DEFAULT (false),
  "removed_at" datetime NULL,
  "sequence" integer NOT NULL DEFAULT (0)
);
INSERT INTO "owners" VALUES(1,'01a2e155-17d2-7185-afef-15e0cab4ec5f','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(2,'01a2e155-1830-71ec-b5d1-2952f3ef717c','human','member','private','ada','ada','ada
ada',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(3,'01a2e155-1832-7c34-a259-9e934a40d1f8','agent','member','private','wren','wren','wren
wren',2,0,'','',0,NULL,1);
INSERT INTO "owners" VALUES(4,'01a2e155-183d-7539-a6a8-381ba28a281f','workspace','','private',NULL,'Studio','
studio',2,2,'','',0,NULL,0);
CREATE TABLE "preset_revisions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "snapshot" text NOT NULL,
  "author_id" integer NOT NULL,
  "message" text NULL,
  "written_at" datetime NOT NULL,
  "preset_id" integer NOT NULL,
  CONSTRAINT "preset_revisions_presets_preset" FOREIGN KEY ("preset_id") REFERENCES "presets" ("id") ON DELETE NO ACTION
);
INSERT INTO "preset_revisions" VALUES(1,1,'{"configuration":2}',3,NULL,1799076780090407,1);
CREATE TABLE "presets" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "author_id" integer NOT NULL,
  "revision" integer NOT NULL,
  "live" bool NOT NULL,
  "circle_id" integer NOT NULL,
  CONSTRAINT "presets_owners_circle" FOREIGN KEY ("circle_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "presets" VALUES(1,'asker',3,1,1,2);
CREATE TABLE "providers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "spec" text NOT NULL
);
INSERT INTO "providers" VALUES(1,'openrouter','{"name":"openrouter","enabled":true,"credential":"OPENROUTER_API_KEY","models":[{"name":"z-ai/glm-5.3"}]}');
CREATE TABLE "revisions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "owner_id" integer NOT NULL,
  "number" integer NOT NULL,
  "sequence" integer NOT NULL,
  "author_id" integer NOT NULL,
  "written_at" datetime NOT NULL,
  "changed" bool NOT NULL,
  "touches" text NOT NULL,
  "content_id" integer NOT NULL,
  CONSTRAINT "revisions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "revisions" VALUES(1,3,1,1,3,1799076780086458,1,'
"tool_definitions"

"toolDefinitions"

"both"

"sum"

"typo"

"approval_mode"

"approvalMode"

"default_model"

"defaultModel"
',1);
CREATE TABLE "seats" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "profile_id" integer NOT NULL,
  "participant" bool NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "seats_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "seats" VALUES(1,2,1,1);
INSERT INTO "seats" VALUES(2,3,0,1);
CREATE TABLE "steps" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "plan_id" integer NOT NULL,
  "model" text NOT NULL,
  "envelope" text NOT NULL,
  "created_at" datetime NOT NULL,
  "text" text NULL,
  "provider_state" text NOT NULL,
  "execution_id" integer NOT NULL,
  CONSTRAINT "steps_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE TABLE "tokens" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "hash" text NOT NULL,
  "executor_id" integer NOT NULL DEFAULT (0),
  "label" text NULL,
  "created_at" datetime NOT NULL,
  "expires_at" datetime NULL,
  "revoked_at" datetime NULL,
  "holder_id" integer NOT NULL,
  CONSTRAINT "tokens_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "tokens" VALUES(1,'f75e1fb8f208f517c0a755d94df54b936d1820df44b1883348538f5241754ed4',0,NULL,1799076779986342,NULL,NULL,1);
INSERT INTO "tokens" VALUES(2,'36abdde590b408b2366af4c833d6ceb51409b889362bf203692bfcf5d0badf62',0,NULL,1799076780061840,NULL,NULL,1);
INSERT INTO "tokens" VALUES(3,'1b7e93ac3d5505c8130d9f3b15ec45f994306daa5de6c65036bbf4d3b3aac1bd',0,NULL,1799076780080221,NULL,NULL,2);
INSERT INTO "tokens" VALUES(4,'de6e7b1141ded833e0dda09e76557a248ea4c4d66626d709e27dfa522f6398ea',0,NULL,1799076780082974,NULL,NULL,3);
CREATE TABLE "tool_calls" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "step" integer NOT NULL,
  "event" text NOT NULL,
  "call_id" text NULL,
  "name" text NOT NULL,
  "resolved_name" text NOT NULL,
  "status" text NOT NULL,
  "verdict" text NOT NULL,
  "rule" integer NULL,
  "reason" text NULL,
  "decider_id" integer NOT NULL DEFAULT (0),
  "authority" text NOT NULL,
  "inbox" integer NOT NULL,
  "claimant_id" integer NOT NULL DEFAULT (0),
  "claim_token_id" integer NOT NULL DEFAULT (0),
  "child_id" integer NOT NULL DEFAULT (0),
  "created_at" datetime NOT NULL,
  "deadline" datetime NULL,
  "failure" text NULL,
  "raw_arguments" text NOT NULL,
  "mapped_arguments" text NOT NULL,
  "raw_result" text NOT NULL DEFAULT (''),
  "proposal" text NULL,
  "proposal_key" text NULL,
  "execution_id" integer NOT NULL,
  CONSTRAINT "tool_calls_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE TABLE "turns" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "position" integer NOT NULL,
  "kind" text NOT NULL,
  "poster_id" integer NOT NULL,
  "created_at" datetime NOT NULL,
  "replies" integer NOT NULL,
  "summary" integer NOT NULL,
  "input_id" integer NOT NULL,
  CONSTRAINT "turns_inputs_input" FOREIGN KEY ("input_id") REFERENCES "inputs" ("id") ON DELETE NO ACTION
);
INSERT INTO "turns" VALUES(1,1,1,'reply',2,1799076780101001,1,0,1);
INSERT INTO "turns" VALUES(2,1,2,'reply',2,1799076780119388,2,0,2);
CREATE TABLE "versions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "owner_id" integer NOT NULL,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "slot" text NOT NULL,
  "role" text NOT NULL,
  "description" text NULL,
  "bytesize" integer NOT NULL,
  "digest" text NULL,
  "author_id" integer NOT NULL,
  "written_at" datetime NOT NULL,
  "sequence" integer NOT NULL,
  "changed" bool NOT NULL,
  "deleted_at" datetime NULL,
  "redacted_in" integer NULL,
  "document_id" integer NOT NULL,
  "content_id" integer NOT NULL,
  CONSTRAINT "versions_documents_document" FOREIGN KEY ("document_id") REFERENCES "documents" ("id") ON DELETE NO ACTION,
  CONSTRAINT "versions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
CREATE INDEX "capture_manifest_id_id" ON "captures" ("manifest_id", "id");
CREATE INDEX "capture_agent_id_revision_id" ON "captures" ("agent_id", "revision", "id");
CREATE UNIQUE INDEX "change_owner_id_sequence" ON "changes" ("owner_id", "sequence");
CREATE INDEX "change_owner_id_committed_at" ON "changes" ("owner_id", "committed_at");
CREATE UNIQUE INDEX "content_digest_owner_id_conversation_id_prose" ON "contents" ("digest", "owner_id", "conversation_id", "prose");
CREATE UNIQUE INDEX "conversations_public_id_key" ON "conversations" ("public_id");
CREATE INDEX "conversation_workspace_id_id" ON "conversations" ("workspace_id", "id");
CREATE INDEX "conversation_root_id" ON "conversations" ("root_id");
CREATE UNIQUE INDEX "document_owner_id_conversation_id_slot_path" ON "documents" ("owner_id", "conversation_id", "slot", "path");
CREATE INDEX "document_owner_id_conversation_id" ON "documents" ("owner_id", "conversation_id") WHERE live;
CREATE INDEX "execution_conversation_id_position" ON "executions" ("conversation_id", "position");
CREATE INDEX "execution_agent_id_id" ON "executions" ("agent_id", "id");
CREATE INDEX "execution_capture_id" ON "executions" ("capture_id");
CREATE INDEX "execution_agent_id" ON "executions" ("agent_id") WHERE settled_at IS NULL;
CREATE UNIQUE INDEX "execution_conversation_id" ON "executions" ("conversation_id") WHERE settled_at IS NULL;
CREATE INDEX "execution_deadline" ON "executions" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "executors_public_id_key" ON "executors" ("public_id");
CREATE INDEX "executor_holder_id" ON "executors" ("holder_id");
CREATE INDEX "executor_circle_id" ON "executors" ("circle_id");
CREATE INDEX "executor_access_mode" ON "executors" ("access_mode");
CREATE INDEX "ingredient_document_id_number" ON "ingredients" ("document_id", "number");
CREATE INDEX "ingredient_content_id" ON "ingredients" ("content_id");
CREATE INDEX "input_conversation_id_id" ON "inputs" ("conversation_id", "id") WHERE position IS NULL;
CREATE UNIQUE INDEX "input_conversation_id_poster_id_idempotency_key" ON "inputs" ("conversation_id", "poster_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;
CREATE INDEX "input_deadline" ON "inputs" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "owners_public_id_key" ON "owners" ("public_id");
CREATE UNIQUE INDEX "owner_handle" ON "owners" ("handle");
CREATE INDEX "owner_steward_id" ON "owners" ("steward_id");
CREATE INDEX "owner_creator_id_definition" ON "owners" ("creator_id", "definition");
CREATE UNIQUE INDEX "preset_circle_id_name" ON "presets" ("circle_id", "name");
CREATE UNIQUE INDEX "presetrevision_preset_id_number" ON "preset_revisions" ("preset_id", "number");
CREATE UNIQUE INDEX "providers_name_key" ON "providers" ("name");
CREATE UNIQUE INDEX "revision_owner_id_number" ON "revisions" ("owner_id", "number");
CREATE INDEX "revision_owner_id_changed_number" ON "revisions" ("owner_id", "changed", "number");
CREATE UNIQUE INDEX "seat_profile_id_conversation_id" ON "seats" ("profile_id", "conversation_id");
CREATE INDEX "seat_conversation_id" ON "seats" ("conversation_id");
CREATE UNIQUE INDEX "step_execution_id_number" ON "steps" ("execution_id", "number");
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens" ("hash");
CREATE INDEX "token_holder_id" ON "tokens" ("holder_id");
CREATE INDEX "toolcall_execution_id_id" ON "tool_calls" ("execution_id", "id");
CREATE INDEX "toolcall_agent_id_id" ON "tool_calls" ("agent_id", "id");
CREATE INDEX "toolcall_authority_inbox_id" ON "tool_calls" ("authority", "inbox", "id") WHERE deadline IS NOT NULL;
CREATE INDEX "toolcall_deadline" ON "tool_calls" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "turn_conversation_id_position" ON "turns" ("conversation_id", "position");
CREATE UNIQUE INDEX "version_document_id_number" ON "versions" ("document_id", "number");
CREATE INDEX "version_document_id_changed_number" ON "versions" ("document_id", "changed", "number");
CREATE INDEX "version_document_id_written_at" ON "versions" ("document_id", "written_at");
CREATE INDEX "version_owner_id_id" ON "versions" ("owner_id", "id");
CREATE INDEX "version_owner_id_redacted_in" ON "versions" ("owner_id", "redacted_in") WHERE redacted_in IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('formats',3);
INSERT INTO "sqlite_sequence" VALUES('epochs',1);
INSERT INTO "sqlite_sequence" VALUES('owners',4);
INSERT INTO "sqlite_sequence" VALUES('tokens',4);
INSERT INTO "sqlite_sequence" VALUES('providers',1);
INSERT INTO "sqlite_sequence" VALUES('contents',5);
INSERT INTO "sqlite_sequence" VALUES('revisions',1);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
INSERT INTO "sqlite_sequence" VALUES('presets',1);
INSERT INTO "sqlite_sequence" VALUES('preset_revisions',1);
INSERT INTO "sqlite_sequence" VALUES('conversations',1);
INSERT INTO "sqlite_sequence" VALUES('seats',2);
INSERT INTO "sqlite_sequence" VALUES('inputs',2);
INSERT INTO "sqlite_sequence" VALUES('turns',2);
INSERT INTO "sqlite_sequence" VALUES('captures',2);
INSERT INTO "sqlite_sequence" VALUES('executions',2);
COMMIT;
