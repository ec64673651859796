-- +goose Up

ALTER TABLE "conversations" DROP COLUMN "sequence";
ALTER TABLE "executors" ADD COLUMN "last_seen_at" datetime NULL;

-- No lock keeps two processes from starting the same migration. This rolls the second back.
CREATE UNIQUE INDEX "format_version_id" ON "formats" ("version_id");

ALTER TABLE "executions" ADD COLUMN "failure_count" integer NOT NULL DEFAULT (0);
ALTER TABLE "executions" ADD COLUMN "answer_count" integer NOT NULL DEFAULT (0);
CREATE TABLE "rounds" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "number" integer NOT NULL,
  "step" integer NOT NULL,
  "attempt" integer NOT NULL,
  "model" text NOT NULL,
  "envelope" text NOT NULL,
  "created_at" datetime NOT NULL,
  "input_tokens" integer NULL,
  "cached_input_tokens" integer NULL,
  "cache_write_tokens" integer NULL,
  "output_tokens" integer NULL,
  "reasoning_tokens" integer NULL,
  "latency_ms" integer NULL,
  "cost_usd" real NULL,
  "stop_reason" text NOT NULL,
  "raw_failure" text NOT NULL,
  CONSTRAINT "rounds_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE UNIQUE INDEX "round_execution_id_number" ON "rounds" ("execution_id", "number");

ALTER TABLE "executions" ADD COLUMN "lease" text NOT NULL DEFAULT ('');
ALTER TABLE "executions" ADD COLUMN "lease_seconds" integer NOT NULL DEFAULT (0);
ALTER TABLE "executions" ADD COLUMN "leased_until" datetime NULL;

ALTER TABLE "executions" ADD COLUMN "answer_state" text NOT NULL DEFAULT ('');
ALTER TABLE "executions" ADD COLUMN "raw_window" text NOT NULL DEFAULT ('');
ALTER TABLE "executions" ADD COLUMN "raw_cost" text NOT NULL DEFAULT ('');
ALTER TABLE "steps" ADD COLUMN "tokens" integer NOT NULL DEFAULT (0);
ALTER TABLE "steps" ADD COLUMN "raw_trim" text NOT NULL DEFAULT ('');
ALTER TABLE "tool_calls" ADD COLUMN "proposal_state" text NOT NULL DEFAULT ('');
ALTER TABLE "tool_calls" ADD COLUMN "raw_files" text NOT NULL DEFAULT ('');
ALTER TABLE "tool_calls" ADD COLUMN "tokens" integer NOT NULL DEFAULT (0);
CREATE INDEX "toolcall_execution_id_step" ON "tool_calls" ("execution_id", "step");

ALTER TABLE "changes" ADD COLUMN "settings" text NOT NULL DEFAULT ('');
ALTER TABLE "tokens" ADD COLUMN "scope" text NOT NULL DEFAULT ('full');
ALTER TABLE "owners" ADD COLUMN "has_grants" bool NOT NULL DEFAULT (false);
CREATE TABLE "grants" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "member_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "permissions" integer NOT NULL,
  "transferred" bool NOT NULL,
  CONSTRAINT "grants_owners_agent" FOREIGN KEY ("agent_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
CREATE UNIQUE INDEX "grant_member_id_agent_id" ON "grants" ("member_id", "agent_id");
CREATE INDEX "grant_agent_id" ON "grants" ("agent_id");
CREATE TABLE "identities" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "human_id" integer NOT NULL,
  "email" text NULL,
  "issuer" text NOT NULL,
  "subject" text NOT NULL
);
CREATE UNIQUE INDEX "identities_human_id_key" ON "identities" ("human_id");
CREATE UNIQUE INDEX "identities_email_key" ON "identities" ("email");
CREATE UNIQUE INDEX "identity_issuer_subject" ON "identities" ("issuer", "subject") WHERE subject <> '';

ALTER TABLE "conversations" ADD COLUMN "end_user" text NOT NULL DEFAULT ('');
ALTER TABLE "conversations" ADD COLUMN "end_user_id" integer NOT NULL DEFAULT (0);
CREATE INDEX "conversation_answerer_id_id" ON "conversations" ("answerer_id", "id");
CREATE UNIQUE INDEX "conversation_answerer_id_end_user" ON "conversations" ("answerer_id", "end_user") WHERE end_user <> '';
CREATE INDEX "conversation_end_user_id_id" ON "conversations" ("end_user_id", "id") WHERE end_user_id <> 0;

ALTER TABLE "conversations" ADD COLUMN "erased_at" datetime NULL;
ALTER TABLE "conversations" ADD COLUMN "active_at" datetime NULL;
ALTER TABLE "conversations" ADD COLUMN "epoch" integer NOT NULL DEFAULT (0);
UPDATE "conversations" SET "active_at" = "created_at" WHERE "root_id" = 0;
CREATE INDEX "conversation_active_at" ON "conversations" ("active_at") WHERE active_at IS NOT NULL;
ALTER TABLE "inputs" ADD COLUMN "redacted_epoch" integer NOT NULL DEFAULT (0);
CREATE INDEX "input_conversation_id" ON "inputs" ("conversation_id") WHERE position = 0;
ALTER TABLE "executions" ADD COLUMN "redacted_epoch" integer NOT NULL DEFAULT (0);
ALTER TABLE "contents" ADD COLUMN "brought" bool NOT NULL DEFAULT (false);
ALTER TABLE "contents" ADD COLUMN "redacted_epoch" integer NOT NULL DEFAULT (0);
ALTER TABLE "versions" ADD COLUMN "description_redacted" bool NOT NULL DEFAULT (false);
ALTER TABLE "versions" ADD COLUMN "line_edits" text NOT NULL DEFAULT ('');
CREATE TABLE "redactions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "author_id" integer NOT NULL,
  "expected" integer NOT NULL,
  "count" integer NOT NULL,
  "started_at" datetime NOT NULL,
  "finished_at" datetime NULL
);
CREATE INDEX "redaction_author_id_id" ON "redactions" ("author_id", "id");
CREATE TABLE "content_uses" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "content_id" integer NOT NULL,
  "live" bool NOT NULL,
  CONSTRAINT "content_uses_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
CREATE UNIQUE INDEX "contentuse_conversation_id_content_id" ON "content_uses" ("conversation_id", "content_id");
CREATE INDEX "contentuse_content_id" ON "content_uses" ("content_id") WHERE live;

-- What conversations have brought so far, unless its owner uses it too.
INSERT INTO "content_uses" ("conversation_id", "content_id", "live")
WITH "snapshots" AS (SELECT "conversation_id", "raw_terms" -> 'snapshot' AS "snapshot" FROM "inputs" WHERE "raw_terms" LIKE '%"snapshot":%'),
"recipes" AS (SELECT "conversation_id", "manifest_id", "source" = 'standing' AS "standing", "recipe" AS "recipe" FROM "captures"),
"saved" AS (SELECT "snapshot" AS "snapshot" FROM "preset_revisions"),
"plans" AS (SELECT "id" FROM "contents" WHERE "body" LIKE '{"selection":%' AND ("body" LIKE '%"provider_options":%' OR "body" LIKE '%"attempts":[{%') AND NOT "prose"),
"manifests" AS (SELECT "id", "body" AS "manifest" FROM "contents" WHERE "body" LIKE '{"entries":%' AND NOT "prose"),
"named" AS (SELECT "id" FROM "contents" WHERE ("body" LIKE '{"entries":%"scope":"conversation","path":%' OR "body" LIKE '{"entries":%"scope":"speaker","path":%') AND NOT "prose"),
"used" ("conversation_id", "id") AS (
  SELECT "conversation_id", CAST("snapshot" ->> 'configuration' AS bigint) FROM "snapshots"
  UNION SELECT "conversation_id", CAST("snapshot" -> 'texts' -> 'system_prompt' ->> 'content' AS bigint) FROM "snapshots"
  UNION SELECT "conversation_id", CAST("snapshot" -> 'texts' -> 'summarizer' ->> 'content' AS bigint) FROM "snapshots"
  UNION SELECT "conversation_id", CAST("recipe" ->> 'configuration' AS bigint) FROM "recipes" WHERE NOT "standing"
  UNION SELECT "conversation_id", CAST("recipe" ->> 'tools' AS bigint) FROM "recipes" WHERE NOT "standing"
  UNION SELECT "conversation_id", CAST("manifest" -> 'summarizer' ->> 'content' AS bigint) FROM "captures" JOIN "manifests" ON "manifests"."id" = "manifest_id" WHERE "source" <> 'standing'
  UNION SELECT "conversation_id", "content_id" FROM "captures" JOIN "ingredients" USING ("manifest_id") WHERE "document_id" = 0
  UNION SELECT "conversation_id", "manifest_id" FROM "captures" WHERE "manifest_id" IN (SELECT "id" FROM "named")
  UNION SELECT "conversation_id", "plan_id" FROM "executions" WHERE "plan_id" IN (SELECT "id" FROM "plans")
  UNION SELECT "conversation_id", "steps"."plan_id" FROM "steps" JOIN "executions" ON "executions"."id" = "execution_id" WHERE "steps"."plan_id" IN (SELECT "id" FROM "plans")
),
"owned" ("id") AS (
  SELECT "content_id" FROM "versions"
  UNION SELECT "content_id" FROM "revisions"
  UNION SELECT CAST("recipe" ->> 'configuration' AS bigint) FROM "recipes" WHERE "standing"
  UNION SELECT CAST("recipe" ->> 'tools' AS bigint) FROM "recipes" WHERE "standing"
  UNION SELECT CAST("snapshot" ->> 'configuration' AS bigint) FROM "saved"
  UNION SELECT CAST("snapshot" -> 'texts' -> 'system_prompt' ->> 'content' AS bigint) FROM "saved"
  UNION SELECT CAST("snapshot" -> 'texts' -> 'summarizer' ->> 'content' AS bigint) FROM "saved"
)
SELECT "conversation_id", "used"."id", TRUE FROM "used" LEFT JOIN "owned" ON "owned"."id" = "used"."id" WHERE "used"."id" IS NOT NULL AND "owned"."id" IS NULL;
UPDATE "contents" SET "brought" = TRUE WHERE "id" IN (SELECT "content_id" FROM "content_uses");

ALTER TABLE "changes" ADD COLUMN "labels" text NOT NULL DEFAULT ('');
ALTER TABLE "captures" ADD COLUMN "sequence" integer NOT NULL DEFAULT (0);
ALTER TABLE "captures" ADD COLUMN "label" text NOT NULL DEFAULT ('');
ALTER TABLE "conversations" ADD COLUMN "label" text NOT NULL DEFAULT ('');

CREATE TABLE "scores" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "scorer_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "started_at" datetime NOT NULL,
  "name" text NOT NULL,
  "value" real NOT NULL,
  "comment" text NULL,
  "scored_at" datetime NOT NULL,
  CONSTRAINT "scores_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE UNIQUE INDEX "score_execution_id_scorer_id_name" ON "scores" ("execution_id", "scorer_id", "name");
CREATE INDEX "score_agent_id_started_at" ON "scores" ("agent_id", "started_at");

ALTER TABLE "executions" ADD COLUMN "summary" text NOT NULL DEFAULT ('');
CREATE INDEX "execution_agent_id_created_at_id_summary_settled_at" ON "executions" ("agent_id", "created_at", "id", "summary", "settled_at") WHERE settled_at IS NOT NULL;
CREATE INDEX "execution_created_at_id" ON "executions" ("created_at", "id") WHERE settled_at IS NOT NULL;

-- An older capture names only its revision. Its change is the last of that revision before it was frozen.
UPDATE "captures" SET "sequence" = COALESCE(
  (SELECT max(c."sequence") FROM "changes" c WHERE c."owner_id" = "captures"."agent_id" AND c."revision" = "captures"."revision" AND c."committed_at" <= "captures"."frozen_at"),
  (SELECT min(c."sequence") FROM "changes" c WHERE c."owner_id" = "captures"."agent_id" AND c."revision" = "captures"."revision"),
  0) WHERE "revision" > 0 AND "sequence" = 0;

ALTER TABLE "conversations" ADD COLUMN "reported" bool NOT NULL DEFAULT (false);
ALTER TABLE "conversations" ADD COLUMN "thread" text NOT NULL DEFAULT ('');
CREATE UNIQUE INDEX "conversation_answerer_id_end_user_id_thread" ON "conversations" ("answerer_id", "end_user_id", "thread") WHERE thread <> '' AND erased_at IS NULL;
CREATE TABLE "exchange_logs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "idempotency_key" text NULL,
  "packed" text NOT NULL,
  CONSTRAINT "exchange_logs_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE UNIQUE INDEX "exchangelog_execution_id" ON "exchange_logs" ("execution_id");
CREATE UNIQUE INDEX "exchangelog_agent_id_idempotency_key" ON "exchange_logs" ("agent_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;

ALTER TABLE "inputs" ADD COLUMN "deliver_at" datetime NULL;
ALTER TABLE "inputs" ADD COLUMN "place" integer NOT NULL DEFAULT (0);
CREATE INDEX "input_conversation_id_deliver_at" ON "inputs" ("conversation_id", "deliver_at") WHERE state = 'timed';
ALTER TABLE "conversations" ADD COLUMN "schedule_id" integer NOT NULL DEFAULT (0);
CREATE INDEX "conversation_parent_id_id" ON "conversations" ("parent_id", "id") WHERE parent_id <> 0;
CREATE INDEX "conversation_parent_id_title" ON "conversations" ("parent_id", "title") WHERE parent_id <> 0 AND title IS NOT NULL;
CREATE INDEX "conversation_schedule_id_id" ON "conversations" ("schedule_id", "id") WHERE schedule_id <> 0;
CREATE TABLE "steers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "input_id" integer NOT NULL,
  "step" integer NOT NULL,
  "answers" integer NOT NULL,
  "tokens" integer NOT NULL,
  CONSTRAINT "steers_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE INDEX "steer_execution_id" ON "steers" ("execution_id");
CREATE INDEX "steer_input_id" ON "steers" ("input_id");
CREATE TABLE "schedules" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "creator_id" integer NOT NULL,
  "created_at" datetime NOT NULL,
  "status" text NOT NULL,
  "next_run_at" datetime NULL,
  "last_error" text NULL,
  "last_run_id" integer NOT NULL,
  "report_id" integer NOT NULL,
  "report" bool NOT NULL,
  "idempotency_key" text NULL,
  "envelope" text NOT NULL,
  "raw_rule" text NOT NULL,
  "raw_settings" text NOT NULL,
  "name" text NULL,
  "prompt" text NOT NULL,
  CONSTRAINT "schedules_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
CREATE INDEX "schedule_conversation_id_id" ON "schedules" ("conversation_id", "id");
CREATE INDEX "schedule_agent_id_id" ON "schedules" ("agent_id", "id");
CREATE INDEX "schedule_status_id" ON "schedules" ("status", "id");
CREATE UNIQUE INDEX "schedule_conversation_id_creator_id_idempotency_key" ON "schedules" ("conversation_id", "creator_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;
CREATE INDEX "schedule_next_run_at" ON "schedules" ("next_run_at") WHERE next_run_at IS NOT NULL;
