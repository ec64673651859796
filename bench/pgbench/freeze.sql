-- The rows of one turn, in the two transactions of submitInput and completeExecution, with none of
-- Amber's reads or locks. Each client keeps to conversations of its own.
\set position :position + 1
\set conversation :first + :client_id + :clients * random(0, :agents / :clients - 1)

BEGIN;
INSERT INTO inputs (conversation_id, poster_id, state, position, created_at, raw_terms, text)
  VALUES (:conversation, :agent, 'materialized', :position, now(), :terms, :text) RETURNING id AS input \gset
INSERT INTO turns (conversation_id, position, kind, poster_id, created_at, replies, summary, input_id)
  VALUES (:conversation, :position, 'reply', :agent, now(), :position, 0, :input);
INSERT INTO captures (conversation_id, position, agent_id, digest, frozen_at, source, revision, manifest_id, recipe)
  VALUES (:conversation, :position, :agent, :digest, now(), 'standing', :revision, :manifest, :recipe) RETURNING id AS capture \gset
INSERT INTO executions (conversation_id, position, agent_id, plan_id, status, created_at, deadline, capture_id)
  VALUES (:conversation, :position, :agent, :plan, 'running', now(), now() + interval '1 hour', :capture) RETURNING id AS execution \gset
COMMIT;

BEGIN;
UPDATE executions SET status = 'completed', settled_at = now(), deadline = NULL, answer = :answer WHERE id = :execution;
COMMIT;
